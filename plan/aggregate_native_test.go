package plan_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestWhichNativeCallsHaveOneAnswer(t *testing.T) {
	var ids plan.IDs
	in := &plan.Values{Cols: []plan.Column{ids.Column("a", plan.Integer), ids.Column("b", plan.Integer)}}
	a, b := plan.Ref(in.Cols[0]), plan.Ref(in.Cols[1])
	in.Rows = [][]*plan.Expr{{plan.Lit(plan.Int(1), plan.Integer), plan.Lit(plan.Int(1), plan.Integer)}}
	in.Rows = append(in.Rows, in.Rows[0])
	fraction := plan.Cast(a, plan.Double)
	args := func(es ...*plan.Expr) []*plan.Expr { return es }
	by := func(es ...*plan.Expr) (order []plan.SortKey) {
		for _, e := range es {
			order = append(order, plan.SortKey{Expr: e})
		}
		return order
	}
	free, ordered := plan.NativeAgg("f", plan.AnyOrder), plan.NativeAgg("f", plan.InOrder)
	rows := &plan.Frame{Unit: plan.Rows, Start: -1}
	for name, test := range map[string]struct {
		call         plan.Agg
		window, want bool
	}{
		"any order":                      {plan.Agg{Func: free, Args: args(fraction)}, false, true},
		"no order":                       {plan.Agg{Func: ordered, Args: args(a)}, false, false},
		"ordered by the arguments":       {plan.Agg{Func: ordered, Args: args(a), Order: by(a)}, false, true},
		"an argument is left out":        {plan.Agg{Func: ordered, Args: args(a, b), Order: by(b)}, false, false},
		"zeros tie":                      {plan.Agg{Func: ordered, Args: args(fraction), Order: by(fraction)}, false, false},
		"zeros tie within a group":       {plan.Agg{Func: plan.NativeAgg("f", plan.WithinGroup), Order: by(fraction)}, false, false},
		"peers in a frame of rows":       {plan.Agg{Func: free, Args: args(a), Order: by(a), Frame: rows}, true, false},
		"a total window order":           {plan.Agg{Func: ordered, Args: args(a), Order: by(a, b), Frame: rows}, true, true},
		"DISTINCT loses that order":      {plan.Agg{Func: ordered, Args: args(a), Order: by(a, b), Distinct: true}, true, false},
		"the ties of an own order do so": {plan.Agg{Func: ordered, Args: args(a), Order: by(a, b), OwnOrder: by(b)}, true, false},
		"an own order by the argument":   {plan.Agg{Func: plan.FirstValue, Args: args(a), OwnOrder: by(a)}, true, true},
		"so may the engine's own":        {plan.Agg{Func: plan.NativeAgg("f", plan.OverWindow), Args: args(a), OwnOrder: by(a)}, true, false},
		"lag counts tied rows":           {plan.Agg{Func: plan.Lag, Args: args(a), OwnOrder: by(a)}, true, false},
	} {
		test.call.Col = ids.Column("x", plan.Integer)
		var n plan.Node = &plan.Aggregate{Input: in, Aggs: []plan.Agg{test.call}}
		if test.window {
			n = &plan.Window{Input: in, Aggs: []plan.Agg{test.call}}
		}
		if err := plan.Validate(&plan.Case{Query: n}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if got := plan.Deterministic(n); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
