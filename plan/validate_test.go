package plan_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want %q", err, want)
	}
}

func TestValidateNamesWhatIsWrongWithAQuery(t *testing.T) {
	f := newFixture()
	left, a, b := f.scan()
	right, c, _ := f.scan()
	correlated := plan.Where(right, eq(c, a))
	count := plan.Agg{Col: f.Column("n", plan.BigInt), Func: plan.Count}
	rank, framed := count, count
	rank.Func, framed.Frame = plan.Rank, &plan.Frame{Unit: plan.Rows, Start: 1}
	for want, root := range map[string]plan.Node{
		"an operator has no input":          &plan.Distinct{},
		"the query has no columns":          &plan.Project{Input: left},
		"a#1 is defined twice":              &plan.Join{Kind: plan.CrossJoin, Left: left, Right: left},
		"a#1 is not in scope":               &plan.Join{Kind: plan.CrossJoin, Left: left, Right: correlated},
		"a#3 is not in scope":               plan.Where(&plan.Join{Kind: plan.SemiJoin, Left: left, Right: right, On: eq(a, c)}, eq(b, c)),
		"is INTEGER, not BOOLEAN":           plan.Where(left, plan.Ref(plan.Column{ID: 1, Type: plan.Boolean})),
		"= does not take [INTEGER BOOLEAN]": plan.Where(left, eq(a, plan.BoolLit(true))),
		`unknown function "nope"`:           plan.Where(left, plan.Call("nope")),
		"is not a value of type INTEGER":    plan.Where(left, eq(a, integer(1<<40))),
		"a scalar subquery has 2 columns":   plan.Where(left, plan.Scalar(right)),
		"compares 1 values with 2 columns":  plan.Where(left, plan.Any(plan.OpEq, right, a)),
		"needs a new id":                    &plan.Project{Input: left, Items: plan.Pass(a.Column(), a.Column())},
		"a cross join has a condition":      &plan.Join{Kind: plan.CrossJoin, Left: left, Right: right, On: eq(a, c)},
		"can be lateral":                    &plan.Join{Kind: plan.FullJoin, Left: left, Right: correlated, On: eq(a, c), Lateral: true},
		"there is no inequality":            &plan.AsOfJoin{Left: left, Right: right, On: plan.And(), Nearest: eq(a, c)},
		"a key is in no grouping set":       &plan.Aggregate{Input: left, Keys: []plan.Item{f.item(a)}, Sets: [][]int{{}}},
		"is used as an aggregate":           &plan.Aggregate{Input: left, Aggs: []plan.Agg{rank}},
		"a frame ends before it starts":     &plan.Window{Input: left, Aggs: []plan.Agg{framed}},
		"the inputs' columns do not match":  &plan.SetOp{Kind: plan.Union, Left: left, Right: right, Cols: []plan.Column{count.Col}},
		"the offset is negative":            &plan.Limit{Input: left, Offset: -1},
		"the CTE is not in scope":           &plan.With{ID: 1, Def: &plan.CTERef{ID: 1, Cols: right.Cols}, Body: left},
		"is not one of the case's":          f.Scan(newFixture().table),
	} {
		wantError(t, plan.Validate(f.query(root)), want)
	}
}

func TestValidateNamesWhatIsWrongWithATable(t *testing.T) {
	for want, damage := range map[string]func(*plan.Table){
		"column a cannot hold NULL":      func(t *plan.Table) { t.Rows[0][0] = plan.Null() },
		"column b cannot hold 'x'":       func(t *plan.Table) { t.Rows[0][1] = plan.Text("x") },
		"a row has 1 values":             func(t *plan.Table) { t.Rows[0] = t.Rows[0][:1] },
		"[2] occurs twice":               func(t *plan.Table) { t.Rows[0][0] = plan.Int(2) },
		"column 2 has no name":           func(t *plan.Table) { t.Columns[1].Name = "a" },
		`bad decimal type "DECIMAL(1,2)`: func(t *plan.Table) { t.Columns[1].Type = plan.DecimalOf(1, 2) },
		"not those of its files":         func(t *plan.Table) { t.Files = []plan.File{{Columns: []plan.Field{{Name: "a", Type: plan.Integer}}}} },
	} {
		f := newFixture()
		damage(f.table)
		wantError(t, plan.Validate(f.query(f.Scan(f.table))), want)
	}
}

// Case files hold this form, so it must be read and written for ever.
const savedCase = `{"query":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},` +
	`{"op":"literal","type":"INTEGER","value":2}],"op":"=","type":"BOOLEAN"},` +
	`"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}}}},` +
	`"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","type":"INTEGER"}],` +
	`"keys":[{"columns":["a"],"source":"primary"}],"name":"t","rows":[[1,null],[2,2]]}]}`

func TestSavedFormIsStable(t *testing.T) {
	f := newFixture()
	scan, a, _ := f.scan()
	if data, err := json.Marshal(f.query(plan.Where(scan, eq(a, integer(2))))); err != nil || string(data) != savedCase {
		t.Errorf("the case is saved as %s, error %v", data, err)
	}
}

func TestDamagedJSONIsAnError(t *testing.T) {
	for _, test := range []struct{ old, damaged, want string }{
		{`"filter"`, `"sieve"`, "is not an operator"},
		{`"cond"`, `"when"`, `unknown field "when"`},
		{`"table":"t"`, `"table":"u"`, `there is no table "u"`},
		{`"id":1`, `"id":2000000000`, "out of range"},
		{`"op":"="`, `"op":"like"`, "like does not take"},
		{`[2,2]`, `[2,{}]`, "is not a value"},
		{`[2,2]`, `[1,2]`, "occurs twice"},
	} {
		wantError(t, json.Unmarshal([]byte(strings.Replace(savedCase, test.old, test.damaged, 1)), new(plan.Case)), test.want)
	}
}
