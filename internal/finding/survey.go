package finding

import (
	"math"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// survey collects the conditions that hold for a case.
type survey map[string]bool

func (s survey) note(name string, holds bool) {
	if holds {
		s[name] = true
	}
}

func (s survey) plan(c *plan.Case) {
	// The IS NOT TRUE of a DELETE and the CASE of an UPDATE are in the plan alone.
	if change, _ := c.Change(); change != nil && change.Picked != nil {
		c = c.WithQuery(change.Picked)
	}
	for _, f := range plan.Features(c) {
		_, listed := conditions[string(f)]
		s.note(string(f), listed)
	}
	var values []plan.Value
	for _, t := range c.Tables {
		s.table(t)
		values = append(values, slices.Concat(t.Rows...)...)
	}
	s.note("null", slices.ContainsFunc(values, holdsNull))
	plan.Walk(c.Query, func(n plan.Node) {
		s.operator(n)
		for _, e := range plan.Exprs(n) {
			s.draws(n, e)
			e.Walk(s.expr)
			e.Walk(func(e *plan.Expr) { values = append(values, e.Value()) })
		}
	})
	s.values(values)
}

func holdsNull(v plan.Value) bool { return v.IsNull() || slices.ContainsFunc(v.Items(), holdsNull) }

func (s survey) table(t *plan.Table) {
	s.note("empty_table", len(t.Rows) == 0)
	const few, large = 32, 2048
	rows := len(t.Rows) * max(1, t.Repeat)
	s.note("many_rows", few < rows && rows <= large)
	s.note("not_null", slices.ContainsFunc(t.Columns, func(c plan.TableColumn) bool { return c.NotNull }))
	for _, c := range t.Columns {
		s.typ(c.Type)
	}
	for _, e := range t.Past {
		s[pastPrefix+string(e.Kind)] = true
	}
	for _, key := range t.Keys {
		s.note("composite_key", len(key.Columns) > 1)
		nulls := 0
		for _, row := range t.Rows {
			if slices.ContainsFunc(key.Columns, func(name string) bool { return row[t.Index(name)].IsNull() }) {
				nulls++
			}
		}
		s.note("unique_nulls", nulls > 1)
	}
}

func (s survey) typ(t plan.Type) { s.note(typePrefix+t.EngineName(), t.Kind() == plan.KindRanked) }

// types counts the engine's own types, whose ranks have nothing in common.
func (s survey) types() (n int) {
	for name := range s {
		if strings.HasPrefix(name, typePrefix) {
			n++
		}
	}
	return n
}

// file notes how a file differs from its table in the columns that are read.
func (s survey) file(scan *plan.Scan, f plan.File) {
	for _, name := range scan.Sources {
		c := scan.Table.Columns[scan.Table.Index(name)]
		at := slices.IndexFunc(f.Columns, func(field plan.Field) bool { return field.Name == c.Name })
		inPath := slices.ContainsFunc(f.Partition, func(v plan.PartitionValue) bool { return v.Column == c.Name })
		s.note("missing_column", at < 0 && !inPath)
		s.note("file_type", at >= 0 && f.Columns[at].Type != c.Type)
	}
}

func (s survey) values(values []plan.Value) {
	spellings, ranks := map[string]string{}, map[int64]string{}
	for i := 0; i < len(values); i++ {
		v := values[i]
		values = append(values, v.Items()...)
		switch v.Kind() {
		case plan.KindDouble:
			s.note("nan", math.IsNaN(v.Float()))
			s.note("infinity", math.IsInf(v.Float(), 0))
			s.note("equal_twins", v.Float() == 0 && math.Signbit(v.Float()))
		case plan.KindText:
			other, seen := spellings[strings.ToLower(v.Text())]
			s.note("equal_twins", s["collation"] && seen && other != v.Text())
			spellings[strings.ToLower(v.Text())] = v.Text()
		case plan.KindRanked:
			other, seen := ranks[v.Int()]
			s.note("equal_twins", seen && other != v.Text() && s.types() == 1)
			s.note("nan", strings.EqualFold(v.Text(), "nan"))
			s.note("infinity", slices.Contains([]string{"inf", "infinity"}, strings.ToLower(strings.TrimPrefix(v.Text(), "-"))))
			ranks[v.Int()] = v.Text()
		}
	}
}

func (s survey) operator(n plan.Node) {
	switch n := n.(type) {
	case *plan.Scan:
		for _, f := range n.Table.Files {
			s.file(n, f)
		}
	case *plan.Join:
		s.note("join", !n.Kind.PadsLeft() && !n.Kind.PadsRight())
	case *plan.Unnest:
		s.note("unnested_key", len(plan.Derive(n.Input).Keys) > 0)
	case *plan.SetOp:
		plain := n.Kind == plan.Union && n.All
		s.note("union_all", plain)
		s.note("set_operation", !plain)
		s.note("union_distinct", n.Kind == plan.Union && !n.All)
	case *plan.Aggregate:
		s.calls(n.Aggs)
		s.note("total", len(n.Keys) == 0)
		s.keys(plan.Exprs(n)[:len(n.Keys)])
	case *plan.Window:
		s.calls(n.Aggs)
		for _, a := range n.Aggs {
			s.keys(a.Partition)
			s.note("partition", len(a.Partition) > 0)
			s.note("partition_keys", len(a.Partition) > 1)
			s.note("own_order", len(a.OwnOrder) > 0)
			s.note("computed_key", slices.ContainsFunc(a.Order, func(k plan.SortKey) bool { return isComputed(k.Expr) }))
		}
	case *plan.DistinctOn:
		s.keys(n.On)
	case *plan.Limit:
		s.note("top_n", len(n.Order) > 0)
		s.keys(plan.Exprs(n))
	case *plan.Sort:
		s.keys(plan.Exprs(n))
	}
}

func (s survey) keys(keys []*plan.Expr) {
	for i, key := range keys {
		s.note("repeated_key", slices.ContainsFunc(keys[:i], key.Equal))
		s.note("computed_key", isComputed(key))
	}
}

func isComputed(e *plan.Expr) bool { return len(e.Args()) > 0 }

// calls notes the calls but for the plainest, toward which the shrinker turns any that does not matter.
func (s survey) calls(calls []plan.Agg) {
	for _, a := range calls {
		name, _, _ := a.Func.Native()
		s.note(callPrefix+name, !slices.Contains([]plan.AggFunc{plan.Count, plan.RowNumber, plan.Min}, a.Func))
		s.note("ignore_nulls", a.IgnoreNulls)
	}
}

func (s survey) draws(host plan.Node, e *plan.Expr) {
	draws := 0
	e.Walk(func(e *plan.Expr) {
		if e.Op() == plan.OpRandom {
			draws++
		}
	})
	_, filter := host.(*plan.Filter)
	_, join := host.(*plan.Join)
	s.note("volatile_filter", draws > 0 && (filter || join))
	s.note("volatile_column", draws > 0 && !filter && !join)
	s.note("two_draws", draws > 1)
}

func (s survey) expr(e *plan.Expr) {
	s.typ(e.Type())
	switch e.Op() {
	case plan.OpIn:
		s["in_list"] = true
	case plan.OpIsDistinct, plan.OpIsNotDistinct:
		s["null_safe"] = true
	case plan.OpAny, plan.OpAll:
		s["in_or_any"] = true
		s.note("row_in", len(e.Args()) > 1)
	case plan.OpStruct:
		s["built_struct"] = true
	case plan.OpOr:
		s["or"] = true
	case plan.OpIsTrue, plan.OpIsNotTrue, plan.OpIsFalse, plan.OpIsNotFalse:
		s["truth_test"] = true
	case plan.OpTryCast:
		s["try_cast"] = true
	case plan.OpNative:
		s.note("try_cast", e.Name() == string(plan.OpTryCast))
		s.note(callPrefix+e.Name(), e.Name() != string(plan.OpTryCast))
	default:
		// What stands around a draw only keeps its outcomes few.
		s.note(callPrefix+string(e.Op()), isComputed(e) && !e.Volatile() && !e.Op().IsComparison() && !slices.Contains(plainOps, e.Op()))
	}
}

// plainOps are the functions toward which the shrinker turns any that does not matter, and those that have a condition as a feature.
var plainOps = []plan.Op{
	plan.OpAnd, plan.OpNot, plan.OpIsNull, plan.OpIsNotNull, plan.OpAdd, plan.OpCast, plan.OpLike,
	plan.OpCase, plan.OpSimpleCase, plan.OpCoalesce, plan.OpNullIf,
	plan.OpField, plan.OpList, plan.OpVariantGet, plan.OpTryVariantGet,
}

// keywords give the conditions of a script without a plan, as far as its words show them.
var keywords = map[string]string{
	"offset": "offset", "recursive": "recursive_cte", "rollup": "grouping_sets", "cube": "grouping_sets",
	"sets": "grouping_sets", "asof": "asof_join", "unnest": "unnest", "variant": "variant", "join": "join",
	"exists": "exists", "group": "aggregate", "distinct": "distinct", "over": "window", "except": "set_operation",
	"intersect": "set_operation", "limit": "limit", "unique": "keys", "primary": "keys", "collate": "collation",
	"like": "like", "where": "filter", "order": "sort", "case": "case", "view": "view", "lateral": "lateral",
}

func (s survey) text(c *plan.Case) {
	s[textHash(c)] = true
	notLetter := func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') }
	for _, statement := range append(slices.Clip(c.Setup), c.SQL) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(statement), notLetter) {
			s.note(keywords[word], keywords[word] != "")
		}
	}
}
