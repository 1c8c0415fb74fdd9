// Package script is the reference for SQL text that has no plan. It holds the optimized answer
// against the engine's unoptimized runs, and convicts only if the query cannot have both.
package script

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/plan"
)

// The setup may take as long as so many queries, and no less than a fixed time.
const (
	setupTimeouts = 24
	minSetupTime  = 10 * time.Second
)

// Reference is the [judge.Reference] for scripts on one engine. One goroutine uses it at a time.
type Reference struct {
	Front *sqlread.Front

	reader *outline.Reader
	last   memory
}

// trial is the work on one case.
type trial struct {
	*judge.Trial
	*Reference
	*doubts
	c    *plan.Case
	info engine.Info
	// reference is the run that the subject is held against.
	reference *judge.Runner
}

// Judge implements [judge.Reference]. A script that the engine rejects is unsupported.
func (r *Reference) Judge(ctx context.Context, outer *judge.Trial) judge.Judgement {
	t := &trial{Trial: outer, Reference: r, c: outer.Case, info: outer.Subject.Info()}
	if r.reader == nil {
		r.reader = &outline.Reader{Front: r.Front, Dialect: t.info.Dialect}
	}
	if !r.last.isOf(t.c) {
		r.last = memory{c: t.c, answers: map[[sha256.Size]byte][]plan.Row{}}
	}
	if statements := statementsOf(t.c.SQL, t.info.Dialect); statements != nil {
		return t.judgeChange(ctx, statements)
	}
	var err error
	t.doubts, err = findDoubts(ctx, r.reader, t.c)
	if _, unreadable := errors.AsType[*sqlread.SyntaxError](err); unreadable {
		return judge.Unjudged(judge.Unsupported, "the SQL cannot be read: %v", err)
	} else if err != nil {
		t.Abort(err)
		return judge.Judgement{}
	}
	if t.Support == nil {
		t.Support = r.last.support
	}
	// Each run sees the database as the setup left it: one that a query can change is built anew.
	t.Subject.Request.Fresh = t.stateful
	t.Subject.Request.Off = judge.Without(t.Subject.Request.Off, t.Support)
	t.reference = t.Subject.Unoptimized()
	if len(t.Off) > 0 && r.last.slowest > 0 && !t.quick() {
		// Some sets of switches make a plan far worse than none does.
		t.Subject.Timeout = min(t.Subject.Timeout, t.Subject.Timeout/5+10*r.last.slowest)
	}
	j := t.verdict(ctx)
	j.Support = t.Support
	return j
}

func (t *trial) verdict(ctx context.Context) judge.Judgement {
	if failure := t.build(ctx); failure != nil {
		return judge.SetupFailed(failure)
	}
	start := time.Now()
	got, failure := t.Subject.Once(ctx)
	if failure != nil {
		return t.Failed(ctx, failure, t.reference, t.errorRules())
	}
	if !t.Wants(judge.WrongResult) {
		return inconclusive("the optimized run gives rows")
	}
	want, note, failure := t.referenceRows(ctx, got)
	t.last.slowest = max(t.last.slowest, time.Since(start))
	j := inconclusive("%s", note)
	if failure == nil {
		j = t.compare(ctx, got, want)
		j.Reason = strings.Trim(j.Reason+"; "+note, "; ")
	}
	if !j.Verdict.Faulty() {
		second, ok := t.secondOpinion(ctx, got)
		if ok && (second.Verdict.Faulty() || failure != nil && second.Verdict.Judged()) {
			j = second
		}
	}
	if j.Actual == nil {
		j.Actual = got
	}
	return j
}

// build runs the setup alone, so that its time does not count against the query.
// That is no use for a query that has the database built anew.
func (t *trial) build(ctx context.Context) *engine.Error {
	if len(t.c.Setup) == 0 || t.stateful || len(scratch.SourceOf(t.c.Dir, nil, t.c.SQL).Files) > 0 {
		return nil
	}
	r := t.reference.With("the setup", func(req *engine.Request) {
		*req = engine.Request{Setup: t.c.Setup, SQL: "SELECT 1", Dir: t.c.Dir}
	})
	r.Timeout = max(r.Timeout*setupTimeouts, minSetupTime)
	_, failure := r.Once(ctx)
	return failure
}

// quick reports whether to leave out the runs that only confirm a fault.
func (t *trial) quick() bool { return t.Effort == judge.Quick }

// errorRules tells the errors that a query must not raise. SQL lets an engine compute an expression
// ahead of a filter, which excuses most; but not in a query in which nothing keeps a row from it.
func (t *trial) errorRules() judge.ErrorRules {
	guarded := t.has("WHERE", "JOIN", "HAVING", "QUALIFY", "LIMIT", "OFFSET", "FETCH",
		"AND", "OR", "IN", "EXISTS", "EXCEPT", "INTERSECT", "OVER")
	rules := judge.ErrorRules{Unguarded: !guarded && len(t.sites) == 0}
	if t.varies != "" || t.opaque != "" {
		rules.Excuse = "the query need not meet the same values twice"
	}
	return rules
}

func inconclusive(format string, args ...any) judge.Judgement {
	return judge.Unjudged(judge.Inconclusive, format, args...)
}

func withSQL(c *plan.Case, sql string) *plan.Case {
	return &plan.Case{Setup: c.Setup, SQL: sql, Dir: c.Dir}
}
