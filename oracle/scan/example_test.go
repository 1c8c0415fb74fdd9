package scan_test

import (
	"fmt"
	"log"

	"github.com/planfuzz/planfuzz/oracle/scan"
	"github.com/planfuzz/planfuzz/plan"
)

// The file stores a as INTEGER, one row to a group, and the table wants BIGINT.
func ExampleResolve() {
	schema := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.BigInt}}}
	table, err := schema.WithFiles(plan.File{
		Columns:  []plan.Field{{Name: "a", Type: plan.Integer}},
		Rows:     []plan.Row{{plan.Int(1)}, {plan.Int(7)}},
		RowGroup: 1,
	})
	if err != nil {
		log.Fatal(err)
	}

	var read plan.FileRead
	a := read.Ref(plan.Stored{Path: []string{"a"}, Type: plan.Integer})
	greatest := read.Ref(plan.Stored{Path: []string{"a"}, Type: plan.Integer, Stat: plan.MaxValue})
	five := plan.Lit(plan.Int(5), plan.Integer)
	read.Keep, read.Filter = plan.Call(plan.OpGt, greatest, five), plan.Call(plan.OpGt, a, five)
	read.Items = []*plan.Expr{plan.Cast(a, plan.BigInt)}
	root := &plan.FileScan{Table: table, Cols: new(plan.IDs).Scan(table).Cols, Reads: []plan.FileRead{read}}

	rows, stats, err := scan.Resolve(root, new(scan.Store))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(plan.Format(root), plan.Format(rows))
	fmt.Println(stats.RowGroups, "read,", stats.Pruned, "pruned")
	// Output:
	// file scan t (a#1)
	//   file 0: read (cast(a as BIGINT))
	//     rows where a > 5
	//     row groups where max(a) > 5
	// values (a#1) [[7]]
	// 1 read, 1 pruned
}
