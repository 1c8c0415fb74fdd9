package judge

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/version"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/oracle/scan"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

type builtin struct {
	batches  []optimizer.Batch
	opt      optimizer.Options
	info     engine.Info
	executor engine.Engine
	host     *host // the executor, once it has started
	store    scan.Store
}

// Builtin returns rules over planfuzz's own plans as a target. The evaluator
// runs both plans, unless executor, an engine with the host's dialect, is set: it
// then runs them with its own optimizer off.
//
// A case turns on a rule that is off by default with the setting RULE = true.
func Builtin(batches []optimizer.Batch, opt optimizer.Options, executor engine.Engine) Target {
	b := &builtin{batches: batches, opt: opt, executor: executor}
	b.info = engine.Info{Name: "builtin", Version: version.Version, Dialect: sqltext.Default().Name()}
	for _, r := range optimizer.Rules(batches) {
		b.info.Switches = append(b.info.Switches, r.Name)
		if r.OffByDefault {
			b.info.Knobs = append(b.info.Knobs, engine.Knob{Name: r.Name, Values: []string{"true"}})
		}
	}
	return b
}

func (b *builtin) Info() engine.Info { return b.info }

func (b *builtin) Dialect() *sqltext.Dialect {
	if b.executor == nil {
		return nil
	}
	return sqltext.Default()
}

func (b *builtin) Dropped() map[string]string { return nil }

func (b *builtin) optimize(c *plan.Case, off []string, trace bool) (optimizer.Result, error) {
	opt := b.opt.ForCase(c)
	opt.Trace = opt.Trace || trace
	opt.Disable = append(slices.Clip(off), opt.Disable...)
	return optimizer.Optimize(c.Query, b.batches, opt)
}

func (b *builtin) Plans(_ context.Context, c *plan.Case) (before, after string, err error) {
	if c.Query == nil {
		return "", "", errNoPlan
	}
	result, err := b.optimize(c, nil, false)
	if err != nil {
		return plan.Format(c.Query), "no plan: " + err.Error(), nil
	}
	return plan.Format(c.Query), plan.Format(result.Plan), nil
}

var errNoPlan = errors.New("the query is outside the plan language")

func (b *builtin) steps(_ context.Context, c *plan.Case, off []string) ([]engine.Step, error) {
	if c.Query == nil {
		return nil, nil
	}
	result, err := b.optimize(c, off, true)
	steps := []engine.Step{{Plan: plan.Format(c.Query), Stop: "0"}}
	for i, s := range result.Steps {
		steps = append(steps, engine.Step{Rule: s.Rule, Plan: plan.Format(s.After), Stop: strconv.Itoa(i + 1)})
	}
	if failure, failed := errors.AsType[*optimizer.Error](err); failed {
		return append(steps, engine.Step{Rule: failure.Rule, Plan: failure.Error(), Stop: strconv.Itoa(len(steps))}), nil
	}
	return steps, err
}

// upTo returns the plan after the steps that the trial asks for.
func (b *builtin) upTo(t *Trial) (optimizer.Result, error) {
	result, err := b.optimize(t.Case, t.Off, t.Stop != "")
	taken, noStop := strconv.Atoi(t.Stop)
	if noStop != nil || taken > len(result.Steps) {
		return result, err
	}
	result.Plan = t.Case.Query
	if taken > 0 {
		result.Plan = result.Steps[taken-1].After
	}
	if plan.ValidateQuery(result.Plan) != nil {
		return result, err
	}
	return result, nil
}

func (b *builtin) answer(ctx context.Context, t *Trial) Judgement {
	if t.Case.Query == nil {
		return Unjudged(Unsupported, "%v", errNoPlan)
	}
	result, err := b.upTo(t)
	failure, failed := errors.AsType[*optimizer.Error](err)
	var j Judgement
	switch {
	case failed:
		j = ruleFailure(failure)
	case err != nil:
		t.Abort(err)
	default:
		j = b.judgeRewrite(ctx, t, result.Plan)
	}
	j.Fired, j.Held = result.Fired, result.Held
	return j
}

func ruleFailure(failure *optimizer.Error) Judgement {
	v := Crash
	switch failure.Kind {
	case optimizer.Invalid:
		v = InvalidPlan
	case optimizer.NoFixedPoint:
		v = Hang
	}
	return Judgement{Verdict: v, Reference: ByEvaluator, Reason: failure.Error()}
}

func (b *builtin) judgeRewrite(ctx context.Context, t *Trial, optimized plan.Node) Judgement {
	original, isText := t.Case.Query, t.Case.SQL != ""
	if isText {
		if err := eval.CheckDraws(original); err != nil {
			return Unjudged(Inconclusive, "%v", err)
		}
	}
	want, err := enumerate(original)
	if err != nil {
		return Unjudged(Inconclusive, "%v", rootCause(err))
	}
	r := rewrite{want: want, original: original}
	r.optimized, _, err = scan.Resolve(optimized, &b.store)
	if err != nil {
		return Judgement{Reference: ByEvaluator}.as(NewError, "only the optimized plan fails", err.Error())
	}
	if b.executor != nil {
		return b.execute(ctx, t, &r)
	}
	j := r.judge()
	rounded := rows.Tolerance{Floats: true, NearZero: true}
	if j.Verdict == WrongResult && isText && sumsFloats(original) && rounded.SameBag(j.Actual, j.Expected) {
		return Unjudged(Inconclusive, "the answers differ in the last digits of a float sum")
	}
	if j.Verdict.Faulty() && t.Effort == Thorough && t.Sought == "" {
		return r.corroborate(ctx, t, j)
	}
	return j
}

// execute runs both plans on the executor. The evaluator has the last word on
// a fault, since the executor has bugs of its own.
func (b *builtin) execute(ctx context.Context, t *Trial, r *rewrite) Judgement {
	if b.host == nil {
		h, err := newHost(ctx, b.executor)
		if err != nil {
			t.Abort(err)
			return Judgement{}
		}
		b.host = h
	}
	// The executor's verdict may turn into any other, so none is sought.
	inner := &Trial{Question: Question{Case: t.Case, Effort: max(t.Effort, Normal)}}
	var both [2]*Runner
	for i, root := range []plan.Node{r.optimized, r.original} {
		printed, err := b.host.runner(inner, &plan.Case{Tables: t.Case.Tables, Query: root})
		if err != nil {
			return Unjudged(Unsupported, "%s", firstLine(err))
		}
		both[i] = printed.Unoptimized()
	}
	inner.Subject = both[0]
	j := evaluator{legal: r.want, off: both[1], checkOff: true}.Judge(ctx, inner)
	t.Abort(inner.err)
	if !j.Verdict.Faulty() || j.Verdict == ReferenceDisagreement {
		return j
	}
	if exact := r.judge(); exact.Verdict != OK {
		return exact
	}
	if j.Verdict == NewError || j.Verdict == LostError {
		return Unjudged(Inconclusive, "the executor and the evaluator differ on which errors arise")
	}
	return j.as(ReferenceDisagreement, "the rewrite is right, but not the executor's answer to it: "+j.Reason, j.Error)
}
