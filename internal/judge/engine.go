package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

const (
	// offSample is the share, one in so many, of right answers that also get the
	// unoptimized run. It keeps the evaluator honest at little cost.
	offSample = 16
	// hangHaste divides the timeout in a search for a hang, in which each hit waits it out.
	hangHaste = 8
	// haste divides it, down to a second or for a hang a quarter, for a hasty question about small tables.
	// A cut that makes a recursion endless waits it out.
	haste = 5
)

// EngineOptions adjusts an [Engine] target. The zero value is ready.
type EngineOptions struct {
	// Off names switches that stay off.
	Off []string
	// Timeout bounds one query. The default is ten seconds.
	Timeout time.Duration
	// Slow stands for the dialect's trait of that name.
	Slow bool
	// Probed, if set, saves probing what the engine can express.
	Probed *Probed
	// Text judges SQL text that has no plan, or whose plan does not settle the
	// matter. Without it, such a case is not judged.
	Text Reference
}

type engineTarget struct {
	*host
	opt  EngineOptions
	last recent
}

// Engine returns a SQL engine as a target. It starts the engine, and probes
// what it can express. The caller closes e.
func Engine(ctx context.Context, e engine.Engine, opt EngineOptions) (Target, error) {
	h, err := newHost(ctx, e)
	if err != nil {
		return nil, err
	}
	if unknown := Without(opt.Off, h.info.Switches); len(unknown) > 0 {
		return nil, fmt.Errorf("%s %s has no rule %q that can be turned off; it has %s",
			h.info.Name, h.info.Version, unknown[0], cmp.Or(strings.Join(h.info.Switches, ", "), "none"))
	}
	h.timeout = cmp.Or(opt.Timeout, defaultTimeout)
	h.slow = opt.Slow || h.dialect.Has(trait.Slow)
	if opt.Probed == nil {
		opt.Probed, err = h.probe(ctx)
		if err != nil {
			return nil, err
		}
	}
	h.dialect = askedFor(h.info, opt.Probed.Dialect)
	return &engineTarget{host: h, opt: opt}, nil
}

func (e *engineTarget) Info() engine.Info { return e.info }

func (e *engineTarget) Dialect() *sqltext.Dialect { return e.dialect }

func (e *engineTarget) Dropped() map[string]string { return e.opt.Probed.Dropped }

// Spelling returns a judge that prints plans in one of [sqltext.PlainForms].
func (j *Judge) Spelling(form string) *Judge {
	e, prints := j.Target.(*engineTarget)
	if !prints {
		return j
	}
	h := *e.host
	h.dialect, _ = h.dialect.With(form) // every dialect takes the plain forms
	return &Judge{Target: &engineTarget{host: &h, opt: e.opt}, Second: j.Second}
}

// Impatient returns a judge whose queries get only the time that a hang is sought with.
func (j *Judge) Impatient() *Judge {
	e, waits := j.Target.(*engineTarget)
	if !waits {
		return j
	}
	h := *e.host
	h.timeout /= hangHaste
	return &Judge{Target: &engineTarget{host: &h, opt: e.opt}, Second: j.Second}
}

// seat makes the trial's subject: its case, with its switches off.
func (e *engineTarget) seat(t *Trial) error {
	subject, err := e.runner(t, t.Case)
	if err != nil {
		return err
	}
	subject.Request.Off = slices.Concat(t.Off, e.opt.Off)
	subject.Request.Stop, subject.Request.Trace, subject.Request.Watch = t.Stop, t.Trace, t.Watch
	if t.Case.Form == plan.AsPrepared {
		// A trace compares many plans, and each would need the whole past again.
		subject.Request.Trace, subject.Request.Watch = false, ""
	}
	least := time.Second
	if t.Sought == Hang {
		subject.Timeout, least = subject.Timeout/hangHaste, least/4
	}
	if t.Hasty && !e.slow && t.Case.SQL == "" && !slices.Contains(plan.Features(t.Case), "large") {
		subject.Timeout = max(subject.Timeout/haste, min(subject.Timeout, least))
	}
	if t.Timeout > 0 {
		subject.Timeout = min(subject.Timeout, t.Timeout)
	}
	t.Subject = subject
	return nil
}

func (e *engineTarget) answer(ctx context.Context, t *Trial) Judgement {
	if err := e.seat(t); err != nil {
		return Unjudged(Unsupported, "%s", firstLine(err))
	}
	if t.Sought == "" {
		clear(e.replies)
	}
	j := e.byBestReference(ctx, t)
	if first := t.Subject.first; first != nil {
		j.Fired, j.Kept = first.Fired, first.Kept
	}
	return j
}

func (e *engineTarget) Plans(ctx context.Context, c *plan.Case) (before, after string, err error) {
	t := &Trial{Question: Question{Case: c}}
	if err := e.seat(t); err != nil {
		return "", "", err
	}
	t.Subject.Request.Explain = true
	explain := func(r *Runner) string {
		resp, failure := r.send(ctx, 1)
		if failure != nil && resp.Plan == "" {
			return "no plan: " + firstLine(failure)
		}
		return resp.Plan
	}
	before = explain(t.Subject.Unoptimized())
	after = explain(t.Subject)
	return before, after, t.err
}

func (e *engineTarget) steps(ctx context.Context, c *plan.Case, off []string) ([]engine.Step, error) {
	return e.stepsOf(ctx, c, off, "")
}

// Stops is [Judge.Steps] for a caller that only runs up to each step. Plans and failures may take dozens of queries to list.
func (j *Judge) Stops(ctx context.Context, c *plan.Case, off []string) ([]engine.Step, error) {
	if e, isEngine := j.Target.(*engineTarget); isEngine && e.info.FixedSteps {
		return e.stepsOf(ctx, c, off, "SELECT 1")
	}
	return j.Steps(ctx, c, off)
}

// stepsOf lists the steps of the case, or of another query on its database.
func (e *engineTarget) stepsOf(ctx context.Context, c *plan.Case, off []string, instead string) ([]engine.Step, error) {
	t := &Trial{Question: Question{Case: c, Off: off}}
	if e.seat(t) != nil {
		return nil, nil
	}
	t.Subject.Request.SQL = cmp.Or(instead, t.Subject.Request.SQL)
	t.Subject.Request.Steps = true
	resp, _ := t.Subject.send(ctx, 1) // a query that fails may still have steps
	return resp.Steps, t.err
}
