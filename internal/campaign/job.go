package campaign

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// An engine is asked which rules fired for one case in so many, since that
// costs it as much as twenty queries.
const traceSample = 64

// work judges cases until there are no more, or no more time.
func (r *run) work(ctx context.Context, s *finding.Session) error {
	g, err := gen.New(r.generate)
	if err != nil {
		return err
	}
	for span := r.ledger.take(); span != nil; span = r.ledger.take() {
		for span.From < span.To {
			if ctx.Err() != nil || !r.deadline.IsZero() && time.Now().After(r.deadline) {
				return nil
			}
			res, err := r.one(ctx, s, g, span.From)
			if err != nil {
				return err
			}
			r.ledger.record(span, res)
		}
	}
	return nil
}

func (r *run) one(ctx context.Context, s *finding.Session, g *gen.Generator, index uint64) (*result, error) {
	res := &result{traced: s.Judge.OwnRules() || r.Config.Rule != "" || index%traceSample == 0}
	c, err := r.judge(ctx, s, g, index, res)
	if err == nil && res.Verdict.Faulty() {
		start := time.Now()
		err = r.triage(s, c, index, res)
		res.triage = time.Since(start)
	}
	r.guide.learn(res)
	return res, err
}

// judge generates a case, and fills in its result.
func (r *run) judge(ctx context.Context, s *finding.Session, g *gen.Generator, index uint64, res *result) (c *plan.Case, err error) {
	defer func() {
		// A bug of planfuzz's own costs one case, and is shown among the reasons.
		if cause := recover(); cause != nil {
			res.Judgement, err = judge.Unjudged(judge.Inconclusive, "planfuzz panicked: %v", cause), nil
		}
	}()
	if favour := r.guide.favour(mix(index)); len(favour) > 0 {
		c = g.Steered(r.Config.Seed, index, favour)
	} else {
		c = g.Case(r.Config.Seed, index)
	}
	c = finding.Pin(c, r.Config.Settings)
	res.features = plan.Features(c)
	res.digest = digest(index, c, res.features)
	before := statements(s)
	res.Judgement, err = s.Judge.Ask(ctx, judge.Question{Case: c, Trace: res.traced})
	res.statements = statements(s) - before
	return c, err
}

func statements(s *finding.Session) int {
	if s.Statements == nil {
		return 0
	}
	return s.Statements()
}
