// Package profile says what an engine's folder must tell the rest of planfuzz.
package profile

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
)

// Profile is all that is particular to one engine.
type Profile struct {
	// Name is that of the engine's folder and of its dialect.
	Name string
	// Title is the name as its makers spell it.
	Title string
	// Targets are the ways to run it, the usual one first.
	Targets []Target
	// Reading says how the engine reads SQL that people wrote.
	Reading Reading
	// Suite is the format of the engine's own tests, or nil.
	Suite *Suite
}

// Target is one way to run an engine.
type Target struct {
	// Name is what --target takes.
	Name string
	// Embedded, if set, returns the engine in this process. planfuzz serves it from a child of its own.
	Embedded func() engine.Engine
	// Launch returns the engine of a build, unless it is embedded.
	Launch func(ctx context.Context, build Build) (engine.Engine, error)
}

// Build says which copy of an engine to run.
type Build struct {
	// Python is the interpreter that has it, if the user named one.
	Python string
}
