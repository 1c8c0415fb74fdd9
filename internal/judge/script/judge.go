// Package script judges SQL text that has no plan. It holds the optimized answer
// against a reference run, and convicts only if the query cannot have both.
package script

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// The setup may take as long as so many queries, and no less than a fixed time.
const (
	setupTimeouts = 24
	minSetupTime  = 10 * time.Second
)

// Judge judges scripts on one engine. One goroutine uses it at a time.
type Judge struct {
	Engine engine.Engine
	// Second is the embedded DuckDB, or nil if Engine is.
	Second engine.Engine
	Front  *sqlread.Front
	// Timeout bounds one query.
	Timeout time.Duration
	// Seeks, if set, is the one verdict that a shrinker wants. Runs that only confirm
	// it or tell others apart are left out, so its result must be judged in full.
	Seeks oracle.Verdict
	// Crutches, if set, stand for [Judge.CrutchesOf] every case.
	Crutches []string

	reader *outline.Reader
	last   memory
}

// memory is what is known of the last case, which blame has judged again and again.
type memory struct {
	c *plan.Case
	// crutches is set if its unoptimized run times out.
	crutches []string
	// repeats is set once its reference has answered alike thrice.
	repeats bool
	// answers holds the references' answers to its query and to variants of that.
	answers map[[sha256.Size]byte][]plan.Row
	// slowest is the longest time that an answer to its query has taken.
	slowest time.Duration
}

func (m *memory) isOf(c *plan.Case) bool {
	return m.c != nil && m.c.SQL == c.SQL && m.c.Dir == c.Dir && slices.Equal(m.c.Setup, c.Setup) && maps.Equal(m.c.Settings, c.Settings)
}

// trial is the work on one case.
type trial struct {
	*Judge
	c    *plan.Case
	info engine.Info
	*doubts
	// subject is the run under test.
	subject, reference runner
	// err is a broken set-up or an ended context. Once it is set, every run fails.
	err error
}

// Judge returns the verdict on c's text with the named switches off. It suits
// [oracle.EngineOptions.Script]. A script that the engine rejects is unsupported.
func (j *Judge) Judge(ctx context.Context, c *plan.Case, off []string) (oracle.Judgement, error) {
	if c.SQL == "" {
		return oracle.Judgement{Verdict: oracle.Unsupported, Reason: "the case has neither a plan nor SQL"}, nil
	}
	info, err := j.Engine.Describe(ctx)
	if err != nil {
		return oracle.Judgement{}, err
	}
	if j.reader == nil {
		j.reader = &outline.Reader{Front: j.Front, Dialect: info.Dialect}
	}
	if !j.last.isOf(c) {
		j.last = memory{c: c, answers: map[[sha256.Size]byte][]plan.Row{}}
	}
	t := &trial{Judge: j, c: c, info: info}
	if t.doubts, err = findDoubts(ctx, j.reader, c); err != nil {
		if _, unreadable := errors.AsType[*sqlread.SyntaxError](err); unreadable {
			return oracle.Judgement{Verdict: oracle.Unsupported, Reason: "the SQL cannot be read: " + err.Error()}, nil
		}
		return oracle.Judgement{}, err
	}
	off = without(off, j.CrutchesOf(c))
	t.subject = t.runner(j.Engine, "the optimized run", engine.Request{Off: off, Settings: c.Settings})
	if len(off) > 0 && j.last.slowest > 0 && !j.hasty() {
		// Some sets of switches make a plan far worse than none does.
		t.subject.timeout = min(j.Timeout, j.Timeout/5+10*j.last.slowest)
	}
	verdict := t.verdict(ctx)
	return verdict, t.err
}

func (t *trial) verdict(ctx context.Context) oracle.Judgement {
	if failure := t.build(ctx); failure != nil {
		return badSetup(failure)
	}
	start := time.Now()
	got, failure := t.subject.once(ctx, t.c)
	if failure != nil {
		return t.failed(ctx, failure)
	}
	if t.hasty() && t.Seeks != oracle.WrongResult {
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
		if second, ok := t.secondOpinion(ctx, got); ok && (second.Verdict.Faulty() || failure != nil && second.Verdict.Judged()) {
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
	r := t.runner(t.Engine, "the setup", engine.Request{})
	r.timeout = max(r.timeout*setupTimeouts, minSetupTime)
	_, failure := r.once(ctx, withSQL(t.c, "SELECT 1"))
	return failure
}

func (j *Judge) hasty() bool { return j.Seeks != "" }

func badSetup(failure *engine.Error) oracle.Judgement {
	switch failure.Kind {
	case engine.Crashed:
		return oracle.Judgement{Verdict: oracle.Crash, Reason: "the engine crashed in the setup", Error: failure.Message}
	case engine.Timeout:
		return inconclusive("the setup timed out")
	}
	return oracle.Judgement{Verdict: oracle.Unsupported, Reason: "setup: " + errtext.Line(failure.Message)}
}

// failed judges an optimized run that gave no rows.
func (t *trial) failed(ctx context.Context, failure *engine.Error) oracle.Judgement {
	message := errtext.Line(failure.Message)
	switch failure.Kind {
	case engine.BadSetup:
		return badSetup(failure)
	case engine.TooLarge:
		return inconclusive("%s", message)
	}
	sought := map[engine.ErrorKind]oracle.Verdict{engine.Crashed: oracle.Crash, engine.Timeout: oracle.Hang}[failure.Kind]
	if t.hasty() && t.Seeks != cmp.Or(sought, oracle.NewError) || sought == oracle.Hang && t.subject.timeout < t.Timeout {
		return inconclusive("%s", message)
	}
	start := time.Now()
	want, other := t.unoptimized().once(ctx, t.c)
	j := oracle.Judgement{Expected: want, Error: failure.Message}
	switch {
	case failure.Kind == engine.Crashed:
		j.Verdict, j.Reason = oracle.Crash, "the engine crashed"
	case failure.Kind == engine.Timeout && (other != nil || time.Since(start) > t.Timeout/10):
		return inconclusive("timed out, and the unoptimized run is not quick either")
	case failure.Kind == engine.Timeout:
		j.Verdict, j.Reason, j.Error = oracle.Hang, "the query does not end, and the unoptimized one is quick", "timed out"
	case other != nil && failure.Kind == engine.Rejected:
		return oracle.Judgement{Verdict: oracle.Unsupported, Reason: message}
	case other != nil:
		return inconclusive("both runs fail: %s", message)
	case failure.Kind == engine.Failed && (t.varies != "" || t.opaque != ""):
		return inconclusive("only the optimized run fails, in a query that need not meet the same values twice: %s", message)
	default:
		j.Verdict, j.Reason = oracle.NewError, "only the optimized run fails"
	}
	if !t.hasty() {
		if _, again := t.subject.once(ctx, t.c); again == nil || again.Kind != failure.Kind {
			return inconclusive("the query failed once, and not on retry: %s", message)
		}
	}
	return j
}

func inconclusive(format string, args ...any) oracle.Judgement {
	return oracle.Judgement{Verdict: oracle.Inconclusive, Reason: fmt.Sprintf(format, args...)}
}

func withSQL(c *plan.Case, sql string) *plan.Case {
	return &plan.Case{Setup: c.Setup, SQL: sql, Dir: c.Dir}
}

// Unguarded reports whether nothing in a script's query keeps a row from an
// expression. SQL lets an engine compute an expression ahead of a filter, which
// excuses most new errors; in such a query, nothing does.
func Unguarded(ctx context.Context, r *outline.Reader, c *plan.Case) (bool, error) {
	d, err := findDoubts(ctx, r, c)
	if err != nil {
		return false, err
	}
	return !d.has("WHERE", "JOIN", "HAVING", "QUALIFY", "LIMIT", "OFFSET", "FETCH", "AND", "OR", "IN", "EXISTS", "EXCEPT", "INTERSECT", "OVER") &&
		len(d.sites) == 0, nil
}
