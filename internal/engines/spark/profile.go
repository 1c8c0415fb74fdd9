// Package spark holds all that planfuzz knows of Spark.
package spark

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"

	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Profile describes Spark.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "spark", Title: "Spark", Reading: reading(), Suite: suite(),
		Targets: []profile.Target{

			{Name: "spark", Launch: launch},
		},
	}
}

func launch(_ context.Context, build profile.Build) (engine.Engine, error) {
	return python.New("spark", build.Python)
}
