package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// decorrelateScalarRule replaces a correlated scalar aggregate by a left join:
//
//	SELECT (SELECT count(*) + 1 FROM r WHERE c = a) FROM t
//	SELECT coalesce(n, 0) + 1 FROM t LEFT JOIN (SELECT c, count(*) n FROM r GROUP BY c) ON c = a
//
// The rows that an equality picks for an outer row are exactly one group, so the
// join neither adds nor drops a row. What lies above the aggregate moves into the
// outer expression, and so also sees the aggregate of no rows: 0 for each count,
// and NULL for every other call. It must refuse these:
//
//	(SELECT count(*) FROM r WHERE c < a)                -- several groups
//	(SELECT count(*) FROM r WHERE c = a GROUP BY d)     -- two rows are an error
//	(SELECT sum(CAST(s AS INTEGER)) FROM r WHERE c = a) -- fails in a group that nobody asks for
func decorrelateScalarRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "decorrelate_scalar",
		Doc:  "Turns a correlated scalar aggregate into a left join with a grouped subquery.",
		Guards: []optimizer.Guard{
			{Name: "null_on_empty", Doc: "The join pads an unmatched row with NULL, but the count of no rows is 0.", Faults: []string{"K14"}},
			{Name: "global", Doc: "A subquery with its own GROUP BY has no row for an empty input, and so is NULL.", Faults: []string{"K15"}},
			{Name: "one_group", Doc: "Unless equalities fix every key, an outer row meets several groups and is repeated."},
			{Name: "total", Doc: "The join computes every group, also those that no outer row asks for."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			switch n := n.(type) {
			case *plan.Filter:
				if !n.Cond.HasSubquery() {
					return nil
				}
				if out := joinScalars(c, n, n.Input); out != nil {
					return exactColumns(out, n.Columns())
				}
			case *plan.Project:
				// A join would come between the answer and the sort that orders it.
				if sort, _ := plan.OrderOf(n); sort == nil && slices.ContainsFunc(n.Items, func(it plan.Item) bool { return it.Expr.HasSubquery() }) {
					return joinScalars(c, n, n.Input)
				}
			}
			return nil
		},
	}
}

// joinScalars decorrelates the subqueries in n's expressions. It returns nil if it can do none.
func joinScalars(c *optimizer.Context, n, input plan.Node) plan.Node {
	outer, joined := plan.Output(input), input
	out := plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr {
		return e.Transform(func(e *plan.Expr) *plan.Expr {
			// SQL does not say how often a subquery draws, so a volatile one is left alone.
			if e.Op() != plan.OpScalar || e.Volatile() || e.Free().Empty() || !e.Free().SubsetOf(outer) {
				return e
			}
			s := matchScalarAggregate(e.Query(), outer)
			if s == nil || !s.joinable(c) {
				return e
			}
			joined, e = s.join(c, joined)
			return e
		})
	}})
	if joined == input {
		return nil
	}
	return withInput(out, joined)
}

// scalarAggregate is a subquery taken apart.
type scalarAggregate struct {
	value *plan.Expr      // of the subquery, given the aggregate's row
	agg   *plan.Aggregate // without the correlated conjuncts
	links []*plan.Expr    // those conjuncts, each as inner <comparison> outer
}

// matchScalarAggregate matches projections and filters, over an aggregate, over
// a filter that alone reads the outer columns.
func matchScalarAggregate(q plan.Node, outer plan.ColumnSet) *scalarAggregate {
	value := plan.Ref(q.Columns()[0])
	for {
		switch n := q.(type) {
		case *plan.Project:
			if readsItem(value, n.Items, (*plan.Expr).HasSubquery) {
				return nil
			}
			q, value = n.Input, value.Substitute(itemExprs(n.Items))
		case *plan.Filter:
			q, value = n.Input, valueIf(n.Cond, value)
		case *plan.Aggregate:
			f, ok := n.Input.(*plan.Filter)
			if !ok || n.Sets != nil {
				return nil
			}
			links, local := splitConjuncts(f.Cond, func(e *plan.Expr) bool { return e.Free().Intersects(outer) })
			for i, e := range links {
				if links[i] = innerFirst(e, outer); links[i] == nil {
					return nil
				}
			}
			agg := &plan.Aggregate{Input: plan.Where(f.Input, local...), Keys: n.Keys, Aggs: n.Aggs}
			if len(links) == 0 || !plan.Free(agg).Empty() {
				return nil
			}
			return &scalarAggregate{value, agg, links}
		default:
			return nil
		}
	}
}

func valueIf(cond, value *plan.Expr) *plan.Expr {
	return plan.Call(plan.OpCase, cond, value, nullOf(value.Type()))
}

// innerFirst returns e as inner <comparison> outer, or nil if it has another form.
func innerFirst(e *plan.Expr, outer plan.ColumnSet) *plan.Expr {
	if !e.Op().IsComparison() || e.HasSubquery() {
		return nil
	}
	if e.Arg(0).Free().Intersects(outer) {
		e = plan.Call(mirrorComparison(e.Op()), e.Arg(1), e.Arg(0))
	}
	if e.Arg(0).Free().Intersects(outer) || !e.Arg(1).Free().SubsetOf(outer) {
		return nil
	}
	return e
}

func (s *scalarAggregate) joinable(c *optimizer.Context) bool {
	inequality := func(e *plan.Expr) bool { return e.Op() != plan.OpEq }
	unfixed := func(k plan.Item) bool {
		return !slices.ContainsFunc(s.links, func(e *plan.Expr) bool { return e.Arg(0).Equal(k.Expr) })
	}
	return c.Guard("one_group", !slices.ContainsFunc(s.links, inequality) && !slices.ContainsFunc(s.agg.Keys, unfixed)) &&
		c.Guard("total", !plan.Fallible(s.agg) && !slices.ContainsFunc(s.links, (*plan.Expr).Fallible))
}

// join returns input joined with the groups, and the subquery's value over that join.
func (s *scalarAggregate) join(c *optimizer.Context, input plan.Node) (plan.Node, *plan.Expr) {
	groups := &plan.Aggregate{Input: s.agg.Input, Keys: slices.Clone(s.agg.Keys), Aggs: s.agg.Aggs}
	on := make([]*plan.Expr, len(s.links))
	for i, link := range s.links {
		k := slices.IndexFunc(groups.Keys, func(k plan.Item) bool { return k.Expr.Equal(link.Arg(0)) })
		if k < 0 {
			k = len(groups.Keys)
			groups.Keys = append(groups.Keys, plan.Item{Col: c.IDs().Column("key", link.Arg(0).Type()), Expr: link.Arg(0)})
		}
		on[i] = link.WithArgs(plan.Ref(groups.Keys[k].Col), link.Arg(1))
	}
	joined := &plan.Join{Kind: plan.LeftJoin, Left: input, Right: groups, On: plan.And(on...)}
	if !c.Guard("global", len(s.agg.Keys) == 0) {
		// A key that compared true is not NULL, so it marks the matched rows.
		return joined, valueIf(plan.Call(plan.OpIsNotNull, on[0].Arg(0)), s.value)
	}
	zeroes := map[plan.ColumnID]*plan.Expr{}
	for _, call := range s.agg.Aggs {
		if s.value.Free().Has(call.Col.ID) && !c.Guard("null_on_empty", call.Func != plan.Count) {
			zeroes[call.Col.ID] = plan.Call(plan.OpCoalesce, plan.Ref(call.Col), plan.Lit(plan.Int(0), plan.BigInt))
		}
	}
	return joined, s.value.Substitute(zeroes)
}
