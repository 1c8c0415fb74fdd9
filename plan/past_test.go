package plan_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func pairs(past ...plan.Event) *plan.Case {
	t := &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer, NotNull: true}, {Name: "b", Type: plan.Varchar}},
		Rows:    []plan.Row{{plan.Int(2), plan.Text("x")}, {plan.Int(1), plan.Text("y")}},
		Past:    past,
	}
	return &plan.Case{Tables: []*plan.Table{t}, Query: new(plan.IDs).Scan(t)}
}

func TestAPastMustLeaveTheRows(t *testing.T) {
	three := plan.Int(3)
	for want, past := range map[string][]plan.Event{
		"no such kind":        {{Kind: "drop"}},
		"no scalar column c":  {{Kind: plan.Indexed, Column: "c"}},
		"after more rows":     {{Kind: plan.Analyzed, At: 3}},
		"event 2 is out of":   {{Kind: plan.Updated, Column: "a", Value: three}, {Kind: plan.Analyzed}},
		"a row ends with 1":   {{Kind: plan.Deleted, Column: "a", Value: plan.Int(1)}},
		"a cannot hold NULL":  {{Kind: plan.Updated, Column: "a"}},
		"no row is left":      {{Kind: plan.Deleted, At: 2, Column: "a", Value: three}},
		"must come first":     {{Kind: plan.Indexed, Column: "a"}, {Kind: plan.Added, Column: "b"}},
		"index cannot follow": {{Kind: plan.Begun}, {Kind: plan.Indexed, Column: "a"}},
		"a file of its own":   {{Kind: plan.Reopened}, {Kind: plan.Begun}},
		"in an open trans":    {{Kind: plan.Prepared}, {Kind: plan.Begun}},
		"b is no integer":     {{Kind: plan.Altered, Column: "b"}},
		"earlier rows differ": {{Kind: plan.Added, At: 2, Column: "b"}},
	} {
		wantError(t, plan.Validate(pairs(past...)), want)
	}
}

func TestADeclaredOrderMustHold(t *testing.T) {
	c := pairs()
	memory := c.Tables[0]
	memory.SortedBy = "a"
	wantError(t, plan.Validate(c), "only a Parquet table")

	stored, err := memory.WithFiles(plan.File{Columns: []plan.Field{{Name: "a", Type: plan.Integer}, {Name: "b", Type: plan.Varchar}}, Rows: memory.Rows})
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, plan.Validate(c.WithTables(stored)), "file 0 is not sorted by a")
	stored.SortedBy = "b"
	if err := plan.Validate(c.WithTables(stored)); err != nil {
		t.Error(err)
	}
}

func TestAPastAndRankedValuesAreSaved(t *testing.T) {
	c := pairs(plan.Event{Kind: plan.Deleted, At: 1, Column: "b", Value: plan.Ranked(0, "1 day")})
	table := c.Tables[0]
	table.Columns[1].Type = plan.EngineType("INTERVAL")
	table.Rows[0][1], table.Rows[1][1] = plan.Ranked(2, "1 month"), plan.Ranked(2, "30 days")
	c.Query = new(plan.IDs).Scan(table)

	data, err := json.Marshal(c)
	var read plan.Case
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil || !reflect.DeepEqual(read.Tables, c.Tables) {
		t.Errorf("%s does not read back: %v", data, err)
	}
}

func TestRankedValuesCompareByRankAlone(t *testing.T) {
	month, days, year := plan.Ranked(2, "1 month"), plan.Ranked(2, "30 days"), plan.Ranked(3, "1 year")
	if plan.Compare(month, days) != 0 || plan.Compare(days, year) >= 0 || month.Identical(days) {
		t.Error("a month equals 30 days, is not identical to them, and is less than a year")
	}
	if text, err := plan.Convert(days, plan.Varchar); err != nil || !text.Identical(plan.Text("30 days")) {
		t.Errorf("the text is %v: %v", text, err)
	}
}

func TestTheNameOfAnEngineTypeHoldsNoSQL(t *testing.T) {
	for name, valid := range map[string]bool{
		"TIMESTAMP(3) WITH TIME ZONE": true, "ENUM('b', 'a')": true, "INTEGER[2]": true,
		"": false, "INT); DROP TABLE t; --": false, "ENUM('a'')": false, "INT) + (1": false,
	} {
		if err := plan.Native("cast", plan.EngineType(name), plan.BoolLit(true)).Err(); (err == nil) != valid {
			t.Errorf("%q: %v", name, err)
		}
	}
}
