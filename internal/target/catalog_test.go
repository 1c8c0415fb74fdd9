//go:build cgo

package target

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/pgtest"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestProbesTellHowToCallEachAggregate(t *testing.T) {
	for name, build := range map[string]struct {
		spec         func(*testing.T) Spec
		want, absent string
	}{
		"duckdb": {
			func(*testing.T) Spec { return Spec{Name: "duckdb"} },
			"median();stddev();first(in order);list(in order);mode(in order);arg_max(in order);" +
				"quantile() of constants;percentile_disc(within group) of constants;lag(over window)",
			"first();arg_max();count();approx_quantile()",
		},
		"datafusion": {
			func(t *testing.T) Spec { return Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")} },
			"median();corr();array_agg(in order);last_value(in order);percentile_cont(within group) of constants",
			"array_agg();approx_median()",
		},
		"postgres": {
			func(t *testing.T) Spec { return Spec{Name: "postgres@" + pgtest.Prefix(t)} },
			"bit_or();var_pop();json_agg(in order);" +
				"mode(within group) of constants;rank(within group) of constants;nth_value(over window)",
			"string_agg();jsonb_object_agg();any_value(in order)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := inProcess(t, build.spec(t))
			found, err := s.Judge.Aggregates(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			has := func(call string) bool {
				name, constants := strings.CutSuffix(call, " of constants")
				return slices.ContainsFunc(found, func(f engine.Function) bool { return f.Name == name && f.Constants == constants })
			}
			for call := range strings.SplitSeq(build.want, ";") {
				if !has(call) {
					t.Errorf("%s is missing", call)
				}
			}
			for call := range strings.SplitSeq(build.absent, ";") {
				if has(call) {
					t.Errorf("%s is offered", call)
				}
			}
		})
	}
}

// overNumbers returns a case that has these numbers in a table, and a query that is made of its column.
func overNumbers(query func(ids *plan.IDs, scan func() (plan.Node, *plan.Expr)) plan.Node, numbers ...int64) *plan.Case {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.BigInt}}}
	for _, n := range numbers {
		table.Rows = append(table.Rows, plan.Row{plan.Int(n)})
	}
	ids := new(plan.IDs)
	scan := func() (plan.Node, *plan.Expr) { n := ids.Scan(table); return n, plan.Ref(n.Cols[0]) }
	return &plan.Case{Tables: []*plan.Table{table}, Query: query(ids, scan)}
}

// An optimizer may feed an aggregate in any order. Bare, the two variances differ in their last bit.
func TestTheOrderOfAdditionsDoesNotShow(t *testing.T) {
	_, duckdb := engines.Target("duckdb")
	e := duckdb.Embedded()
	defer e.Close()
	ask := func(sql string, setup []string) plan.Value {
		resp, err := e.Run(t.Context(), engine.Request{Setup: setup, SQL: sql})
		if err != nil {
			t.Fatal(err)
		}
		return resp.Answers[0][0][0]
	}
	var bare, rounded []plan.Value
	for _, numbers := range [][]int64{{1, 2, 4}, {4, 2, 1}} {
		c := overNumbers(func(ids *plan.IDs, scan func() (plan.Node, *plan.Expr)) plan.Node {
			in, a := scan()
			call := plan.Agg{Col: ids.Column("x", plan.Double), Func: plan.NativeAgg("var_pop", plan.AnyOrder), Args: []*plan.Expr{a}}
			return &plan.Aggregate{Input: in, Aggs: []plan.Agg{call}}
		}, numbers...)
		setup, _ := sqltext.DuckDB().Setup(c)
		sql, _ := sqltext.DuckDB().Query(c)
		bare, rounded = append(bare, ask("SELECT var_pop(a) FROM t", setup)), append(rounded, ask(sql, setup))
	}
	if bare[0].Identical(bare[1]) || !rounded[0].Identical(rounded[1]) {
		t.Errorf("bare %v, rounded %v", bare, rounded)
	}
}

// The unoptimized join has no rows on its left, and so never starts the aggregate on its right.
func TestABadOptionIsNoFailureToPlan(t *testing.T) {
	s := inProcess(t, Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")})
	c := overNumbers(func(ids *plan.IDs, scan func() (plan.Node, *plan.Expr)) plan.Node {
		left, a := scan()
		right, b := scan()
		call := plan.Agg{Col: ids.Column("x", plan.Double), Func: plan.NativeAgg("percentile_cont", plan.AnyOrder)}
		call.Args = []*plan.Expr{b, plan.Lit(plan.Int(2), plan.BigInt)}
		groups := &plan.Aggregate{Input: right, Keys: []plan.Item{{Col: ids.Column("k", plan.BigInt), Expr: b}}, Aggs: []plan.Agg{call}}
		return &plan.Join{Kind: plan.InnerJoin, Left: left, Right: groups, On: plan.Call(plan.OpIsNull, a)}
	}, 1)
	j, err := s.Judge.Ask(t.Context(), judge.Question{Case: c})
	if err != nil || j.Verdict != judge.Unsupported {
		t.Errorf("got %s: %s, %v", j.Verdict, j.Reason, err)
	}
}

// Without its optimizer, DataFusion 55 also groups by the columns that a key determines, even under a cast.
func TestAWrongReferenceConvictsNoNativeCall(t *testing.T) {
	s := inProcess(t, Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")})
	table := &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer, NotNull: true}, {Name: "x", Type: plan.BigInt}},
		Keys:    []plan.Key{{Columns: []string{"a"}, Source: plan.PrimaryKey}},
		Rows:    []plan.Row{{plan.Int(1), plan.Int(1)}, {plan.Int(2), plan.Int(2)}},
	}
	var ids plan.IDs
	in := ids.Scan(table)
	key := plan.Item{Col: ids.Column("k", plan.Boolean), Expr: plan.Cast(plan.Ref(in.Cols[0]), plan.Boolean)}
	call := plan.Agg{Col: ids.Column("y", plan.BigInt), Func: plan.NativeAgg("bit_and", plan.AnyOrder), Args: []*plan.Expr{plan.Ref(in.Cols[1])}}
	groups := &plan.Aggregate{Input: in, Keys: []plan.Item{key}, Aggs: []plan.Agg{call}}
	query := plan.Where(groups, plan.Call(plan.OpEq, plan.Ref(call.Col), plan.Lit(plan.Int(0), plan.BigInt)))
	j, err := s.Judge.Ask(t.Context(), judge.Question{Case: &plan.Case{Tables: []*plan.Table{table}, Query: query}})
	if err != nil || j.Verdict.Faulty() {
		t.Errorf("got %s: %s, %v", j.Verdict, j.Reason, err)
	}
}
