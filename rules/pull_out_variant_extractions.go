package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pullOutVariantExtractionsRule computes variant extractions in a projection
// below the aggregate, sort or join that uses them. Repeated, it sinks them
// through chains of joins to just above the scan, which can then take them.
//
// An extraction depends on one column of one row, so it has the same value
// wherever that column is handed on unchanged. Two things can differ lower
// down. There may be more rows, so a failing extraction moves only where every
// row reaches its use. And an outer join pads the slot with NULL, which is
// right only for an expression that is NULL for a NULL variant.
//
// It must leave the cast above the join, since an unmatched row may fail it, in
//
//	SELECT CAST(t.v.p AS INT) FROM t JOIN s ON t.k = s.k
func pullOutVariantExtractionsRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "pull_out_variant_extractions",
		Doc:  "Moves variant extractions below aggregates, sorts and joins, towards the scan.",
		Guards: slotGuards(
			optimizer.Guard{Name: "join_keeps_rows", Faults: []string{"D1"}, Doc: "A failing extraction stays above a join that drops rows, and in a condition, which a row without partners never meets."},
			optimizer.Guard{Name: "preserved_side", Faults: []string{"D4"}, Doc: "A failing extraction does not enter the side of an outer join whose unmatched rows are dropped."},
			optimizer.Guard{Name: "no_limit", Doc: "A failing extraction stays above a limit, which drops rows."},
			optimizer.Guard{Name: "strict", Faults: []string{"D5"}, Doc: "Only an expression that is NULL for a NULL variant enters a side that is padded with NULL."},
			optimizer.Guard{Name: "same_column", Faults: []string{"D7"}, Doc: "An extraction goes to the input that has its column's id; both may have its name."},
			optimizer.Guard{Name: "slots_hidden", Faults: []string{"D8"}, Doc: "A sort hands on its slots, so a projection above it must drop them."},
		),
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			if !usesExtraction(n) || !c.Enabled(pushVariantName) {
				return nil
			}
			switch n := n.(type) {
			case *plan.Aggregate:
				return pullOutOfAggregate(c, n)
			case *plan.Project:
				return pullOutBelow(c, n)
			case *plan.Join:
				return pullOutOfJoin(c, &plan.Project{Input: n, Items: plan.Pass(n.Columns()...)}, n)
			}
			return pullOutOfBareSort(c, n)
		},
	}
}

// usesExtraction is the cheap test that most nodes fail.
func usesExtraction(n plan.Node) bool {
	inItem := func(it plan.Item) bool { return hasExtraction(it.Expr) }
	inKey := func(k plan.SortKey) bool { return hasExtraction(k.Expr) }
	switch n := n.(type) {
	case *plan.Project:
		_, stacked := n.Input.(*plan.Project)
		return slices.ContainsFunc(n.Items, inItem) || !stacked && usesExtraction(n.Input)
	case *plan.Aggregate:
		return slices.ContainsFunc(n.Keys, inItem) || slices.ContainsFunc(n.Aggs, func(a plan.Agg) bool {
			return slices.ContainsFunc(a.Args, hasExtraction) || hasExtraction(a.Filter) || slices.ContainsFunc(a.Order, inKey)
		})
	case *plan.Join:
		return hasExtraction(n.On)
	case *plan.Sort:
		return slices.ContainsFunc(n.Order, inKey)
	case *plan.Limit:
		return slices.ContainsFunc(n.Order, inKey)
	}
	return false
}

// wrappedVariant returns the column that e extracts from, if e is an extraction
// or a call on one and on constants. Such a call moves with its extraction.
func wrappedVariant(e *plan.Expr) (col plan.Column, ok bool) {
	if isExtraction(e) {
		return pathRoot(e.Arg(0)).Column(), true
	}
	for _, a := range e.Args() {
		if isLiteral(a) {
			continue
		}
		if ok {
			return col, false
		}
		if col, ok = wrappedVariant(a); !ok {
			break
		}
	}
	return col, ok && e.Function() != nil && !e.Volatile()
}

// from returns a mover that takes the extractions of these columns.
func (s *slots) from(cols plan.ColumnSet, noMoreRows func() bool) mover {
	return func(e *plan.Expr, conditional bool) *plan.Expr {
		if col, ok := wrappedVariant(e); !ok || !cols.Has(col.ID) {
			return nil
		}
		return s.take(e, conditional, noMoreRows)
	}
}

// over returns input with the slots added. Of the columns that it only hands
// on, it keeps the needed ones: so a raw variant goes with its last use.
func (s *slots) over(input plan.Node, needed plan.ColumnSet) plan.Node {
	if len(s.items) == 0 {
		return input
	}
	p, ok := input.(*plan.Project)
	if !ok || slices.ContainsFunc(s.items, func(it plan.Item) bool { return !it.Expr.Free().SubsetOf(handedOn(p)) }) {
		p = &plan.Project{Input: input, Items: plan.Pass(input.Columns()...)}
	}
	items := slices.DeleteFunc(slices.Clone(p.Items), func(it plan.Item) bool { return isColumnPath(it.Expr) && !needed.Has(it.Col.ID) })
	below := itemExprs(p.Items)
	for _, it := range s.items {
		items = append(items, plan.Item{Col: it.Col, Expr: it.Expr.Substitute(below)})
	}
	return &plan.Project{Input: p.Input, Items: items}
}

// handedOn returns the columns of p that it does not compute.
func handedOn(p *plan.Project) plan.ColumnSet {
	var cols plan.ColumnSet
	for _, it := range p.Items {
		if isColumnPath(it.Expr) {
			cols = cols.With(it.Col.ID)
		}
	}
	return cols
}

func pullOutOfAggregate(c *optimizer.Context, n *plan.Aggregate) plan.Node {
	s := slots{c: c}
	move := s.from(plan.Output(n.Input), nil)
	out := *move.offerAll(&plan.Aggregate{Keys: n.Keys, Sets: n.Sets}).(*plan.Aggregate)
	for _, a := range n.Aggs {
		a.Filter, a.Args, a.Order = move.offer(a.Filter, false), slices.Clone(a.Args), slices.Clone(a.Order)
		for i, e := range a.Args {
			a.Args[i] = move.offer(e, a.Filter != nil)
		}
		for i, k := range a.Order {
			a.Order[i].Expr = move.offer(k.Expr, true)
		}
		out.Aggs = append(out.Aggs, a)
	}
	if len(s.items) == 0 {
		return nil
	}
	out.Input = s.over(n.Input, columnsReadBy(&out))
	return &out
}

// pullOutBelow moves the extractions of a projection and of its input below that input.
func pullOutBelow(c *optimizer.Context, p *plan.Project) plan.Node {
	switch input := p.Input.(type) {
	case *plan.Join:
		return pullOutOfJoin(c, p, input)
	case *plan.Sort, *plan.Limit:
		return pullOutOfSort(c, p)
	case *plan.Project:
		s := slots{c: c}
		if out := s.from(handedOn(input), nil).offerAll(p); len(s.items) > 0 {
			return withInput(out, s.over(input, columnsReadBy(out)))
		}
	}
	return nil
}

// pullOutOfSort takes a projection over a sort or a limit.
func pullOutOfSort(c *optimizer.Context, p *plan.Project) plan.Node {
	s, cols := slots{c: c}, plan.Output(p.Input)
	_, limited := p.Input.(*plan.Limit)
	sorted := s.from(cols, nil).offerAll(p.Input)
	out := s.from(cols, func() bool { return c.Guard("no_limit", !limited) }).offerAll(p)
	if len(s.items) == 0 {
		return nil
	}
	return withInput(out, withInput(sorted, s.over(plan.Inputs(sorted)[0], columnsReadBy(out, sorted))))
}

// pullOutOfBareSort takes a sort or a limit that has no projection of its own.
func pullOutOfBareSort(c *optimizer.Context, n plan.Node) plan.Node {
	for above := range c.Ancestors() {
		if _, ok := above.(*plan.Project); ok {
			return nil // An answer's order does not survive a second projection.
		}
		if _, ok := above.(*plan.With); !ok {
			break
		}
	}
	out, ok := pullOutOfSort(c, &plan.Project{Input: n, Items: plan.Pass(n.Columns()...)}).(*plan.Project)
	switch {
	case !ok:
		return nil
	case c.Guard("slots_hidden", slices.Equal(out.Input.Columns(), n.Columns())):
		return out.Input
	}
	return out
}
