package datafusion

import (
	format "github.com/planfuzz/planfuzz/internal/engines/datafusion/suite"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

func suite() *profile.Suite { return format.Format() }
