package plan_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// inspectSource walks the package's own syntax, so that no list here can fall behind it.
func inspectSource(t *testing.T, visit func(ast.Node)) {
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool { visit(n); return true })
	}
}

// declaredOperators returns the types that implement Node, but for FileScan:
// only an optimizer makes that one, and it is never saved, printed or evaluated.
func declaredOperators(t *testing.T) (names []string) {
	inspectSource(t, func(n ast.Node) {
		if f, ok := n.(*ast.FuncDecl); ok && f.Name.Name == "rebuild" {
			names = append(names, f.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name)
		}
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "FileScan" })
}

// declaredConstants returns the values of the string constants of a type.
func declaredConstants(t *testing.T, typeName string) (values []string) {
	inspectSource(t, func(n ast.Node) {
		if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			if typ, ok := spec.Type.(*ast.Ident); ok && typ.Name == typeName {
				value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
				values = append(values, value)
			}
		}
	})
	if len(values) == 0 {
		t.Fatalf("there is no constant of type %s", typeName)
	}
	return values
}

func goName(n plan.Node) string { return reflect.TypeOf(n).Elem().Name() }

// sampleOperators returns a query for each operator, with every part filled in.
func sampleOperators(f *fixture) map[string]plan.Node {
	left, a, b := f.scan()
	right, c, _ := f.scan()
	order := []plan.SortKey{{Expr: b, Desc: true, NullsFirst: true}}
	sum := plan.Agg{Col: f.Column("n", plan.BigInt), Func: plan.Sum, Args: []*plan.Expr{a}, Filter: eq(a, b), Order: order}
	over := sum
	over.Partition, over.Frame = []*plan.Expr{a}, &plan.Frame{Unit: plan.Rows, Start: -1}
	cols, ref := f.Columns(left.Cols), &plan.CTERef{ID: 1, Cols: f.Columns(left.Cols)}
	with := &plan.With{ID: 1, Name: "w", Mode: plan.Materialized, Def: left, Body: ref}
	queries := map[string]plan.Node{"CTERef": with}
	for _, n := range []plan.Node{
		left,
		with,
		&plan.Values{Cols: cols, Rows: [][]*plan.Expr{{integer(1), integer(2)}}},
		&plan.Filter{Input: left, Cond: eq(a, b)},
		&plan.Project{Input: left, Items: []plan.Item{f.item(b)}},
		&plan.Join{Kind: plan.LeftJoin, Left: left, Right: right, On: eq(b, c), Lateral: true},
		&plan.AsOfJoin{Left: left, Right: right, On: eq(b, c), Nearest: plan.Call(plan.OpGe, a, c), Outer: true},
		&plan.Aggregate{Input: left, Keys: []plan.Item{f.item(b)}, Sets: [][]int{{0}, {}}, Aggs: []plan.Agg{sum}},
		&plan.Window{Input: left, Aggs: []plan.Agg{over}},
		&plan.Distinct{Input: left},
		&plan.DistinctOn{Input: left, On: []*plan.Expr{a}, Order: order},
		&plan.SetOp{Kind: plan.Intersect, All: true, Left: left, Right: right, Cols: cols},
		&plan.Sort{Input: left, Order: order},
		&plan.Limit{Input: left, Order: order, Count: 2, Offset: 1},
		&plan.Unnest{Input: left, List: plan.Call(plan.OpList, a, b), Col: cols[0]},
		&plan.Recursive{ID: 1, Name: "w", Anchor: left, Step: ref, Cols: cols},
	} {
		queries[goName(n)] = n
	}
	return queries
}

// countParts counts by reflection the inputs, expressions and columns that v holds.
func countParts(v reflect.Value, counts *[3]int) {
	if i := slices.Index([]reflect.Type{reflect.TypeFor[plan.Node](), reflect.TypeFor[*plan.Expr](), reflect.TypeFor[plan.Column]()}, v.Type()); i >= 0 {
		counts[i]++
		return
	}
	switch v.Kind() {
	case reflect.Slice:
		for _, element := range v.Seq2() {
			countParts(element, counts)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			countParts(field, counts)
		}
	}
}

func checkMap(t *testing.T, n plan.Node) {
	var held, visited [3]int
	countParts(reflect.ValueOf(n).Elem(), &held)
	same := plan.Map(n, plan.Mapper{
		Input:  func(in plan.Node) plan.Node { visited[0]++; return in },
		Expr:   func(e *plan.Expr) *plan.Expr { visited[1]++; return e },
		Column: func(c plan.Column) plan.Column { visited[2]++; return c },
	})
	if visited != held || same != n {
		t.Errorf("Map visits %v of %v inputs, expressions and columns; it keeps the node: %t", visited, held, same == n)
	}
}

func throughJSON(t *testing.T, c *plan.Case) *plan.Case {
	t.Helper()
	back := new(plan.Case)
	data, err := json.Marshal(c)
	if err == nil {
		err = json.Unmarshal(data, back)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, plan.Format(c.Query))
	}
	return back
}

func TestNoOperatorIsForgotten(t *testing.T) {
	f := newFixture()
	queries := sampleOperators(f)
	for _, name := range declaredOperators(t) {
		t.Run(name, func(t *testing.T) {
			root := queries[name]
			if root == nil {
				t.Fatal("add it to sampleOperators")
			}
			c := f.query(root)
			if err := plan.Validate(c); err != nil {
				t.Fatal(err)
			}
			plan.Walk(root, func(n plan.Node) { checkMap(t, n) })
			if back := throughJSON(t, c); plan.Format(back.Query) != plan.Format(root) {
				t.Errorf("it is read back as\n%s", plan.Format(back.Query))
			}
			if _, err := sqltext.DuckDB().Query(c); err != nil {
				t.Errorf("it has no SQL: %v", err)
			}
			if outcome, err := eval.Run(root, eval.Options{}); err != nil || len(outcome.Rows) == 0 {
				t.Errorf("the evaluator gives %v, error %v", outcome, err)
			}
		})
	}
}

func TestNoFunctionIsForgotten(t *testing.T) {
	forms := []plan.Op{plan.OpColumn, plan.OpLiteral, plan.OpScalar, plan.OpExists, plan.OpAny, plan.OpAll, plan.OpNative}
	for _, op := range declaredConstants(t, "Op") {
		if slices.Contains(forms, plan.Op(op)) == (plan.Lookup(plan.Op(op)) != nil) {
			t.Errorf("%s must be either a form or a row of the function table", op)
		}
	}
	for _, function := range plan.Functions() {
		f := newFixture()
		call := sampleCalls(function.Op)[0].MapArgs(func(a *plan.Expr) *plan.Expr { return plan.Lit(samples(a.Type())[1], a.Type()) })
		c := f.query(&plan.Project{Input: f.Scan(f.table), Items: []plan.Item{f.item(call)}})
		if back := plan.Exprs(throughJSON(t, c).Query)[0]; !back.Equal(call) {
			t.Errorf("%s is read back as %s", call, back)
		}
		if _, err := sqltext.DuckDB().Query(c); err != nil {
			t.Errorf("%s has no SQL: %v", call, err)
		}
	}
}
