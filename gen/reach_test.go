package gen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/nesting"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// withoutEach returns the query once for each conjunct of its filters and joins, without that conjunct.
func withoutEach(query plan.Node) (all []plan.Node) {
	for skip := 0; ; skip++ {
		left := skip
		drop := func(cond *plan.Expr) *plan.Expr {
			terms := plan.Conjuncts(cond)
			at := left
			if left -= len(terms); at < 0 || at >= len(terms) {
				return cond
			}
			return plan.And(slices.Delete(terms, at, at+1)...)
		}
		fewer := plan.Transform(query, func(n plan.Node) plan.Node {
			switch n.(type) {
			case *plan.Filter, *plan.Join:
				return plan.Map(n, plan.Mapper{Expr: drop})
			}
			return n
		})
		if left >= 0 {
			return all
		}
		all = append(all, fewer)
	}
}

func TestMostConjunctsChangeTheAnswer(t *testing.T) {
	telling, all := 0, 0
	for _, c := range cases(t, gen.Options{Dialect: sqltext.DuckDB()}, 2000) {
		// A recursion's bound always tells, and a draw makes two runs differ anyway.
		if has("recursive_cte")(c) || has("volatile")(c) || has("large")(c) {
			continue
		}
		answer, err := eval.Run(c.Query, eval.Options{})
		if err != nil {
			continue
		}
		for _, fewer := range withoutEach(c.Query) {
			other, err := eval.Run(fewer, eval.Options{})
			if all++; err == nil && !answer.Matches(other.Rows) {
				telling++
			}
		}
	}
	t.Logf("%d of %d conjuncts change the answer: %.1f%%", telling, all, 100*float64(telling)/float64(all))
	if 100*telling < 60*all {
		t.Error("want 60%")
	}
}

func TestMostPairsAreNested(t *testing.T) {
	var seen nesting.Record
	for _, c := range cases(t, gen.Options{Dialect: sqltext.DuckDB()}, 6000) {
		seen.Add(c.Query)
	}
	for _, test := range []struct {
		name string
		nesting.Coverage
		least float64
	}{{"functions", seen.Functions.Coverage(), 76}, {"operators", seen.Operators.Coverage(), 86}} {
		share := 100 * float64(test.Nested) / float64(test.Possible)
		t.Logf("%s: %.1f%% of %d pairs", test.name, share, test.Possible)
		if share < test.least {
			t.Errorf("%s: want %.0f%%, and these are missing: %s", test.name, test.least, strings.Join(test.Missing, " "))
		}
	}
}
