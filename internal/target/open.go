package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/rules"
)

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
		var started []engine.Engine
		session := &campaign.Session{Close: func() { closeAll(started) }}
		defer func() {
			if err != nil {
				session.Close()
			}
		}()
		start := func(spec Spec, dialect *atomic.Pointer[sqltext.Dialect]) (*oracle.Oracle, *counter, error) {
			e, err := spec.engine(ctx)
			if err != nil {
				return nil, nil, err
			}
			counted, o := &counter{Engine: e}, &oracle.Oracle{}
			started = append(started, e)
			if !spec.Embedded() {
				o.Second = DuckDB()
				started = append(started, o.Second)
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
