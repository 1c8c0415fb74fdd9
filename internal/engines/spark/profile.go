// Package spark holds all that planfuzz knows of Spark.
package spark

import (
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/spark/wheel"
)

// Profile describes Spark.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "spark", Title: "Spark", Slow: true, Reading: reading(), Suite: suite(),
		Types: types(), Operators: operators(),
		Targets: []profile.Target{
			profile.FromPyPI(wheel.Package()),
		},
	}
}
