package oracle

import (
	"context"
	"errors"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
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
// runs both plans, unless executor, an engine with DuckDB's dialect, is set: it
// then runs them with its own optimizer off.
//
// A case turns on a rule that is off by default with the setting RULE = true.
func Builtin(batches []optimizer.Batch, opt optimizer.Options, executor engine.Engine) Target {
	b := &builtin{batches: batches, opt: opt, executor: executor}
	b.info = engine.Info{Name: "builtin", Version: version.Version, Dialect: "duckdb"}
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
	return sqltext.DuckDB()
}

func (b *builtin) optimize(c *plan.Case, off []string) (optimizer.Result, error) {
	opt := b.opt.ForCase(c)
	opt.Disable = append(slices.Clip(off), opt.Disable...)
	return optimizer.Optimize(c.Query, b.batches, opt)
}

func (b *builtin) Plans(_ context.Context, c *plan.Case) (before, after string, err error) {
	if c.Query == nil {
		return "", "", errNoPlan
	}
	result, err := b.optimize(c, nil)
	if err != nil {
		return plan.Format(c.Query), "no plan: " + err.Error(), nil
	}
	return plan.Format(c.Query), plan.Format(result.Plan), nil
}

var errNoPlan = errors.New("the query is outside the plan language")

func (b *builtin) judge(ctx context.Context, q *question) (Judgement, error) {
	if err := ctx.Err(); err != nil {
		return Judgement{}, err
	}
	if q.c.Query == nil {
		return unsupported(errNoPlan), nil
	}
	result, err := b.optimize(q.c, q.off)
	var j Judgement
	if failure, ok := errors.AsType[*optimizer.Error](err); ok {
		j, err = ruleFailure(failure), nil
	} else if err == nil {
		j, err = b.judgeRewrite(ctx, q, result.Plan)
	}
	j.Fired, j.Held = result.Fired, result.Held
	return j, err
}

func ruleFailure(failure *optimizer.Error) Judgement {
	v := Crash
	switch failure.Kind {
	case optimizer.Invalid:
		v = InvalidPlan
	case optimizer.NoFixedPoint:
		v = Hang
	}
	return Judgement{Verdict: v, Reason: failure.Error()}
}

func (b *builtin) judgeRewrite(ctx context.Context, q *question, optimized plan.Node) (Judgement, error) {
	original := q.c.Query
	if q.c.SQL != "" {
		if err := eval.CheckDraws(original); err != nil {
			return inconclusive("%v", err), nil
		}
	}
	want, err := enumerate(original)
	if err != nil {
		return inconclusive("%v", rootCause(err)), nil
	}
	r := rewrite{want: want, original: original}
	if r.optimized, _, err = scan.Resolve(optimized, &b.store); err != nil {
		return Judgement{Verdict: NewError, Reason: "only the optimized plan fails", Error: err.Error()}, nil
	}
	if b.executor != nil {
		return b.execute(ctx, q, &r)
	}
	j := r.judge()
	if j.Verdict == WrongResult && q.c.SQL != "" && sumsFloats(original) && nearlyEqual(j.Actual, j.Expected) {
		return inconclusive("the answers differ in the last digits of a float sum"), nil
	}
	if j.Verdict.Faulty() && q.Thorough {
		return r.corroborate(ctx, q, j)
	}
	return j, nil
}

// execute runs both plans on the executor. The evaluator has the last word on
// a fault, since the executor has bugs of its own.
func (b *builtin) execute(ctx context.Context, q *question, r *rewrite) (Judgement, error) {
	if b.host == nil {
		var err error
		if b.host, err = newHost(ctx, b.executor); err != nil {
			return Judgement{}, err
		}
	}
	var both [2]*query
	for i, root := range []plan.Node{r.optimized, r.original} {
		printed, err := b.host.print(&plan.Case{Tables: q.c.Tables, Query: root})
		if err != nil {
			return unsupported(err), nil
		}
		both[i] = printed.unoptimized()
	}
	every := question{Oracle: &Oracle{}, c: q.c, careful: q.careful}
	tr := trial{question: &every, on: both[0], off: both[1], legal: r.want, checkOff: true}
	j, err := tr.judge(ctx)
	if err != nil || !j.Verdict.Faulty() || j.Verdict == ReferenceDisagreement {
		return j, err
	}
	if exact := r.judge(); exact.Verdict != OK {
		return exact, nil
	}
	if j.Verdict == NewError || j.Verdict == LostError {
		return inconclusive("the executor and the evaluator differ on which errors arise"), nil
	}
	j.Verdict, j.Reason = ReferenceDisagreement, "the rewrite is right, but not the executor's answer to it: "+j.Reason
	return j, nil
}
