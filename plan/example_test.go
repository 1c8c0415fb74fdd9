package plan_test

import (
	"fmt"

	"github.com/planfuzz/planfuzz/plan"
)

// Build SELECT * FROM t WHERE b > 0, and ask what holds for its rows.
func Example() {
	t := &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer, NotNull: true}, {Name: "b", Type: plan.Integer}},
		Keys:    []plan.Key{{Columns: []string{"a"}, Source: plan.PrimaryKey}},
	}
	var ids plan.IDs
	scan := ids.Scan(t)
	a, b := scan.Cols[0], scan.Cols[1]
	query := plan.Where(scan, plan.Call(plan.OpGt, plan.Ref(b), plan.Lit(plan.Int(0), plan.Integer)))

	fmt.Print(plan.Format(query))
	props := plan.Derive(query)
	fmt.Println("a is unique:", props.Unique(plan.SetOf(a)))
	fmt.Println("b is not NULL:", props.NotNull.Has(b.ID))
	fmt.Println(plan.ValidateQuery(plan.Where(scan, plan.Ref(b))))
	// Output:
	// filter b#2 > 0
	//   scan t (a#1, b#2)
	// a is unique: true
	// b is not NULL: true
	// filter: the condition is not BOOLEAN
}
