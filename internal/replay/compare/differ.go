package compare

import (
	"cmp"
	"context"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
)

// difference is where two builds part.
type difference struct {
	statement int
	// doubt, if set, says why neither need be wrong.
	doubt string
}

// differ returns the first sure difference of two builds, or else the first doubtful one, or nil.
func (c *Comparison) differ(ctx context.Context, a, b *Build) (first *difference, err error) {
	shared := min(len(a.Outcomes), len(b.Outcomes))
	for i := range shared {
		same, doubt, err := c.sameOn(ctx, a, b, i)
		switch {
		case err != nil:
			return nil, err
		case !same && doubt == "":
			return &difference{statement: i}, nil
		case !same && first == nil:
			first = &difference{i, doubt}
		}
	}
	if first == nil && len(a.Outcomes) != len(b.Outcomes) {
		first = &difference{shared - 1, "are to different statements, as the two dialects split the file differently"}
	}
	return first, nil
}

// sameOn compares two builds on one statement.
func (c *Comparison) sameOn(ctx context.Context, a, b *Build, i int) (same bool, doubt string, err error) {
	x, y := a.Outcomes[i], b.Outcomes[i]
	if x.Failure != nil || y.Failure != nil {
		if (x.unseen() || y.unseen()) && !a.Convicted && !b.Convicted {
			doubt = "may be equal: one took too long, or is too large"
		}
		return sameFailure(x.Failure, y.Failure), doubt, nil
	}
	rounding := rows.Tolerance{Floats: true}
	sameBag := rounding.SameBag(x.Rows, y.Rows)
	if sameBag && (!x.Ordered || rounding.SameList(x.Rows, y.Rows)) {
		return true, "", nil
	}
	j, err := c.holdAgainst(ctx, a, b, x)
	switch {
	case err != nil:
		return false, "", err
	case sameBag && j.Verdict == judge.OK:
		return true, "", nil // only rows that tie have changed places
	case j.Verdict.Faulty() || a.Convicted || b.Convicted:
		return false, "", nil
	}
	reason := cmp.Or(strings.TrimPrefix(j.Reason, "the runs differ, but "), "the query has several right answers")
	return false, "may both be right: " + strings.ReplaceAll(reason, "the unoptimized run", b.Name), nil
}

// holdAgainst asks the judge whether a query can have the answers of both builds.
func (c *Comparison) holdAgainst(ctx context.Context, a, b *Build, o Outcome) (judge.Judgement, error) {
	if o.Case.Query != nil || a.session.Engine == nil || b.session.Engine == nil {
		// Each answer has been held against the list of the plan's legal ones.
		if a.Verdict == judge.OK && b.Verdict == judge.OK {
			return judge.Judgement{Verdict: judge.OK}, nil
		}
		if a.Verdict.Faulty() || b.Verdict.Faulty() {
			return judge.Judgement{Verdict: judge.WrongResult}, nil
		}
		return judge.Unjudged(judge.Inconclusive, "not all of the right answers can be listed"), nil
	}
	both, err := judge.Engine(ctx, pair{a.session.Engine, b.session.Engine}, judge.EngineOptions{
		Timeout: max(a.spec.QueryTime(), b.spec.QueryTime()),
		Slow:    a.spec.Slow() || b.spec.Slow(),
		Probed:  &judge.Probed{Dialect: a.session.Judge.Target.Dialect()},
		Text:    c.replayer.TextReference(),
	})
	if err != nil {
		return judge.Judgement{}, err
	}
	return (&judge.Judge{Target: both}).Ask(ctx, judge.Question{Case: o.Case, Effort: judge.Thorough})
}

// pair is an engine whose unoptimized runs are the ordinary runs of another. The judge of
// scripts, which knows the choices that a query leaves, can thus compare two builds.
type pair struct {
	engine.Engine
	reference engine.Engine
}

func (p pair) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	if !req.Unoptimized {
		return p.Engine.Run(ctx, req)
	}
	req.Unoptimized, req.Off = false, nil
	return p.reference.Run(ctx, req)
}
