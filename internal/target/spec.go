// Package target starts the optimizer that the command line names.
package target

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/rules"
)

// Names lists the targets, the default first.
func Names() (names []string) {
	for _, p := range engines.All() {
		for _, t := range p.Targets {
			names = append(names, t.Name)
		}
	}
	return slices.Insert(names, 1, "builtin")
}

// Dialect returns the dialect of the named target.
func Dialect(name string) string {
	if name == "builtin" {
		return engines.Host().Name
	}
	if p, _ := engines.Target(name); p != nil {
		return p.Name
	}
	return "standard"
}

// Spec is a target as flags describe it.
type Spec struct {
	// Name is one of [Names]. With Worker, it is not used.
	Name                    string
	Python, Baseline        string
	Worker, Executor        string
	Enable, Disable, Faults []string
	Settings                map[string]string
	Timeout                 time.Duration
}

// Builtin reports whether the target is planfuzz's own optimizer.
func (s Spec) Builtin() bool { return s.Name == "builtin" && s.Worker == "" }

// Embedded reports whether the target is part of this binary.
func (s Spec) Embedded() bool {
	_, t := engines.Target(s.Name)
	return s.Builtin() || s.Worker == "" && t != nil && t.Embedded != nil
}

// Slow reports whether a query takes the target a tenth of a second.
func (s Spec) Slow() bool { return s.Name == "spark" }

// Check reports flags that do not go together, and unknown names.
func (s Spec) Check() error {
	inPython := s.Worker == "" && !s.Embedded()
	switch {
	case s.Worker == "" && !slices.Contains(Names(), s.Name):
		return fmt.Errorf("unknown target %q; use one of %s, or --worker", s.Name, strings.Join(Names(), ", "))
	case s.Executor != "" && s.Executor != "eval" && s.Executor != "duckdb":
		return fmt.Errorf("unknown executor %q; use eval or duckdb", s.Executor)
	case !s.Builtin() && len(s.Faults) > 0:
		return errors.New("--fault plants a bug in planfuzz's own rules; add --target builtin")
	case !s.Builtin() && s.Executor != "":
		return errors.New("--executor runs the plans of planfuzz's own rules; add --target builtin")
	case s.Python != "" && !inPython:
		return errors.New("--python needs --target duckdb-python, datafusion or spark")
	case s.Baseline != "" && (s.Builtin() || s.Worker != ""):
		return errors.New("--baseline needs --target duckdb, duckdb-python, datafusion or spark")
	case s.Timeout < 0:
		return errors.New("--timeout must not be negative")
	case s.Builtin():
		_, err := s.RuleOptions()
		return err
	}
	return nil
}

// RuleOptions returns what the flags say to the builtin optimizer, whose only
// settings are its rules.
func (s Spec) RuleOptions() (optimizer.Options, error) {
	opt := optimizer.Options{Enable: slices.Clone(s.Enable), Disable: slices.Clone(s.Disable), Faults: s.Faults}
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		switch value := s.Settings[name]; strings.ToLower(value) {
		case "true":
			opt.Enable = append(opt.Enable, name)
		case "false":
			opt.Disable = append(opt.Disable, name)
		default:
			return opt, fmt.Errorf("--set %s=%s: the settings of builtin are RULE=true and RULE=false", name, value)
		}
	}
	return opt, opt.Check(rules.Batches())
}

// Pinned returns the settings that hold for every case. On an engine, to
// enable a rule is to set it to true.
func (s Spec) Pinned() map[string]string {
	pinned := maps.Clone(s.Settings)
	if !s.Builtin() && len(s.Enable) > 0 {
		pinned = map[string]string{}
		for _, name := range s.Enable {
			pinned[name] = "true"
		}
		maps.Copy(pinned, s.Settings)
	}
	return pinned
}

// DuckDB returns the embedded DuckDB, in a worker that starts when first used.
func DuckDB() engine.Engine {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	return engine.NewWorker(self, "worker")
}

func (s Spec) engine(ctx context.Context) (engine.Engine, error) {
	switch {
	case s.Worker != "":
		return engine.NewWorker("sh", "-c", s.Worker), nil
	case s.Embedded():
		return engines.Child(s.Name), nil
	}
	_, t := engines.Target(s.Name)
	return t.Launch(ctx, profile.Build{Python: s.Python})
}
