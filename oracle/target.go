package oracle

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

type target struct{ judge.Target }

func (t target) inner() judge.Target { return t.Target }

// Builtin returns rules over planfuzz's own plans as a target. The evaluator
// runs both plans, unless executor, an engine with the dialect of the embedded
// one, is set: it then runs them with its own optimizer off.
//
// A case turns on a rule that is off by default with the setting RULE = true.
func Builtin(batches []optimizer.Batch, opt optimizer.Options, executor engine.Engine) Target {
	return target{judge.Builtin(batches, opt, executor)}
}

// EngineOptions adjusts an [Engine] target. The zero value is ready.
type EngineOptions struct {
	// Off names switches that stay off.
	Off []string
	// Timeout bounds one query. The default is ten seconds.
	Timeout time.Duration
	// Slow spends a quarter of the usual runs on a query whose answer is random.
	Slow bool
	// Dialect, if set, saves probing what the engine can express.
	Dialect *sqltext.Dialect
	// Script judges SQL text that has no plan, or whose plan does not settle
	// the matter. Without it, such a case is not judged.
	Script func(ctx context.Context, c *plan.Case, off []string) (Judgement, error)
}

// Engine returns a SQL engine as a target. It starts the engine, and probes
// what it can express. The caller closes e.
func Engine(ctx context.Context, e engine.Engine, opt EngineOptions) (Target, error) {
	inner := judge.EngineOptions{Off: opt.Off, Timeout: opt.Timeout, Slow: opt.Slow}
	if opt.Dialect != nil {
		inner.Probed = &judge.Probed{Dialect: opt.Dialect}
	}
	if opt.Script != nil {
		inner.Text = scriptFunc(opt.Script)
	}
	t, err := judge.Engine(ctx, e, inner)
	if err != nil {
		return nil, err
	}
	return target{t}, nil
}

// scriptFunc makes a reference of [EngineOptions.Script].
type scriptFunc func(ctx context.Context, c *plan.Case, off []string) (Judgement, error)

func (f scriptFunc) Judge(ctx context.Context, t *judge.Trial) judge.Judgement {
	j, err := f(ctx, t.Case, t.Subject.Request.Off)
	t.Abort(err)
	return j.inner()
}
