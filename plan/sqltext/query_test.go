package sqltext_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

var shapes = []struct {
	name  string
	build func(b *builder) plan.Node
	want  string
}{
	{"clauses share one SELECT", func(b *builder) plan.Node {
		t, a, v := b.scan()
		group := &plan.Aggregate{Input: plan.Where(t, plan.Call(plan.OpGt, a, num(0))), Keys: b.items(a), Aggs: b.call(plan.Count, v)}
		rank := b.call(plan.Rank)
		rank[0].Order = by(col(group, 1))
		window := &plan.Window{Input: plan.Where(group, plan.Call(plan.OpIsNotNull, col(group, 1))), Aggs: rank}
		selected := b.project(plan.Where(window, plan.Call(plan.OpIsNotNull, col(window, 2))), col(group, 0), col(group, 1))
		return &plan.Limit{Input: selected, Order: by(col(selected, 1)), Count: 5, Offset: 1}
	}, "SELECT a, count(b) AS x FROM t WHERE a > 0 GROUP BY a HAVING count(b) IS NOT NULL " +
		"QUALIFY rank() OVER (ORDER BY count(b) NULLS LAST) IS NOT NULL ORDER BY x NULLS LAST LIMIT 5 OFFSET 1"},

	{"a draw is written once", func(b *builder) plan.Node {
		drawn := b.project(b.Scan(b.t), coin())
		return b.project(plan.Where(drawn, col(drawn, 0)), col(drawn, 0), col(drawn, 0))
	}, "SELECT x, x FROM (SELECT random() < 0.5 AS x FROM t) AS q1 WHERE x"},

	{"an aggregate of draws is written once", func(b *builder) plan.Node {
		group := &plan.Aggregate{Input: b.Scan(b.t), Aggs: b.call(plan.BoolOr, coin())}
		return b.project(group, col(group, 0), col(group, 0))
	}, "SELECT n, n FROM (SELECT bool_or(random() < 0.5) AS n FROM t) AS q1"},

	{"two filters stay apart", func(b *builder) plan.Node {
		t, a, v := b.scan()
		return plan.Where(plan.Where(t, plan.Call(plan.OpNe, v, num(0))), plan.Call(plan.OpEq, plan.Call(plan.OpDiv, a, v), num(0)))
	}, "SELECT * FROM (SELECT * FROM t WHERE b <> 0) AS q1 WHERE a // b = 0"},

	{"an unread aggregate still makes one row", func(b *builder) plan.Node {
		return b.project(&plan.Aggregate{Input: b.Scan(b.t), Aggs: b.call(plan.Count)}, num(7))
	}, "SELECT 7 FROM (SELECT count(*) AS n FROM t) AS q1"},

	{"an aggregate without columns makes one row", func(b *builder) plan.Node {
		return b.project(&plan.Aggregate{Input: b.Scan(b.t)}, num(7))
	}, "SELECT 7 FROM (SELECT count(*) AS n FROM t) AS q1"},

	{"an aggregate of outer columns stays in its subquery", func(b *builder) plan.Node {
		t, a, _ := b.scan()
		return b.project(t, plan.Scalar(&plan.Aggregate{Input: b.Scan(b.t), Aggs: b.call(plan.Count, a)}))
	}, "SELECT (SELECT count(q1.x) FROM (SELECT *, t.a AS x FROM t AS t_2) AS q1) FROM t"},

	{"twin keys stay apart in grouping sets", func(b *builder) plan.Node {
		t, a, _ := b.scan()
		return &plan.Aggregate{Input: t, Keys: b.items(a, a), Sets: [][]int{{0}, {1}}}
	}, "SELECT a, a_2 FROM (SELECT *, a AS a_2 FROM t) AS q1 GROUP BY GROUPING SETS ((a), (a_2))"},

	{"a constant key is no position", func(b *builder) plan.Node {
		return &plan.Sort{Input: b.Scan(b.t), Order: by(num(9))}
	}, "SELECT * FROM t ORDER BY CAST(9 AS INTEGER) NULLS LAST"},

	{"a fallible item waits for LIMIT, and the order is kept", func(b *builder) plan.Node {
		t, a, v := b.scan()
		top := &plan.Limit{Input: t, Order: []plan.SortKey{{Expr: v, Desc: true, NullsFirst: true}}, Count: 2}
		return b.project(top, plan.Call(plan.OpDiv, a, v))
	}, "SELECT a // b AS x FROM (SELECT * FROM t ORDER BY b DESC NULLS FIRST LIMIT 2) AS q1 ORDER BY b DESC NULLS FIRST"},

	{"an alias hides no column", func(b *builder) plan.Node {
		t, a, v := b.scan()
		return &plan.Project{Input: &plan.Sort{Input: t, Order: by(a)},
			Items: []plan.Item{{Col: b.Column("a", plan.Integer), Expr: v}}}
	}, "SELECT b FROM t ORDER BY a NULLS LAST"},

	{"a sum is cast only where its type counts", func(b *builder) plan.Node {
		t, a, _ := b.scan()
		group := &plan.Aggregate{Input: t, Aggs: b.call(plan.Sum, a)}
		return b.project(group, col(group, 0), plan.Call(plan.OpMul, col(group, 0), plan.Lit(plan.Int(2), plan.BigInt)))
	}, "SELECT sum(a), CAST(sum(a) AS BIGINT) * 2 FROM t"},

	{"operands keep their grouping", func(b *builder) plan.Node {
		t, a, v := b.scan()
		return b.project(t, plan.Call(plan.OpSub, a, plan.Call(plan.OpSub, v, num(-1))), plan.Call(plan.OpNeg, plan.Call(plan.OpNeg, a)))
	}, "SELECT a - (b - -1), -(-a) FROM t"},

	{"a list of one subquery is no IN subquery", func(b *builder) plan.Node {
		t, a, _ := b.scan()
		none := &plan.Values{Cols: []plan.Column{b.Column("v", plan.Integer)}}
		return b.project(t, plan.Call(plan.OpIn, a, plan.Scalar(none)))
	}, "SELECT a IN (CAST((SELECT CAST(NULL AS INTEGER) WHERE FALSE) AS INTEGER)) FROM t"},

	{"a CTE of draws is computed once, and hides no table", func(b *builder) plan.Node {
		with := &plan.With{ID: b.CTE(), Name: "T", Mode: plan.NotMaterialized, Def: b.project(b.Scan(b.t), coin())}
		ref := func() plan.Node { return &plan.CTERef{ID: with.ID, Cols: b.Columns(with.Def.Columns())} }
		with.Body = &plan.SetOp{Kind: plan.Except, Left: ref(), Right: ref(), Cols: b.Columns(with.Def.Columns())}
		return with
	}, `WITH "T_2" AS MATERIALIZED (SELECT random() < 0.5 AS x FROM t) SELECT x FROM "T_2" EXCEPT SELECT x FROM "T_2"`},

	{"a struct with no field in common is rebuilt", func(b *builder) plan.Node {
		t, a, _ := b.scan()
		typ := func(name string) plan.Type { return plan.StructOf(plan.Field{Name: name, Type: plan.Integer}) }
		return b.project(t, plan.Cast(plan.MakeStruct(typ("p"), a), typ("q")))
	}, "SELECT CASE WHEN {'p': a} IS NOT NULL THEN {'q': CAST(NULL AS INTEGER)} END FROM t"},
}

func TestShapes(t *testing.T) {
	e, d := duckdb.New(), sqltext.DuckDB()
	defer e.Close()
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			b := newBuilder()
			c := b.withQuery(shape.build(b))
			if err := plan.Validate(c); err != nil {
				t.Fatal(err)
			}
			if got := oneLine(must(d.Query(c))); got != shape.want {
				t.Errorf("got  %s\nwant %s", got, shape.want)
			}
			if err := run(t, e, d, c); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestDialectsSpellOnePlan(t *testing.T) {
	b := newBuilder()
	t1, a, _ := b.scan()
	t2, c, _ := b.scan()
	semi := &plan.Join{Kind: plan.SemiJoin, Left: t1, Right: t2, On: plan.Call(plan.OpEq, plan.Call(plan.OpDiv, a, num(2)), c)}
	text := plan.Lit(plan.Text(`it's \`), plan.Varchar)
	query := b.withQuery(b.project(semi, plan.Call(plan.OpLike, text, text)))
	for name, want := range map[string]string{
		"duckdb": `SELECT 'it''s \' LIKE 'it''s \' FROM t SEMI JOIN t AS t_2 ON t.a // 2 = t_2.a`,
		"datafusion": `SELECT 'it''s \' LIKE 'it''s \\' AS x FROM t ` +
			`LEFT SEMI JOIN t AS t_2 ON t.a / CAST(2 AS INTEGER) = t_2.a`,
		"spark": `SELECT 'it\'s \\' LIKE 'it\'s \\\\' FROM t LEFT SEMI JOIN t AS t_2 ON t.a DIV 2 = t_2.a`,
	} {
		if got := oneLine(must(must(sqltext.Named(name)).Query(query))); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}
