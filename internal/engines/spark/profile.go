// Package spark holds all that planfuzz knows of Spark.
package spark

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"

	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	bridge "github.com/planfuzz/planfuzz/internal/worker/python"
)

// Profile describes Spark.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "spark", Title: "Spark", Slow: true, Reading: reading(), Suite: suite(),
		Targets: []profile.Target{
			{Name: "spark", Launch: launch, InPython: true},
		},
	}
}

func launch(ctx context.Context, build profile.Build) (engine.Engine, error) {
	interpreter, err := bridge.Interpreter(ctx, "pyspark", build)
	if err != nil {
		return nil, err
	}
	return python.New("spark", interpreter)
}
