package judge

import (
	"context"

	"github.com/planfuzz/planfuzz/oracle/eval"
)

func (e *engineTarget) byBestReference(ctx context.Context, t *Trial) Judgement {
	c, isText := t.Case, t.Case.SQL != ""
	if c.Query == nil || isText && eval.CheckDraws(c.Query) != nil {
		return e.asText(ctx, t, Unjudged(Unsupported, "the query has no plan that the evaluator can judge"))
	}
	l, err := enumerate(c.Query)
	if err != nil && isText {
		return e.asText(ctx, t, Unjudged(Inconclusive, "%v", err))
	}
	if err != nil {
		return unoptimized{unlisted: err}.Judge(ctx, t)
	}
	checkOff := t.Effort == Thorough || t.Sought != "" || hashOf(t.Subject.Request.SQL)>>8%offSample == 0
	j := evaluator{legal: l, off: t.Subject.Unoptimized(), checkOff: checkOff}.Judge(ctx, t)
	// A script's floats were not chosen so that their sums are exact.
	inexact := j.Verdict != OK && j.Error == "" && sumsFloats(c.Query)
	if isText && (j.Verdict == Inconclusive || inexact) {
		return e.asText(ctx, t, Unjudged(Inconclusive, "%s", j.Reason))
	}
	return j
}

func (e *engineTarget) asText(ctx context.Context, t *Trial, otherwise Judgement) Judgement {
	if e.opt.Text == nil || t.err != nil {
		return otherwise
	}
	return e.opt.Text.Judge(ctx, t)
}
