//go:build cgo

package eval_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/shrink"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the comparison with DuckDB")
	cases = flag.Int("cases", 600, "how many cases to compare with DuckDB")
)

// The ways in which a comparison can end.
const (
	agreed       = "agreed"
	bothFail     = "agreed on an error"
	unlisted     = "not judged: answers not listed"
	eagerError   = "not judged: DuckDB fails on a value that the evaluator skips"
	skippedError = "not judged: DuckDB skips a value that fails"
	otherRows    = "DuckDB gives other rows"
	otherError   = "DuckDB fails"
)

// reference is DuckDB with its optimizer off.
type reference struct {
	t      *testing.T
	engine engine.Engine
}

func newReference(t *testing.T) reference {
	e := duckdb.New()
	t.Cleanup(func() { e.Close() })
	return reference{t, e}
}

func (r reference) run(c *plan.Case) (script string, rows []plan.Row, failure *engine.Error) {
	d := sqltext.DuckDB()
	setup, setupErr := d.Setup(c)
	sql, queryErr := d.Query(c)
	if err := errors.Join(d.Check(c), setupErr, queryErr); err != nil {
		return "", nil, &engine.Error{Message: err.Error()}
	}
	ctx, cancel := context.WithTimeout(r.t.Context(), time.Minute)
	defer cancel()
	script = strings.Join(append(slices.Clip(setup), sql), ";\n")
	resp, err := r.engine.Run(ctx, engine.Request{Setup: setup, SQL: sql, Unoptimized: true})
	if errors.As(err, &failure) {
		return script, nil, failure
	} else if err != nil {
		r.t.Fatal(err)
	}
	return script, resp.Answers[0], nil
}

// compare says how the two compare on a case, with the evidence if they differ.
func (r reference) compare(c *plan.Case) (result, evidence string) {
	answers, err := eval.Enumerate(c.Query, eval.Options{})
	if err != nil {
		return unlisted, ""
	}
	some := func(f func(eval.Outcome) bool) bool { return slices.ContainsFunc(answers.Outcomes, f) }
	script, rows, failure := r.run(c)
	switch {
	case failure == nil && some(func(o eval.Outcome) bool { return o.Matches(rows) }):
		return agreed, ""
	case failure != nil && failure.Kind != engine.Failed:
		return otherError + ": " + string(failure.Kind), script + "\n" + failure.Message
	case failure != nil && some(func(o eval.Outcome) bool { return o.Failure != eval.NoFailure }):
		return bothFail, ""
	case failure != nil && plan.Fallible(c.Query):
		return eagerError, ""
	case failure != nil:
		return otherError, script + "\n" + failure.Message
	case !answers.Complete:
		return unlisted, ""
	case some(func(o eval.Outcome) bool { return o.Failure > eval.MayFail }):
		return skippedError, ""
	}
	return otherRows, fmt.Sprintf("%s\nDuckDB:    %v\nevaluator: %v (one of %d)", script, rows, answers.Outcomes[0].Rows, len(answers.Outcomes))
}

func TestAgreesWithUnoptimizedDuckDB(t *testing.T) {
	g, err := gen.New(gen.Options{Dialect: sqltext.DuckDB(), PerDatabase: 60})
	if err != nil {
		t.Fatal(err)
	}
	r := newReference(t)
	tally := map[string]int{}
	for i := range *cases {
		c := g.Case(*seed, uint64(i))
		result, evidence := r.compare(c)
		if tally[result]++; evidence == "" {
			continue
		}
		small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool { again, _ := r.compare(c); return again == result })
		if _, again := r.compare(small); again != "" {
			evidence = again
		}
		if known := slices.IndexFunc(duckDBFaults, func(f fault) bool { return f.explains(small, evidence) }); known >= 0 {
			tally[result]--
			tally["DuckDB's fault: "+duckDBFaults[known].name]++
			continue
		}
		t.Errorf("seed %d, case %d: %s\n%s", *seed, i, result, evidence)
	}
	t.Log(tally)
	if tally[agreed] < *cases*9/10 {
		t.Errorf("too few cases had rows to compare: %v", tally)
	}
}
