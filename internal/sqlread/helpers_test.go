package sqlread_test

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

var (
	cases = flag.Uint64("cases", 200, "how many cases each property test tries")
	seed  = flag.Uint64("seed", 1, "the seed of those cases")
)

// workerVariable makes the test binary serve the embedded DuckDB.
const workerVariable = "SQLFRONT_TEST_WORKER"

func TestMain(m *testing.M) {
	if os.Getenv(workerVariable) == "" {
		m.Run()
		return
	}
	e := duckdb.New()
	defer e.Close()
	if err := engine.Serve(context.Background(), e, os.Stdin, os.Stdout); err != nil {
		log.Print(err)
	}
}

func newFront(t testing.TB) *sqlread.Front {
	t.Helper()
	f, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

func newDuckDB(t testing.TB) engine.Engine {
	e := duckdb.New()
	t.Cleanup(func() { e.Close() })
	return e
}

func read(t testing.TB, f *sqlread.Front, script, dialect string) *plan.Case {
	t.Helper()
	c, err := f.Read(t.Context(), "case.sql", script, dialect)
	if err != nil {
		t.Fatalf("%v in\n%s", err, script)
	}
	return c
}

func mustBind(t testing.TB, f *sqlread.Front, script string) *plan.Case {
	t.Helper()
	c, err := f.Bind(t.Context(), read(t, f, script, "duckdb"), "duckdb")
	if err != nil {
		t.Fatalf("%v in\n%s", err, script)
	}
	return c
}

func legalAnswers(t testing.TB, root plan.Node) *eval.Answers {
	t.Helper()
	answers, err := eval.Enumerate(root, eval.Options{})
	if err != nil || !answers.Complete {
		t.Fatalf("the evaluator has no full list of answers (%v) for\n%s", err, plan.Format(root))
	}
	return answers
}

func allows(answers *eval.Answers, rows []plan.Row) bool {
	return slices.ContainsFunc(answers.Outcomes, func(o eval.Outcome) bool { return o.Matches(rows) })
}
