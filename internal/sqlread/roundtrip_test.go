package sqlread_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestPrintedCasesBindToTheSameAnswers(t *testing.T) {
	f, dialect := newFront(t), sqltext.DuckDB()
	g, err := gen.New(gen.Options{Dialect: dialect, PerDatabase: 15, Without: []plan.Feature{"large"}})
	if err != nil {
		t.Fatal(err)
	}
	var compared uint64
	refused := map[string]int{}
	for i := range *cases {
		c := neverReopened(g.Case(*seed, i))
		setup, setupErr := dialect.Setup(c)
		sql, queryErr := dialect.Query(c)
		if err := errors.Join(setupErr, queryErr); err != nil {
			t.Fatalf("case %d: %v", i, err)
		}
		script := strings.Join(append(setup, sql), ";\n")
		bound, err := f.Bind(t.Context(), &plan.Case{Setup: setup, SQL: sql}, "duckdb")
		if u := (*sqlread.Unsupported)(nil); errors.As(err, &u) {
			refused[u.Construct]++
			t.Logf("case %d: %v", i, err)
			continue
		} else if err != nil {
			t.Errorf("case %d: %v\n%s", i, err, script)
			continue
		}
		want, got := decided(c.Query), decided(bound.Query)
		if want == nil || got == nil {
			continue
		}
		// The ORDER BY that DISTINCT ON needs also sorts the text's answer, but not the plan's.
		if sort, _ := plan.OrderOf(bound.Query); sort != nil && !ordered(c.Query) {
			if _, ok := plan.Inputs(sort)[0].(*plan.DistinctOn); ok {
				got.DrawsOnly = false
				for j := range got.Outcomes {
					got.Outcomes[j].Runs = nil
				}
			}
		}
		if compared++; !sameAnswers(want, got) {
			t.Errorf("case %d:\n%s\ngives %q from\n%s\nwant %q from\n%s", i, script, shown(got), plan.Format(bound.Query), shown(want), plan.Format(c.Query))
		}
	}
	t.Logf("compared %d of %d cases; refused %v", compared, *cases, refused)
	if compared*100 < *cases*90 {
		t.Error("too few cases were compared")
	}
}

// neverReopened keeps the tables out of files of their own. A view of the same name stands for
// such a table, and the binder refuses a name that two schemas have.
func neverReopened(c *plan.Case) *plan.Case {
	var tables []*plan.Table
	for _, old := range c.Tables {
		t := *old
		t.Past = slices.DeleteFunc(slices.Clone(t.Past), func(e plan.Event) bool { return e.Kind == plan.Reopened })
		tables = append(tables, &t)
	}
	return c.WithTables(tables...)
}

func ordered(root plan.Node) bool {
	sort, _ := plan.OrderOf(root)
	return sort != nil
}

// decided returns all the legal answers, or nil if they are not known.
func decided(root plan.Node) *eval.Answers {
	a, err := eval.Enumerate(root, eval.Options{})
	if err != nil || !a.Complete || slices.ContainsFunc(a.Outcomes, func(o eval.Outcome) bool { return o.Failure == eval.Fails }) {
		return nil
	}
	return a
}

func sameAnswers(a, b *eval.Answers) bool {
	covers := func(a, b *eval.Answers) bool {
		return !slices.ContainsFunc(b.Outcomes, func(o eval.Outcome) bool {
			return !slices.ContainsFunc(a.Outcomes, func(p eval.Outcome) bool {
				if a.DrawsOnly && b.DrawsOnly && max(o.Probability-p.Probability, p.Probability-o.Probability) > 1e-9 {
					return false
				}
				return o.Failure == eval.MustFail && p.Failure == eval.MustFail || o.Failure < eval.Fails && p.Matches(o.Rows)
			})
		})
	}
	return covers(a, b) && covers(b, a)
}
