package shrink_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

func ExampleMinimize() {
	t := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}, {Name: "b", Type: plan.Varchar}}}
	for n := range int64(1000) {
		t.Rows = append(t.Rows, plan.Row{plan.Int(n), plan.Text("text")})
	}
	var ids plan.IDs
	c := &plan.Case{Tables: []*plan.Table{t}, Query: &plan.Distinct{Input: ids.Scan(t)}}

	// A real test would ask an oracle whether the fault is still there.
	returns777 := func(c *plan.Case) bool {
		answer, err := eval.Run(c.Query, eval.Options{})
		return err == nil && slices.ContainsFunc(answer.Rows, func(row plan.Row) bool { return row[0].Identical(plan.Int(777)) })
	}

	small := shrink.Minimize(context.Background(), c, returns777)
	fmt.Print(plan.Format(small.Query))
	fmt.Println(small.Tables[0].Rows)
	// Output:
	// scan t (a#1)
	// [[777]]
}
