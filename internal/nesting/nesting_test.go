package nesting_test

import (
	"reflect"
	"testing"

	"github.com/planfuzz/planfuzz/internal/nesting"
	"github.com/planfuzz/planfuzz/plan"
)

func TestGapsAreThePairsWhoseTypesFit(t *testing.T) {
	var ids plan.IDs
	scan := ids.Scan(&plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}})
	a := plan.Ref(scan.Cols[0])
	// NOT takes no integer, so NOT(abs) is no gap.
	first := plan.Where(scan, plan.Call(plan.OpNot, plan.Call(plan.OpIsNull, plan.Call(plan.OpAbs, a))))
	kept := &plan.Project{Input: plan.Where(scan, plan.Call(plan.OpIsNull, plan.Call(plan.OpNeg, a))), Items: plan.Pass(scan.Cols...)}
	second := plan.Where(&plan.Distinct{Input: kept}, plan.Call(plan.OpIsNull, plan.Call(plan.OpAbs, plan.Call(plan.OpNeg, a))))

	var whole, one, other nesting.Record
	whole.Add(first)
	whole.Add(second)
	want := nesting.Coverage{Nested: 4, Possible: 7, Missing: []string{"abs(abs)", "neg(abs)", "neg(neg)"}}
	if got := whole.Functions.Coverage(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := whole.Operators["distinct"].Over; !reflect.DeepEqual(got, []string{"filter", "project"}) {
		t.Errorf("DISTINCT stands over %v, want the filter below its projection too", got)
	}
	one.Add(second)
	other.Add(first)
	if one.Merge(other); !reflect.DeepEqual(one, whole) {
		t.Errorf("merged, they are %v, want %v", one, whole)
	}
}
