package spark

import (
	format "github.com/planfuzz/planfuzz/internal/engines/spark/suite"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

func suite() *profile.Suite { return format.Format() }
