package replay

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/script"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// textJudge judges SQL text for an oracle.
type textJudge struct {
	Engine, Second engine.Engine
	Front          *sqlread.Front
	Timeout        time.Duration
	Seeks          oracle.Verdict
	reference      script.Reference
}

func (t *textJudge) Judge(ctx context.Context, c *plan.Case, off []string) (oracle.Judgement, error) {
	t.reference.Front = t.Front
	opt := judge.EngineOptions{Timeout: t.Timeout, Probed: &judge.Probed{Dialect: sqltext.DuckDB()}, Text: &t.reference}
	target, err := judge.Engine(ctx, t.Engine, opt)
	if err != nil {
		return oracle.Judgement{}, err
	}
	j, err := (&judge.Judge{Target: target, Second: t.Second}).Seek(ctx, judge.Question{Case: textOf(c), Off: off}, judge.Judgement{Verdict: t.Seeks})
	return oracle.Judgement{Verdict: j.Verdict, Reason: j.Reason, Expected: j.Expected, Actual: j.Actual, Ordered: j.Ordered, Open: j.Open, Error: j.Error}, err
}
