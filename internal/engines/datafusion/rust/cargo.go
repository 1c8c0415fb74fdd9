package rust

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sys/cache"
)

const (
	// targetFolder is shared by all builds, since most of their dependencies are the same.
	targetFolder = "cargo-target"
	cost         = "a first build takes about 10 CPU-minutes and 2 GB"
)

// program is the name of the worker's executable.
func program() string {
	if runtime.GOOS == "windows" {
		return "planfuzz-datafusion-worker.exe"
	}
	return "planfuzz-datafusion-worker"
}

// cargo runs in one project's folder.
type cargo struct {
	path, dir string
	// origin names the release or the checkout, for errors.
	origin string
	log    io.Writer
}

func newCargo(dir, origin string, log io.Writer) (*cargo, error) {
	path, err := exec.LookPath("cargo")
	if err != nil {
		return nil, errors.New(name + " is compiled with cargo, which is not on PATH; " +
			"install Rust with rustup, or use --target datafusion")
	}
	return &cargo{path: path, dir: dir, origin: origin, log: log}, nil
}

// build compiles the project, and leaves the program in its folder.
func (c *cargo) build(ctx context.Context) error {
	target, unlock, err := cache.Lock(ctx, targetFolder, c.log)
	if err != nil {
		return err
	}
	defer unlock()
	if err := c.run(ctx, []string{"CARGO_TARGET_DIR=" + target}, "build"); err != nil {
		return err
	}
	// The next build of another project replaces the program in the target folder, but not this link.
	kept := filepath.Join(c.dir, program())
	if err := os.Remove(kept); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Link(filepath.Join(target, "debug", program()), kept)
}

// run keeps the output of a cargo that fails beside the project, since a failed project is removed.
func (c *cargo) run(ctx context.Context, env []string, args ...string) error {
	cmd := exec.CommandContext(ctx, c.path, append(args, "--color=never")...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	logPath := c.dir + ".log"
	if err := os.WriteFile(logPath, output, 0o644); err != nil {
		return err
	}
	return fmt.Errorf("cannot compile %s@%s: %s; the worker is written for %s: see %s, or use --target datafusion",
		name, c.origin, firstError(string(output), err), defaultVersion, logPath)
}

func firstError(output string, exit error) string {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "error") {
			return strings.TrimRight(line, ".:\r\n")
		}
	}
	return exit.Error()
}
