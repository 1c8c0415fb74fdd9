package optimizer_test

import (
	"fmt"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// A rule asks for each condition that makes it sound by name. Faulting that
// guard plants the bug that it prevents.
func Example() {
	dropDistinct := optimizer.Rule{
		Name:   "drop_distinct",
		Guards: []optimizer.Guard{{Name: "unique", Doc: "The input may hold a row twice."}},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			d, ok := n.(*plan.Distinct)
			if !ok || !c.Guard("unique", plan.Derive(d.Input).Unique(plan.Output(d))) {
				return nil
			}
			return d.Input
		},
	}
	batches := []optimizer.Batch{{Name: "mine", Rules: []optimizer.Rule{dropDistinct}}}

	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}}
	query := &plan.Distinct{Input: &plan.Distinct{Input: new(plan.IDs).Scan(table)}}

	for _, faults := range [][]string{nil, {"drop_distinct/unique"}} {
		result, err := optimizer.Optimize(query, batches, optimizer.Options{Faults: faults})
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("faults %v, held %v\n%s", faults, result.Held, plan.Format(result.Plan))
	}
	// Output:
	// faults [], held [drop_distinct/unique]
	// distinct
	//   scan t (a#1)
	// faults [drop_distinct/unique], held [drop_distinct/unique]
	// scan t (a#1)
}
