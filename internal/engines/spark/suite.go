package spark

import "github.com/planfuzz/planfuzz/internal/engines/profile"

func suite() *profile.Suite { return nil }
