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
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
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

	scanner *scanner
	last    *memory
	// proofs holds, by case, the smaller scripts that have convicted.
	proofs map[[sha256.Size]byte]*proof
}

// trial is the work on one case: that of the question, or a cut of it.
type trial struct {
	*Reference
	*nondeterminism
	outer  *judge.Trial
	c      *plan.Case
	info   engine.Info
	memory *memory
	// subject is the run under test, and reference the one that it is held against.
	subject, reference *judge.Runner
	// quick leaves out the runs that only confirm a fault.
	quick bool
}

// Judge implements [judge.Reference]. A script that the engine rejects is unsupported.
func (r *Reference) Judge(ctx context.Context, outer *judge.Trial) judge.Judgement {
	t, err := r.begin(ctx, outer)
	if _, unreadable := errors.AsType[*sqlread.SyntaxError](err); unreadable {
		return judge.Unjudged(judge.Unsupported, "the SQL cannot be read: %v", err)
	}
	if err != nil {
		outer.Abort(err)
		return judge.Judgement{}
	}
	if outer.Support == nil {
		outer.Support = t.memory.support
	}
	t.subject.Request.Fresh, t.subject.Writes = t.stateful, t.writes || t.stateful
	t.subject.Request.Off = judge.Without(t.subject.Request.Off, outer.Support)
	if t.writes && !t.quick {
		// In another script these statements are the setup, so they get some of its time.
		t.subject.Timeout = max(t.subject.Timeout, minSetupTime)
	}
	t.reference = t.subject.Unoptimized()
	if len(outer.Off) > 0 && t.memory.slowest > 0 && !t.quick {
		// Some sets of switches make a plan far worse than none does.
		t.subject.Timeout = min(t.subject.Timeout, t.subject.Timeout/5+10*t.memory.slowest)
	}
	j := t.verdict(ctx)
	j.Support = outer.Support
	return j
}

// begin reads the question's case.
func (r *Reference) begin(ctx context.Context, outer *judge.Trial) (t *trial, err error) {
	t = &trial{Reference: r, outer: outer, c: outer.Case, subject: outer.Subject, quick: outer.Effort == judge.Quick}
	t.info = t.subject.Info()
	if r.scanner == nil {
		r.scanner = newScanner(&outline.Reader{Front: r.Front, Dialect: t.info.Dialect})
		r.proofs = map[[sha256.Size]byte]*proof{}
	}
	if r.last == nil || !r.last.isOf(t.c) {
		r.last = newMemory(t.c)
	}
	t.memory = r.last
	t.nondeterminism, err = r.scanner.scan(ctx, t.c, outer.KeepsInsertionOrder())
	return t, err
}

// readingOf returns what is known of how an engine reads SQL, which may be nothing.
func readingOf(dialect string) *profile.Reading {
	if p := engines.Named(dialect); p != nil {
		return &p.Reading
	}
	return &profile.Reading{}
}

// crashRuns is how often a script that draws is run, to see a crash again.
const crashRuns = 16

func (t *trial) verdict(ctx context.Context) judge.Judgement {
	if failure := t.build(ctx); failure != nil {
		return judge.SetupFailed(failure)
	}
	start := time.Now()
	got, failure := t.subject.Once(ctx)
	// Each run of a script that writes builds its database anew, which is too dear for a step of a shrink.
	redraws := t.volatile != "" && (!t.quick || !t.subject.Writes)
	if failure == nil && (t.outer.Sought == judge.Crash || t.outer.Repeated) && redraws {
		_, failure = t.subject.Repeat(ctx, crashRuns)
	}
	if failure != nil {
		return t.outer.Failed(ctx, failure, t.reference, t.errorRules())
	}
	if !t.outer.Wants(judge.WrongResult) {
		return inconclusive("the optimized run gives rows")
	}
	if j := t.bySpelledOut(ctx); j.Verdict != "" {
		return j
	}
	want, note, failure := t.referenceRows(ctx, got)
	t.memory.slowest = max(t.memory.slowest, time.Since(start))
	j := inconclusive("%s", note)
	if failure == nil {
		j = t.decide(ctx, got, want)
		j.Reason = joinReasons(j.Reason, note)
	}
	if !j.Verdict.Faulty() {
		second := t.secondOpinion(ctx, got)
		if second.Verdict.Faulty() || failure != nil && second.Verdict.Judged() {
			j = second
		}
	}
	if j.Actual == nil {
		j.Actual = got
	}
	return j
}

// decide compares two answers, and looks for evidence either way if that leaves a doubt.
func (t *trial) decide(ctx context.Context, got, want []plan.Row) judge.Judgement {
	j := t.compare(ctx, got, want)
	// With random answers, compare lets a difference in order pass.
	untested := t.volatile != "" && !t.same(got, want)
	if j.Verdict.Faulty() || j.Verdict == judge.OK && !untested {
		return j
	}
	if t.outer.Sought == "" && t.volatile == "" {
		if how := t.reproduce(ctx, got); how != "" {
			j = t.passed(got, want)
			j.Open, j.Reason = true, t.reference.Name+" gives the same answer "+how
			return j
		}
	}
	if p := t.prove(ctx, got, want); p != nil {
		return t.convictBy(p, got, want)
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

// errorRules tells the errors that a query must not raise. SQL lets an engine compute an expression
// ahead of a filter, which excuses most; but not in a query in which nothing keeps a row from it.
func (t *trial) errorRules() judge.ErrorRules {
	guarded := t.has("WHERE", "JOIN", "HAVING", "QUALIFY", "LIMIT", "OFFSET", "FETCH",
		"AND", "OR", "IN", "EXISTS", "EXCEPT", "INTERSECT", "OVER", "MERGE")
	rules := judge.ErrorRules{Unguarded: !guarded && len(t.choices) == 0 && len(t.sums) == 0, Draws: t.volatile != ""}
	if t.volatile != "" || t.untestable != "" {
		rules.Excuse = "the query need not meet the same values twice"
	}
	return rules
}

func inconclusive(format string, args ...any) judge.Judgement {
	return judge.Unjudged(judge.Inconclusive, format, args...)
}

func joinReasons(first, second string) string { return strings.Trim(first+"; "+second, "; ") }

func withSQL(c *plan.Case, sql string) *plan.Case {
	return &plan.Case{Setup: c.Setup, SQL: sql, Dir: c.Dir}
}
