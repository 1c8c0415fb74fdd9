package plan_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestAQueryMustSuitItsForm(t *testing.T) {
	c := pairs()
	ids := plan.IDsAfter(c.Query)
	scan := c.Query.(*plan.Scan)
	a, b := plan.Ref(scan.Cols[0]), plan.Ref(scan.Cols[1])
	project := func(in plan.Node, exprs ...*plan.Expr) plan.Node {
		n := &plan.Project{Input: in}
		for _, e := range exprs {
			n.Items = append(n.Items, plan.Item{Col: ids.Column("x", e.Type()), Expr: e})
		}
		return n
	}
	again := ids.Scan(scan.Table)
	anyRow, picked := plan.Exists(again), plan.Call(plan.OpEq, a, a)
	kept := plan.Where(scan, plan.Call(plan.OpIsNotTrue, picked))
	set := func(value, old *plan.Expr) *plan.Expr { return plan.Call(plan.OpCase, picked, value, old) }
	for want, test := range map[string]struct {
		form  plan.Form
		query plan.Node
	}{
		"no such form":            {"merge", scan},
		"without random()":        {plan.AsPrepared, project(scan, plan.Call(plan.OpRandom))},
		"keeps no order":          {plan.AsInsert, &plan.Sort{Input: scan, Order: []plan.SortKey{{Expr: a}}}},
		"that statement leaves":   {plan.AsDelete, plan.Where(scan, picked)},
		"would run after":         {plan.AsDelete, project(kept, anyRow)},
		"no CASE":                 {plan.AsUpdate, project(scan, b)},
		"without constraints":     {plan.AsUpdate, project(scan, set(a, a))},
		"would see the new value": {plan.AsUpdate, project(scan, set(b, b), b)},
		"reads the table":         {plan.AsUpdate, project(scan, set(plan.Call(plan.OpCase, anyRow, b, b), b))},
	} {
		wantError(t, plan.Validate(&plan.Case{Tables: c.Tables, Query: test.query, Form: test.form}), want)
	}
}
