package finding

import (
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestACorrelationIsDeepInADerivedTable(t *testing.T) {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}}
	var ids plan.IDs
	outer, inner := ids.Scan(table), ids.Scan(table)
	correlated := &plan.Filter{Input: inner, Cond: plan.Call(plan.OpEq, plan.Ref(inner.Cols[0]), plan.Ref(outer.Cols[0]))}
	project := func(n plan.Node) plan.Node { return &plan.Project{Input: n, Items: plan.Pass(inner.Cols[0])} }
	filter := func(n plan.Node) plan.Node {
		return &plan.Filter{Input: n, Cond: plan.Call(plan.OpIsNull, plan.Ref(inner.Cols[0]))}
	}
	for _, test := range []struct {
		subquery plan.Node
		deep     bool
	}{
		{correlated, false}, {project(correlated), false}, {project(project(inner)), false},
		{project(project(correlated)), true}, {filter(project(correlated)), true}, {filter(correlated), true},
	} {
		for _, query := range []plan.Node{
			&plan.Filter{Input: outer, Cond: plan.Exists(test.subquery)},
			&plan.Join{Kind: plan.CrossJoin, Lateral: true, Left: outer, Right: test.subquery},
		} {
			got := conditionsOf(&plan.Case{Tables: []*plan.Table{table}, Query: query}, nil)
			if slices.Contains(got, "deep_correlation") != test.deep {
				t.Errorf("got %v for\n%s", got, plan.Format(query))
			}
		}
	}
}

func TestAnInfiniteValueIsACondition(t *testing.T) {
	for value, want := range map[float64]bool{math.Inf(1): true, math.Inf(-1): true, math.MaxFloat64: false, math.NaN(): false} {
		table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Double}}, Rows: []plan.Row{{plan.Float(value)}}}
		got := conditionsOf(&plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}, nil)
		if slices.Contains(got, "infinity") != want {
			t.Errorf("got %v for %v", got, value)
		}
	}
}
