package finding

import (
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func TestAPanicWhileShrinkingKeepsTheBestCase(t *testing.T) {
	table := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows: []plan.Row{{plan.Int(5)}, {plan.Int(6)}, {plan.Int(7)}},
	}
	scan := &plan.Scan{Table: table, Cols: []plan.Column{{ID: 1, Name: "a", Type: plan.Integer}}, Sources: []string{"a"}}
	var first *plan.Case
	s := &Search{limit: t.Context()}
	best := s.Minimize(&plan.Case{Tables: []*plan.Table{table}, Query: &plan.Limit{Input: scan, Count: 2}}, func(c *plan.Case) bool {
		if first != nil {
			panic("the second candidate")
		}
		first = c
		return true
	})
	if first == nil || best != first || !s.cutShort {
		t.Errorf("got %v, want the first candidate, %v; cut short: %v", best, first, s.cutShort)
	}
}
