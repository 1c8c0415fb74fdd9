package campaign

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/campaign/feedback"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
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
		var met []*int // the cases of a span share their tables, but for the variants that end it
		for span.From < span.To {
			for _, d := range r.drafts(g, *span) {
				if ctx.Err() != nil || !r.deadline.IsZero() && time.Now().After(r.deadline) {
					return nil
				}
				if !d.Varied() {
					d.met = met
				}
				res, err := r.one(ctx, s, d)
				if err != nil {
					return err
				}
				met = append(met, res.hits...)
				r.ledger.record(span, res)
			}
		}
	}
	return nil
}

// draft is a generated case with its result so far. It has no case if the generator panicked.
type draft struct {
	feedback.Draft
	index uint64
	*result
}

// drafts generates the next cases of a span. The generator and an engine drive each other out
// of the processor's caches, so each is faster if it takes many cases in a row.
func (r *run) drafts(g *gen.Generator, span runfolder.Span) (drafts []draft) {
	if r.guide != nil {
		span.To = span.From + 1 // each result steers the next case
	}
	for index := span.From; index < span.To; index++ {
		drafts = append(drafts, r.draft(g, index))
	}
	return drafts
}

func (r *run) draft(g *gen.Generator, index uint64) (d draft) {
	d = draft{index: index, result: &result{}}
	defer d.survivePanic()
	next := r.guide.next(g, r.Config.Seed, index)
	next.Case = finding.Pin(next.Case, r.Config.Settings)
	d.query, d.features = next.Case.Query, plan.Features(next.Case)
	d.Draft, d.digest = next, digest(index, next.Case, d.features)
	return d
}

// survivePanic, if deferred, lets a bug of planfuzz's own cost one case, and shows it among the reasons.
func (r *result) survivePanic() {
	if cause := recover(); cause != nil {
		r.Judgement = judge.Unjudged(judge.Inconclusive, "planfuzz panicked: %v", cause)
	}
}

func (r *run) one(ctx context.Context, s *finding.Session, d draft) (*result, error) {
	sampled := s.Judge.OwnRules() || d.index%traceSample == 0
	if !sampled && r.info.Watches {
		d.watched = r.Config.Rule
	}
	d.traced = sampled || r.Config.Rule != "" && d.watched == ""
	err := d.judge(ctx, s)
	if err == nil && d.Verdict.Faulty() {
		start := time.Now()
		err = r.triage(s, d.Case, d.index, d.result)
		d.triage = time.Since(start)
	}
	r.guide.learn(d)
	return d.result, err
}

// judge fills in the verdict.
func (d draft) judge(ctx context.Context, s *finding.Session) (err error) {
	if d.Case == nil {
		return nil
	}
	defer d.survivePanic()
	before := statements(s)
	d.Judgement, err = s.Judge.Ask(ctx, judge.Question{Case: d.Case, Trace: d.traced || d.watched != "", Watch: d.watched})
	d.statements = statements(s) - before
	return err
}

func statements(s *finding.Session) int {
	if s.Statements == nil {
		return 0
	}
	return s.Statements()
}
