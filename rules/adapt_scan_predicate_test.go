package rules_test

import (
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/scan"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

func scanOracle(faults ...string) *oracle.Oracle {
	return &oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{Faults: faults}, nil)}
}

func scanVerdict(t *testing.T, c *plan.Case, faults ...string) oracle.Judgement {
	t.Helper()
	if err := plan.Validate(c); err != nil {
		t.Fatal(err)
	}
	j, err := scanOracle(faults...).Judge(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// scanWork returns what a case reads with some rules off.
func scanWork(t *testing.T, c *plan.Case, off ...string) scan.Stats {
	t.Helper()
	result, err := optimizer.Optimize(c.Query, rules.Batches(), optimizer.Options{Disable: off})
	if err != nil {
		t.Fatal(err)
	}
	stats, err := scan.Measure(result.Plan, new(scan.Store))
	if err != nil {
		t.Fatal(err)
	}
	return stats
}

// storedColumn returns a file with the one column a, two rows to a group.
func storedColumn(typ plan.Type, values ...plan.Value) plan.File {
	f := plan.File{Columns: []plan.Field{{Name: "a", Type: typ}}, RowGroup: 2}
	for _, v := range values {
		f.Rows = append(f.Rows, plan.Row{v})
	}
	return f
}

// filterOnFiles selects the rows of a one-column Parquet table that pass a test.
func filterOnFiles(t *testing.T, col plan.TableColumn, test func(*plan.Expr) *plan.Expr, files ...plan.File) *plan.Case {
	t.Helper()
	table, err := (&plan.Table{Name: "t", Columns: []plan.TableColumn{col}}).WithFiles(files...)
	if err != nil {
		t.Fatal(err)
	}
	n := new(plan.IDs).Scan(table)
	return &plan.Case{Tables: []*plan.Table{table}, Query: plan.Where(n, test(plan.Ref(n.Cols[0])))}
}

func comparedWith(op plan.Op, v plan.Value) func(*plan.Expr) *plan.Expr {
	return func(e *plan.Expr) *plan.Expr { return plan.Call(op, e, plan.Lit(v, e.Type())) }
}

func TestAdaptScanPredicateReadsFewerRowGroups(t *testing.T) {
	var narrow, wide []plan.Value
	for n := range int64(10) {
		narrow, wide = append(narrow, plan.Int(n)), append(wide, plan.Int(n<<40))
	}
	lacking := storedColumn(plan.Integer, narrow...)
	lacking.Columns[0].Name = "dropped"
	c := filterOnFiles(t, plan.TableColumn{Name: "a", Type: plan.BigInt}, comparedWith(plan.OpLt, plan.Int(3)),
		storedColumn(plan.Integer, narrow...), storedColumn(plan.BigInt, wide...), lacking)
	if j := scanVerdict(t, c); j.Verdict != oracle.OK {
		t.Fatalf("%s: %s", j.Verdict, j.Reason)
	}
	// Rows 0 to 2 of the narrow file lie in two groups, and the wide file's 0 in one.
	if with, without := scanWork(t, c).RowGroups, scanWork(t, c, "adapt_scan_predicate").RowGroups; with != 3 || without != 15 {
		t.Errorf("read %d row groups with the rule and %d without; want 3 and 15", with, without)
	}
}

// These layouts are ones that a SQL script cannot ask for.
func TestAdaptScanPredicateGuardsOnFileLayouts(t *testing.T) {
	integer := plan.TableColumn{Name: "a", Type: plan.Integer}
	isNull := func(e *plan.Expr) *plan.Expr { return plan.Call(plan.OpIsNull, e) }
	bare := storedColumn(plan.Integer, plan.Null())
	bare.NoStatistics = true
	lacking := plan.File{Columns: []plan.Field{{Name: "id", Type: plan.Integer}}, Rows: []plan.Row{{plan.Int(1)}}}
	object := func(v plan.Value) plan.Value { return plan.Wrap(plan.Struct([]string{"p"}, []plan.Value{v})) }
	shredded := storedColumn(plan.Variant, object(plan.Int(1)), object(plan.Int(40000)))
	shredded.Shredded = []plan.Shredding{{Column: "a", Member: "p", Type: plan.SmallInt}}

	for _, tc := range []struct {
		guard string
		c     *plan.Case
	}{
		{"null_count_known", filterOnFiles(t, integer, isNull, bare)},
		{"no_default", filterOnFiles(t, plan.TableColumn{Name: "a", Type: plan.Integer, Default: plan.Int(7)},
			comparedWith(plan.OpEq, plan.Int(7)), lacking)},
		{"no_nan", filterOnFiles(t, plan.TableColumn{Name: "a", Type: plan.Double},
			comparedWith(plan.OpGt, plan.Float(5)), storedColumn(plan.Double, plan.Float(1), plan.Float(math.NaN())))},
		{"cast_monotone", filterOnFiles(t, integer,
			comparedWith(plan.OpGt, plan.Int(50)), storedColumn(plan.Varchar, plan.Text("100"), plan.Text("2")))},
		{"cast_injective", filterOnFiles(t, integer, comparedWith(plan.OpEq, plan.Int(1)), storedColumn(plan.Varchar, plan.Text("01")))},
		{"no_residual", filterOnFiles(t, plan.TableColumn{Name: "a", Type: plan.Variant}, func(e *plan.Expr) *plan.Expr {
			return comparedWith(plan.OpGt, plan.Int(999))(plan.VariantGet(e, "p", plan.Integer, false))
		}, shredded)},
	} {
		t.Run(tc.guard, func(t *testing.T) {
			fault := "adapt_scan_predicate/" + tc.guard
			if j := scanVerdict(t, tc.c); j.Verdict != oracle.OK || !slices.Contains(j.Held, fault) {
				t.Errorf("sound run: %s (%s), held %v", j.Verdict, j.Reason, j.Held)
			}
			if j := scanVerdict(t, tc.c, fault); j.Verdict != oracle.WrongResult || len(j.Expected) != 1 || len(j.Actual) != 0 {
				t.Errorf("faulted run: %s, got %v for %v; want the one row lost", j.Verdict, j.Actual, j.Expected)
			}
		})
	}
}
