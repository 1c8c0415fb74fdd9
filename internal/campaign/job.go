package campaign

import (
	"context"
	"fmt"
	"time"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// An engine is asked which rules fired for one case in so many, since that
// costs it as much as twenty queries.
const traceSample = 64

// work judges cases until there are no more, or no more time.
func (r *run) work(ctx context.Context, s *Session) error {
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

func (r *run) one(ctx context.Context, s *Session, g *gen.Generator, index uint64) (res *result, err error) {
	res = &result{}
	defer func() {
		// A bug of planfuzz's own costs one case, and is shown among the reasons.
		if cause := recover(); cause != nil {
			res.Judgement, err = oracle.Judgement{Verdict: oracle.Inconclusive, Reason: fmt.Sprint("planfuzz panicked: ", cause)}, nil
		}
	}()
	var c *plan.Case
	if favour := r.guide.favour(mix(index)); len(favour) > 0 {
		c = g.Steered(r.Config.Seed, index, favour)
	} else {
		c = g.Case(r.Config.Seed, index)
	}
	c = Pin(c, r.Config.Settings)
	res.features, res.traced = plan.Features(c), r.traces(index)
	res.digest = digest(index, c, res.features)
	o := *s.Oracle
	o.Trace = res.traced
	before := s.statements()
	if res.Judgement, err = o.Judge(ctx, c, nil); err != nil {
		return nil, err
	}
	res.statements = s.statements() - before
	if res.Verdict.Faulty() {
		start := time.Now()
		err = r.triage(s, c, index, res)
		res.triage = time.Since(start)
	}
	r.guide.learn(res)
	return res, err
}

func (s *Session) statements() int {
	if s.Statements == nil {
		return 0
	}
	return s.Statements()
}

func (r *run) builtin() bool { return r.info.Name == "builtin" }

func (r *run) traces(index uint64) bool {
	if r.builtin() || r.Config.Rule != "" {
		return true
	}
	return index%traceSample == 0
}
