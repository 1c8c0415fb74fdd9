//go:build cgo

package eval_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

func callsIn(c *plan.Case) (calls []plan.Agg) {
	plan.Walk(c.Query, func(n plan.Node) {
		switch n := n.(type) {
		case *plan.Aggregate:
			calls = append(calls, n.Aggs...)
		case *plan.Window:
			calls = append(calls, n.Aggs...)
		}
	})
	return calls
}

// callTable has a key, and a column of each type that a function may want.
func callTable(values bool) *plan.Table {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{
		{Name: "k", Type: plan.Integer}, {Name: "n", Type: plan.Integer},
		{Name: "b", Type: plan.Boolean}, {Name: "s", Type: plan.Varchar},
	}}
	for k, n := range []int64{7, 2, 9} {
		row := plan.Row{plan.Int(int64(k)), {}, {}, {}}
		if values {
			row[1], row[2], row[3] = plan.Int(n), plan.Bool(n > 5), plan.Text(string(rune('a'+n)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// callOf calls f with the first arguments that it takes, over a window or a group, in the key's order or in none.
func callOf(t *testing.T, f plan.AggFunc, table *plan.Table, window, ordered bool) *plan.Case {
	var ids plan.IDs
	in := ids.Scan(table)
	n, b, s := plan.Ref(in.Cols[1]), plan.Ref(in.Cols[2]), plan.Ref(in.Cols[3])
	two, comma := plan.Lit(plan.Int(2), plan.BigInt), plan.Lit(plan.Text(","), plan.Varchar)
	for _, args := range [][]*plan.Expr{{n}, {b}, {s}, {n, two}, {s, comma}, {two}, nil} {
		typ, err := f.Type(args...)
		if err != nil {
			continue
		}
		call := plan.Agg{Col: ids.Column("v", typ), Func: f, Args: args}
		if ordered {
			call.Order = []plan.SortKey{{Expr: plan.Ref(in.Cols[0])}}
		}
		c := &plan.Case{Tables: []*plan.Table{table}, Query: &plan.Aggregate{Input: in, Aggs: []plan.Agg{call}}}
		if window {
			c.Query = &plan.Window{Input: in, Aggs: []plan.Agg{call}}
		}
		return c
	}
	t.Fatal("the function takes none of the arguments that this test has")
	return nil
}

func TestEachAggregateIsKnownEverywhere(t *testing.T) {
	p, written := newParts(t), map[plan.AggFunc]bool{}
	generateUntil(t, func(c *plan.Case) bool {
		for _, call := range callsIn(c) {
			written[call.Func] = true
		}
		return len(written) == len(plan.Aggregates())
	})
	for _, row := range plan.Aggregates() {
		f := row.Func
		t.Run(string(f), func(t *testing.T) {
			if !written[f] {
				t.Error("the generator writes no such call")
			}
			c := callOf(t, f, callTable(true), true, true)
			t.Run("window", func(t *testing.T) { p.drive(t, c) })
			if !f.WindowOnly() {
				t.Run("group", func(t *testing.T) { p.drive(t, callOf(t, f, callTable(true), false, row.Ordered)) })
			}
			t.Run("shrinker", func(t *testing.T) { shrinksCall(t, c) })
			t.Run("properties", func(t *testing.T) { hasProperties(t, row) })
		})
	}
}

// Any call must shrink to one of the two that have no argument.
func shrinksCall(t *testing.T, c *plan.Case) {
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool { return len(callsIn(c)) > 0 })
	if call := callsIn(small)[0]; call.Func != plan.Count && call.Func != plan.RowNumber || len(call.Args) > 0 {
		t.Errorf("shrunk to\n%s", plan.Format(small.Query))
	}
}

// hasProperties checks what rules and the judge take on trust from the row.
func hasProperties(t *testing.T, row *plan.AggInfo) {
	onNulls := answer(t, callOf(t, row.Func, callTable(false), true, true).Query)
	null := slices.ContainsFunc(onNulls, func(r plan.Row) bool { return r[len(r)-1].IsNull() })
	if null == row.NeverNull {
		t.Errorf("NeverNull is %v, but NULLs give %v", row.NeverNull, onNulls)
	}
	// Turning the input over shows a dependence on order, whatever the row says.
	table, reversed := callTable(true), callTable(true)
	slices.Reverse(reversed.Rows)
	forward := eval.Outcome{Rows: answer(t, callOf(t, row.Func, table, true, false).Query)}
	backward := answer(t, callOf(t, row.Func, reversed, true, false).Query)
	if !forward.Matches(backward) && !row.Positional() {
		t.Errorf("the row says that order cannot show, but it gives %v or %v", forward.Rows, backward)
	}
}
