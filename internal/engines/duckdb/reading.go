package duckdb

import "github.com/planfuzz/planfuzz/internal/engines/profile"

func reading() profile.Reading { return profile.Reading{} }
