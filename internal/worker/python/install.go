package python

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sys/cache"
)

// Install returns an interpreter that has the packages, which are named as pip
// takes them. On first use it makes one in the user's cache, and says so to log.
// The variable PYTHON names the interpreter to start from.
func Install(ctx context.Context, log io.Writer, requirements ...string) (string, error) {
	name := strings.ReplaceAll(strings.Join(requirements, "-"), "==", "-")
	dir, err := cache.Once(ctx, filepath.Join("python", name), log, func(dir string) error {
		wanted := strings.Join(requirements, " ")
		fmt.Fprintf(log, "planfuzz: installing %s with pip into %s\n", wanted, dir)
		base := cmp.Or(os.Getenv("PYTHON"), "python3")
		if err := run(ctx, base, "-m", "venv", dir); err != nil {
			return fmt.Errorf("%s cannot make a virtual environment (install python3-venv, or set PYTHON): %w", base, err)
		}
		pip := []string{"-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check", "--"}
		if err := run(ctx, interpreterIn(dir), append(pip, requirements...)...); err != nil {
			return fmt.Errorf("cannot install %s (check the version, and that pip reaches its index): %w", wanted, err)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(interpreterIn(dir)); err != nil {
		return "", fmt.Errorf("the Python that %s was made from is gone; remove that folder", dir)
	}
	return interpreterIn(dir), nil
}

func interpreterIn(environment string) string { return filepath.Join(environment, "bin", "python") }

// run runs an interpreter. Its error is the last line that it printed.
func run(ctx context.Context, interpreter string, args ...string) error {
	// -I keeps a folder named pip or venv in the working directory from standing in for the module.
	out, err := exec.CommandContext(ctx, interpreter, append([]string{"-I"}, args...)...).CombinedOutput()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	text := strings.TrimSpace(string(out))
	if err == nil || text == "" {
		return err
	}
	return fmt.Errorf("%s", text[strings.LastIndexByte(text, '\n')+1:])
}
