package eval_test

import (
	"fmt"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// SELECT a FROM t WHERE random() < 0.25
func ExampleEnumerate() {
	t := &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows:    []plan.Row{{plan.Int(7)}, {plan.Int(7)}},
	}
	var ids plan.IDs
	lucky := plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.25), plan.Double))

	answers, err := eval.Enumerate(plan.Where(ids.Scan(t), lucky), eval.Options{})
	if err != nil {
		panic(err)
	}
	for _, o := range answers.Outcomes {
		fmt.Println(o.Rows, o.Probability)
	}
	// Output:
	// [[7] [7]] 0.0625
	// [[7]] 0.375
	// [] 0.5625
}
