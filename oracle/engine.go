package oracle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// offSample is the share, one in so many, of right answers that also get the
// unoptimized run. It keeps the evaluator honest at little cost.
const offSample = 16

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

type engineTarget struct {
	*host
	opt EngineOptions
}

// Engine returns a SQL engine as a target. It starts the engine, and probes
// what it can express. The caller closes e.
func Engine(ctx context.Context, e engine.Engine, opt EngineOptions) (Target, error) {
	h, err := newHost(ctx, e)
	if err != nil {
		return nil, err
	}
	for _, name := range opt.Off {
		if !slices.Contains(h.info.Switches, name) {
			return nil, fmt.Errorf("%s %s has no rule %q that can be turned off; it has %s",
				h.info.Name, h.info.Version, name, cmp.Or(strings.Join(h.info.Switches, ", "), "none"))
		}
	}
	// A short timeout on a busy machine must not pass for a lack of the engine's.
	h.timeout, h.slow = max(opt.Timeout, defaultTimeout), opt.Slow
	if opt.Dialect != nil {
		h.dialect = opt.Dialect
	} else if err := h.probe(ctx); err != nil {
		return nil, err
	}
	return &engineTarget{h, opt}, nil
}

// probe narrows the dialect to what this build of the engine takes.
func (h *host) probe(ctx context.Context) error {
	for _, p := range h.dialect.Probes() {
		printed, err := h.print(p.Case)
		if err != nil {
			continue // it needs something that is already left out
		}
		resp, failure, err := printed.unoptimized().run(ctx, 1)
		if err != nil {
			return err
		}
		works := failure == nil
		if p.CheckAnswer {
			l, err := enumerate(p.Case.Query)
			if err != nil {
				return fmt.Errorf("probe %s: %w", p.Name, err)
			}
			works = works && l.allows(resp.Answers[0]) || !works && failure.Kind == engine.Failed && l.mayFail()
		}
		if !works {
			h.dialect = h.dialect.Without(p.Name)
		}
	}
	return nil
}

func (t *engineTarget) Info() engine.Info { return t.info }

func (t *engineTarget) Dialect() *sqltext.Dialect { return t.dialect }

func (t *engineTarget) judge(ctx context.Context, q *question) (Judgement, error) {
	q.off = slices.Concat(q.off, t.opt.Off)
	c := q.c
	if c.Query == nil || c.SQL != "" && eval.CheckDraws(c.Query) != nil {
		return t.script(ctx, q, Judgement{Verdict: Unsupported, Reason: "the query has no plan that the evaluator can judge"})
	}
	on, err := t.print(c)
	if err != nil {
		return unsupported(err), nil
	}
	on.request.Off, on.request.Trace = q.off, q.Trace
	tr := trial{question: q, on: on, off: on.unoptimized()}
	if q.only == Hang {
		// Each step that keeps a hang waits out the timeout. The last word is still a full judgement.
		on.haste = 8
	}
	tr.checkOff = q.Thorough || q.only != "" || on.hash()>>8%offSample == 0
	tr.legal, tr.unknown = enumerate(c.Query)
	if c.SQL != "" && tr.legal == nil {
		return t.script(ctx, q, inconclusive("%v", tr.unknown))
	}
	j, err := tr.judge(ctx)
	// A script's floats were not chosen so that their sums are exact.
	if err == nil && c.SQL != "" && j.Verdict != OK && (j.Verdict == Inconclusive || j.Error == "" && sumsFloats(c.Query)) {
		return t.script(ctx, q, inconclusive("%s", j.Reason))
	}
	return j, err
}

func (t *engineTarget) script(ctx context.Context, q *question, otherwise Judgement) (Judgement, error) {
	if t.opt.Script == nil {
		return otherwise, nil
	}
	return t.opt.Script(ctx, q.c, q.off)
}

func (t *engineTarget) Plans(ctx context.Context, c *plan.Case) (before, after string, err error) {
	on, err := t.print(c)
	if err != nil {
		return "", "", err
	}
	on.request.Off, on.request.Explain = t.opt.Off, true
	explain := func(q *query) (string, error) {
		resp, failure, err := q.run(ctx, 1)
		if failure != nil && resp.Plan == "" {
			return "no plan: " + unsupported(failure).Reason, err
		}
		return resp.Plan, err
	}
	if before, err = explain(on.unoptimized()); err != nil {
		return "", "", err
	}
	after, err = explain(on)
	return before, after, err
}
