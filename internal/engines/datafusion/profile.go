// Package datafusion holds all that planfuzz knows of DataFusion.
package datafusion

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"

	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/datafusion/rust"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	bridge "github.com/planfuzz/planfuzz/internal/worker/python"
)

// Profile describes DataFusion.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "datafusion", Title: "DataFusion", Reading: reading(), Suite: suite(),
		Targets: []profile.Target{
			{Name: "datafusion", Launch: launch, InPython: true},
			rust.Target(),
		},
	}
}

func launch(ctx context.Context, build profile.Build) (engine.Engine, error) {
	interpreter, err := bridge.Interpreter(ctx, "datafusion", build)
	if err != nil {
		return nil, err
	}
	return python.New("datafusion", interpreter)
}
