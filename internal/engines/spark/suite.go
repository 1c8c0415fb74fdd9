package spark

import (
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	format "github.com/planfuzz/planfuzz/internal/engines/spark/suite"
)

func suite() *profile.Suite { return format.Format() }
