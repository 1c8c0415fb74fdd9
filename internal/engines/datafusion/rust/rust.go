// Package rust runs DataFusion from its crate: it compiles the program in
// worker/ against a release or a checkout, into the user's cache.
package rust

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sys/cache"
)

const (
	name = "datafusion-rust"
	// defaultVersion is the one that worker/Cargo.toml and worker/Cargo.lock name.
	defaultVersion = "55.3.0"
)

// Target describes the native worker.
func Target() profile.Target { return profile.Target{Name: name, Launch: launch} }

func launch(ctx context.Context, build profile.Build) (engine.Engine, error) {
	dir, err := Compile(ctx, build)
	if err != nil {
		return nil, err
	}
	return engine.NewWorker(filepath.Join(dir, program())), nil
}

// Compile makes sure that the worker is built. It returns its cargo project, which also holds the program.
func Compile(ctx context.Context, build profile.Build) (dir string, err error) {
	if build.Path != "" {
		return compileCheckout(ctx, build)
	}
	version := cmp.Or(build.Version, defaultVersion)
	files, err := forRelease(version)
	if err != nil {
		return "", err
	}
	folder := fmt.Sprintf("%s-%s-%s", name, version, files.digest())
	return cache.Once(ctx, folder, build.Log, func(dir string) error {
		c, err := newCargo(dir, version, build.Log)
		if err != nil {
			return err
		}
		fmt.Fprintf(build.Log, "planfuzz: compiling a worker for DataFusion %s in %s (%s)\n", version, dir, cost)
		if err := files.write(dir); err != nil {
			return err
		}
		if version != defaultVersion {
			if err := pinSubcrates(ctx, c, version); err != nil {
				return err
			}
		}
		return c.build(ctx)
	})
}

// compileCheckout asks cargo every time, since only cargo knows whether the checkout has changed.
func compileCheckout(ctx context.Context, build profile.Build) (string, error) {
	files, err := forCheckout(build.Path)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(build.Path))
	dir, unlock, err := cache.Lock(ctx, fmt.Sprintf("%s-checkout-%x", name, sum[:6]), build.Log)
	if err != nil {
		return "", err
	}
	defer unlock()
	c, err := newCargo(dir, build.Path, build.Log)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(build.Log, "planfuzz: compiling what has changed of %s, in %s (%s)\n", build.Path, dir, cost)
	if err := files.write(dir); err != nil {
		return "", err
	}
	return dir, c.build(ctx)
}

// pinSubcrates holds the crates that make up DataFusion at its own version.
// It asks only for compatible ones, so 55.1.0 would run the optimizer of 55.3.0.
func pinSubcrates(ctx context.Context, c *cargo, version string) error {
	if err := c.run(ctx, nil, "update", "--workspace"); err != nil {
		return err
	}
	manifestPath := filepath.Join(c.dir, manifestFile)
	manifest, err := os.ReadFile(manifestPath)
	if err != nil {
		return err
	}
	lock, err := os.ReadFile(filepath.Join(c.dir, lockFile))
	if err != nil {
		return err
	}
	return os.WriteFile(manifestPath, append(manifest, pins(string(lock), version)...), 0o644)
}
