package eval_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// The binder reads neither IGNORE NULLS nor an interval, so each call is changed once it is bound.
func TestFormsOfAWindowCall(t *testing.T) {
	bind := binder(t)
	ignoring := func(a *plan.Agg) { a.IgnoreNulls = true }
	lastDay := func(a *plan.Agg) { a.Frame = &plan.Frame{Unit: plan.Range, Start: -1} }
	const moments = " FROM (VALUES (1, TIMESTAMP '2020-02-28 10:00:00'), (2, '2020-02-29 10:00:00'), (3, '2020-03-01 10:00:01')) m(k, x)"
	for _, test := range []struct {
		sql    string
		change func(*plan.Agg)
		want   string
	}{
		{"SELECT v, lag(nullif(v, 20), 1, 0) OVER (ORDER BY v) FROM t", ignoring, "[10 0][20 10][30 10]"},
		{"SELECT v, lead(nullif(v, 20)) OVER (ORDER BY v) FROM t", ignoring, "[10 30][20 30][30 NULL]"},
		{"SELECT first_value(nullif(v, 10)) OVER () FROM t", ignoring, "[20][20][20] | [30][30][30]"},
		{"SELECT k, count(*) OVER (ORDER BY x)" + moments, lastDay, "[1 1][2 2][3 1]"},
		{"SELECT k, count(*) OVER (ORDER BY x::DATE DESC)" + moments, lastDay, "[1 2][2 2][3 1]"},
	} {
		query := plan.Transform(bind(test.sql), func(n plan.Node) plan.Node {
			w, ok := n.(*plan.Window)
			if !ok {
				return n
			}
			call := w.Aggs[0]
			test.change(&call)
			return &plan.Window{Input: w.Input, Aggs: []plan.Agg{call}}
		})
		a, err := eval.Enumerate(query, eval.Options{})
		if err != nil {
			t.Errorf("%s: %v", test.sql, err)
		} else if got := describe(a); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.sql, got, test.want)
		}
	}
}
