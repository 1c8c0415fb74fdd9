// Package datafusion holds all that planfuzz knows of DataFusion.
package datafusion

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"

	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Profile describes DataFusion.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "datafusion", Title: "DataFusion", Reading: reading(), Suite: suite(),
		Targets: []profile.Target{

			{Name: "datafusion", Launch: launch},
		},
	}
}

func launch(_ context.Context, build profile.Build) (engine.Engine, error) {
	return python.New("datafusion", build.Python)
}
