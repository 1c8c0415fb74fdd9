package finding

import (
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestNeedsNameAnInfinityOfAnyType(t *testing.T) {
	for _, test := range []struct {
		value plan.Value
		typ   plan.Type
		want  bool
	}{
		{plan.Float(math.Inf(1)), plan.Double, true},
		{plan.Float(math.Inf(-1)), plan.Double, true},
		{plan.Ranked(0, "-inf"), plan.EngineType("REAL"), true},
		{plan.Ranked(0, "Infinity"), plan.EngineType("DATE"), true},
		{plan.Float(math.MaxFloat64), plan.Double, false},
		{plan.Text("inf"), plan.Varchar, false},
	} {
		table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: test.typ}}, Rows: []plan.Row{{test.value}}}
		needs := inWords(conditionsOf(&plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}, nil))
		if slices.Contains(needs, "an infinity") != test.want {
			t.Errorf("%s %s needs %q", test.typ, test.value, needs)
		}
	}
}
