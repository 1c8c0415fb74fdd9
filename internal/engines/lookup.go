package engines

import (
	"os"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Host is the embedded engine that parses scripts, gives second opinions, and is the default target.
func Host() *profile.Profile { return All()[0] }

// Named returns the engine with that dialect, or nil.
func Named(dialect string) *profile.Profile {
	for _, p := range All() {
		if p.Name == dialect {
			return p
		}
	}
	return nil
}

// Target returns the target of that name and its engine, or nils.
func Target(name string) (*profile.Profile, *profile.Target) {
	for _, p := range All() {
		for i := range p.Targets {
			if p.Targets[i].Name == name {
				return p, &p.Targets[i]
			}
		}
	}
	return nil, nil
}

// Child returns an embedded target in a worker process, which starts when first used.
func Child(target string) engine.Engine {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	return engine.NewWorker(self, "worker", target)
}
