package eval_test

import (
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

func covers(a, b *eval.Answers) bool {
	return !slices.ContainsFunc(b.Outcomes, func(o eval.Outcome) bool {
		return !slices.ContainsFunc(a.Outcomes, func(other eval.Outcome) bool {
			return o.Failure > eval.MayFail && other.Failure == o.Failure || o.Failure <= eval.MayFail && other.Matches(o.Rows)
		})
	})
}

// A decision that the evaluator took without asking would show as an answer
// that depends on the order in which rows are stored.
func TestAnswersDoNotDependOnTheOrderOfRows(t *testing.T) {
	g, err := gen.New(gen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	open := 0
	for i := range uint64(5000) {
		c := g.Case(3, i)
		var tables []*plan.Table
		for _, table := range c.Tables {
			reversed := *table
			reversed.Rows = slices.Clone(table.Rows)
			slices.Reverse(reversed.Rows)
			tables = append(tables, &reversed)
		}
		a, errA := eval.Enumerate(c.Query, eval.Options{})
		b, errB := eval.Enumerate(c.WithTables(tables...).Query, eval.Options{})
		if errA != nil || errB != nil || !a.Complete || !b.Complete {
			continue
		}
		if !covers(a, b) || !covers(b, a) {
			t.Errorf("case %d: %+v, but reversed %+v\n%s", i, a.Outcomes, b.Outcomes, plan.Format(c.Query))
		}
		if len(a.Outcomes) > 1 {
			open++
			if plan.Deterministic(c.Query) {
				t.Errorf("case %d is said to be deterministic, but has %d answers\n%s", i, len(a.Outcomes), plan.Format(c.Query))
			}
		}
		total := 0.0
		for _, o := range a.Outcomes {
			total += o.Probability
		}
		if a.DrawsOnly && math.Abs(total-1) > 1e-9 {
			t.Errorf("case %d: the probabilities add up to %v", i, total)
		}
	}
	if open < 250 {
		t.Errorf("only %d cases had several answers", open)
	}
}

func TestMatches(t *testing.T) {
	one, two, three := plan.Row{plan.Int(1)}, plan.Row{plan.Int(2)}, plan.Row{plan.Int(3)}
	bag := eval.Outcome{Rows: []plan.Row{one, two, two}}
	ordered := eval.Outcome{Rows: []plan.Row{one, two, three}, Runs: []int{2, 1}}
	for i, test := range []struct {
		outcome eval.Outcome
		rows    []plan.Row
		want    bool
	}{
		{bag, []plan.Row{two, one, two}, true},
		{bag, []plan.Row{one, one, two}, false},
		{bag, []plan.Row{one, two}, false},
		{ordered, []plan.Row{two, one, three}, true},
		{ordered, []plan.Row{one, three, two}, false},
		{eval.Outcome{Failure: eval.MayFail}, nil, true},
		{eval.Outcome{Failure: eval.MustFail}, nil, false},
	} {
		if got := test.outcome.Matches(test.rows); got != test.want {
			t.Errorf("test %d: got %v", i, got)
		}
	}
}
