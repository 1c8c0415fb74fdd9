package sqltext_test

import (
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestAFileKeepsACoarserTypeOnlyForAnEngineThatCastsIt(t *testing.T) {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Timestamp}}}
	table = must(table.WithFiles(plan.File{Columns: []plan.Field{{Name: "a", Type: plan.Date}}, Rows: []plan.Row{{plan.Days(1)}}}))
	c := &plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}
	for name, casts := range map[string]bool{"duckdb": true, "datafusion": true, "spark": false} {
		setup := strings.Join(must(must(sqltext.Named(name)).Setup(c)), "; ")
		if strings.Contains(setup, "'1970-01-02'") != casts {
			t.Errorf("%s: want a date in the file to be %v: %s", name, casts, setup)
		}
	}
}
