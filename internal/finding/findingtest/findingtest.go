// Package findingtest has fixtures for the tests of the finding pipeline and of its callers.
package findingtest

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// Straying returns two unsound rules, and a case that only "careless" breaks, by dropping its OFFSET.
// The case is a few cuts away from a smaller one that "greedy" breaks, by dropping a short LIMIT.
func Straying() ([]optimizer.Batch, *plan.Case) {
	greedy := optimizer.Rule{Name: "greedy", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		if l, ok := n.(*plan.Limit); ok && l.Offset == 0 && l.Count < 2 {
			return l.Input
		}
		return nil
	}}
	careless := optimizer.Rule{Name: "careless", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		if l, ok := n.(*plan.Limit); ok && l.Offset > 0 {
			return &plan.Limit{Input: l.Input, Order: l.Order, Count: l.Count}
		}
		return nil
	}}
	t := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows: []plan.Row{{plan.Int(1)}, {plan.Int(2)}, {plan.Int(3)}},
	}
	scan := new(plan.IDs).Scan(t)
	query := &plan.Limit{Input: scan, Order: []plan.SortKey{{Expr: plan.Ref(scan.Cols[0])}}, Count: 9, Offset: 1}
	return []optimizer.Batch{{Name: "all", Rules: []optimizer.Rule{greedy, careless}}}, &plan.Case{Tables: []*plan.Table{t}, Query: query}
}
