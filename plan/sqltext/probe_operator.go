package sqltext

import "github.com/planfuzz/planfuzz/plan"

// operatorProbe returns a query that uses the named operator or kind of subquery.
func (k *kit) operatorProbe(name construct) plan.Node {
	t, a, b := k.scan()
	positive := plan.Call(plan.OpGt, a, b)
	switch name {
	case "lateral":
		return &plan.Join{Kind: plan.CrossJoin, Lateral: true, Left: t, Right: k.column(b)}
	case lateralCondition:
		return &plan.Join{Kind: plan.LeftJoin, Lateral: true, Left: t, Right: k.column(b), On: positive}
	case subqueryInOuterJoin:
		return &plan.Join{Kind: plan.LeftJoin, Left: t, Right: k.column(nil), On: plan.Exists(k.column(b))}
	case outerInSemiJoin, outerBelowFullJoin, outerBelowJoin:
		kind := map[construct]plan.JoinKind{outerInSemiJoin: plan.SemiJoin, outerBelowFullJoin: plan.FullJoin, outerBelowJoin: plan.InnerJoin}[name]
		left, right := k.column(nil), k.column(b)
		on := plan.Call(plan.OpEq, plan.Ref(left.Columns()[0]), plan.Ref(right.Columns()[0]))
		return plan.Where(t, plan.Exists(&plan.Join{Kind: kind, Left: left, Right: right, On: on}))
	case "full_join":
		return k.selfJoin(plan.FullJoin, plan.OpEq)
	case unequalFullJoin:
		return k.selfJoin(plan.FullJoin, plan.OpLt)
	case "semi_join":
		return k.selfJoin(plan.SemiJoin, plan.OpEq)
	case "distinct_on":
		return &plan.DistinctOn{Input: t, On: []*plan.Expr{b}, Order: []plan.SortKey{{Expr: a}}}
	case "unnest":
		list := plan.Lit(plan.List(plan.Int(1)), plan.ListOf(plan.Integer))
		return &plan.Unnest{Input: t, List: list, Col: k.ids.Column("x", plan.Integer)}
	case "materialized_cte":
		with := &plan.With{ID: k.ids.CTE(), Name: "kept", Mode: plan.Materialized, Def: t}
		with.Body = &plan.CTERef{ID: with.ID, Cols: k.ids.Columns(t.Cols)}
		return with
	case "intersect_all", "except_all":
		u, _, _ := k.scan()
		return &plan.SetOp{Kind: plan.SetKind(name[:len(name)-len("_all")]), All: true, Left: t, Right: u, Cols: k.ids.Columns(t.Cols)}
	case "recursive_cte", "recursive_union", derivedRecursion:
		r := &plan.Recursive{ID: k.ids.CTE(), Name: "r", All: name != "recursive_union", Anchor: t, Cols: k.ids.Columns(t.Cols)}
		self := &plan.CTERef{ID: r.ID, Cols: k.ids.Columns(t.Cols)}
		r.Step = plan.Where(self, plan.Call(plan.OpLt, plan.Ref(self.Cols[0]), integer(0)))
		if name == derivedRecursion {
			r.Step = plan.Where(r.Step, plan.BoolLit(true))
		}
		return r
	case rereadDraws:
		def := k.project(t, plan.Call(plan.OpRandom))
		with := &plan.With{ID: k.ids.CTE(), Name: "drawn", Def: def}
		left := &plan.CTERef{ID: with.ID, Cols: k.ids.Columns(def.Columns())}
		right := &plan.CTERef{ID: with.ID, Cols: k.ids.Columns(def.Columns())}
		unmatched := &plan.SetOp{Kind: plan.Except, Left: left, Right: right, Cols: k.ids.Columns(left.Cols)}
		with.Body = &plan.Aggregate{Input: unmatched, Aggs: k.call(plan.Agg{Func: plan.Count})}
		return with
	case uncorrelatedExists:
		return plan.Where(t, plan.Exists(k.column(nil)))
	case "quantified":
		return plan.Where(t, plan.Any(plan.OpGt, k.column(nil), a))
	case "row_in":
		u, _, _ := k.scan()
		return plan.Where(t, plan.Any(plan.OpEq, u, a, b))
	case "grouping_sets":
		key := []plan.Item{{Col: k.ids.Column("a", plan.Integer), Expr: a}}
		return &plan.Aggregate{Input: t, Keys: key, Sets: [][]int{{0}, {}}}
	case "filtered_aggregate":
		return &plan.Aggregate{Input: t, Aggs: k.call(plan.Agg{Func: plan.Count, Filter: positive})}
	case construct(plan.BoolAnd), construct(plan.BoolOr):
		group := &plan.Aggregate{Input: t, Aggs: k.call(plan.Agg{Func: plan.AggFunc(name), Args: []*plan.Expr{positive}})}
		return k.project(group, integer(1))
	case "ordered_aggregate":
		call := plan.Agg{Func: plan.Sum, Args: []*plan.Expr{b}, Order: []plan.SortKey{{Expr: a}}}
		if k.has[string(plan.StringAgg)] {
			call.Func, call.Args = plan.StringAgg, []*plan.Expr{plan.Cast(b, plan.Varchar), varchar(",")}
		}
		return &plan.Aggregate{Input: t, Aggs: k.call(call)}
	case construct(plan.StringAgg), distinctStringAgg:
		call := plan.Agg{Func: plan.StringAgg, Args: []*plan.Expr{plan.Cast(b, plan.Varchar), varchar(",")}, Distinct: name == distinctStringAgg}
		return &plan.Aggregate{Input: t, Aggs: k.call(call)}
	}
	call := plan.Agg{Func: plan.Count, Args: []*plan.Expr{b}, Distinct: name == distinctWindow}
	switch name {
	case filteredWindow:
		call.Filter = positive
	case groupsFrame:
		call.Order, call.Frame = []plan.SortKey{{Expr: a}}, &plan.Frame{Unit: plan.Groups, Start: -1}
	case frameExclusion:
		call.Order, call.Frame = []plan.SortKey{{Expr: a}}, &plan.Frame{Unit: plan.Rows, Start: -1, Exclude: "TIES"}
	case ignoreNulls:
		call.Func, call.Order, call.IgnoreNulls = plan.Lag, []plan.SortKey{{Expr: a}}, true
	case ownOrder:
		call.Func, call.OwnOrder = plan.FirstValue, []plan.SortKey{{Expr: a}}
	case intervalOffset:
		call.Order, call.Frame = []plan.SortKey{{Expr: plan.Lit(plan.Days(0), plan.Date)}}, &plan.Frame{Unit: plan.Range, Start: -1}
	case computedOffset:
		call.Order, call.Frame = []plan.SortKey{{Expr: a}}, &plan.Frame{Unit: plan.Rows, Start: -1, Offset: a}
	case "window", distinctWindow:
	default:
		return nil
	}
	return &plan.Window{Input: t, Aggs: k.call(call)}
}
