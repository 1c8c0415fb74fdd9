// Package target starts the optimizer that the command line names.
package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/errtext"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/rules"
)

// Names lists the targets, the default first.
func Names() []string { return []string{"duckdb", "builtin", "duckdb-python", "datafusion", "spark"} }

// Dialect returns the dialect of the named target.
func Dialect(name string) string {
	switch name {
	case "datafusion", "spark":
		return name
	case "duckdb", "duckdb-python", "builtin":
		return "duckdb"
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
func (s Spec) Embedded() bool { return s.Builtin() || s.Name == "duckdb" && s.Worker == "" }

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

// ScriptJudge makes the judge of SQL text for an engine. second may be nil.
type ScriptJudge func(e, second engine.Engine, timeout time.Duration) func(context.Context, *plan.Case, []string) (oracle.Judgement, error)

// Opener returns a function that starts sessions of the target. They share one
// probe of what the engine can express. scripts may be nil.
func (s Spec) Opener(scripts ScriptJudge) campaign.Opener {
	if s.Builtin() {
		return s.openBuiltin
	}
	var probed [2]atomic.Pointer[sqltext.Dialect]
	return func(ctx context.Context) (_ *campaign.Session, err error) {
		var engines []engine.Engine
		session := &campaign.Session{Close: func() { closeAll(engines) }}
		defer func() {
			if err != nil {
				session.Close()
			}
		}()
		start := func(spec Spec, dialect *atomic.Pointer[sqltext.Dialect]) (*oracle.Oracle, *counter, error) {
			e, err := spec.engine()
			if err != nil {
				return nil, nil, err
			}
			counted, o := &counter{Engine: e}, &oracle.Oracle{}
			engines = append(engines, e)
			if !spec.Embedded() {
				o.Second = DuckDB()
				engines = append(engines, o.Second)
			}
			opt, err := spec.engineOptions(ctx, e)
			if err != nil {
				return nil, nil, err
			}
			if opt.Dialect = dialect.Load(); scripts != nil {
				opt.Script = scripts(counted, o.Second, opt.Timeout)
			}
			if o.Target, err = oracle.Engine(ctx, counted, opt); err != nil {
				return nil, nil, err
			}
			dialect.Store(o.Target.Dialect())
			return o, counted, nil
		}
		var counted *counter
		if session.Oracle, counted, err = start(s, &probed[0]); err != nil {
			return nil, err
		}
		session.Statements = func() int { return counted.statements }
		if s.Baseline != "" {
			old := s
			if old.Python = s.Baseline; s.Embedded() {
				old.Name = "duckdb-python"
			}
			if session.Baseline, _, err = start(old, &probed[1]); err != nil {
				return nil, fmt.Errorf("--baseline: %w", err)
			}
		}
		return session, nil
	}
}

func (s Spec) engine() (engine.Engine, error) {
	switch {
	case s.Worker != "":
		return engine.NewWorker("sh", "-c", s.Worker), nil
	case s.Embedded():
		return DuckDB(), nil
	}
	return python.New(s.Name, s.Python)
}

func (s Spec) engineOptions(ctx context.Context, e engine.Engine) (oracle.EngineOptions, error) {
	opt := oracle.EngineOptions{Timeout: cmp.Or(s.Timeout, 5*time.Second), Slow: s.Slow()}
	if s.Slow() {
		opt.Timeout = cmp.Or(s.Timeout, time.Minute)
	}
	info, err := e.Describe(ctx)
	if err != nil {
		return opt, err
	}
	if pinned := s.Pinned(); len(pinned) > 0 {
		_, err := e.Run(ctx, engine.Request{SQL: "SELECT 1", Settings: pinned})
		if _, refused := errors.AsType[*engine.Error](err); refused {
			return opt, fmt.Errorf("%s refuses a setting: %s", info.Name, errtext.Line(err.Error()))
		} else if err != nil {
			return opt, err
		}
	}
	for _, name := range s.Disable {
		rule, err := campaign.FindRule(name, slices.Concat(info.Switches, info.Mandatory))
		if err != nil {
			return opt, err
		}
		opt.Off = append(opt.Off, rule)
	}
	return opt, nil
}

func (s Spec) openBuiltin(context.Context) (*campaign.Session, error) {
	opt, err := s.RuleOptions()
	if err != nil {
		return nil, err
	}
	duck := &counter{Engine: DuckDB()}
	var executor engine.Engine
	if s.Executor == "duckdb" {
		executor = duck
	}
	batches, planted := rules.Batches(), map[string]*oracle.Oracle{}
	plant := func(faults []string) *oracle.Oracle {
		key := strings.Join(faults, " ")
		if planted[key] == nil {
			opt := opt
			opt.Faults = faults
			planted[key] = &oracle.Oracle{Target: oracle.Builtin(batches, opt, executor), Second: duck}
		}
		return planted[key]
	}
	return &campaign.Session{
		Oracle: plant(s.Faults), Plant: plant,
		Statements: func() int { return duck.statements }, Close: func() { closeAll([]engine.Engine{duck}) },
	}, nil
}

func closeAll(engines []engine.Engine) {
	for _, e := range engines {
		_ = e.Close() // a worker that will not stop is killed, and nothing is left to do
	}
}

// counter counts the statements that an engine runs.
type counter struct {
	engine.Engine
	statements int
}

func (c *counter) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	resp, err := c.Engine.Run(ctx, req)
	c.statements += resp.Statements
	return resp, err
}
