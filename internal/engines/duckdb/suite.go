package duckdb

import (
	format "github.com/planfuzz/planfuzz/internal/engines/duckdb/suite"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

func suite() *profile.Suite { return format.Format() }
