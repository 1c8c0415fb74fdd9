package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// referenceFilters returns, for each reference to a CTE, the conjuncts that
// its rows must pass and that the definition can test, in the definition's columns.
func referenceFilters(c *optimizer.Context, with *plan.With) [][]*plan.Expr {
	r := referenceSearch{c: c, with: with}
	r.visit(with.Body, nil)
	return r.filters
}

type referenceSearch struct {
	c       *optimizer.Context
	with    *plan.With
	filters [][]*plan.Expr
}

// visit finds the references in n. Every row of n must pass the conjuncts above.
func (r *referenceSearch) visit(n plan.Node, above []*plan.Expr) {
	var below []*plan.Expr
	switch n := n.(type) {
	case *plan.CTERef:
		if n.ID == r.with.ID {
			r.filters = append(r.filters, r.usable(n, above))
		}
	case *plan.With:
		if !r.c.Guard("counts_other_ctes", cteRefCount(n.Def, r.with.ID) == 0) {
			r.visit(n.Def, nil)
		}
		r.visit(n.Body, above)
		return
	case *plan.Filter:
		if r.leadsToReference(n.Input) {
			below = append(plan.Conjuncts(n.Cond), above...)
		}
	case *plan.Project:
		if len(above) > 0 {
			below = substituteAll(above, itemExprs(n.Items))
		}
	case *plan.Limit:
		if len(above) > 0 && r.c.Guard("no_limit_between", false) {
			below = above
		}
	}
	plan.Map(n, plan.Mapper{
		Input: func(in plan.Node) plan.Node { r.visit(in, below); return in },
		Expr:  func(e *plan.Expr) *plan.Expr { return e.MapQueries(r.visitSubquery) },
	})
}

func (r *referenceSearch) visitSubquery(query plan.Node) plan.Node {
	if !r.c.Guard("counts_subqueries", cteRefCount(query, r.with.ID) == 0) {
		r.visit(query, nil)
	}
	return query
}

// leadsToReference looks for a reference below filters, limits and aliases.
func (r *referenceSearch) leadsToReference(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.CTERef:
		return n.ID == r.with.ID
	case *plan.Filter:
		return r.leadsToReference(n.Input)
	case *plan.Limit:
		return r.leadsToReference(n.Input)
	case *plan.Project:
		computes := func(it plan.Item) bool { return it.Expr.Op() != plan.OpColumn }
		return !slices.ContainsFunc(n.Items, computes) && r.leadsToReference(n.Input)
	}
	return false
}

// usable returns those of the conjuncts over ref that can be copied into the definition.
func (r *referenceSearch) usable(ref *plan.CTERef, conjuncts []*plan.Expr) []*plan.Expr {
	own := plan.Output(ref)
	unusable := func(e *plan.Expr) bool {
		return !r.c.Guard("self_contained_conjunct", !e.HasSubquery() && e.Free().SubsetOf(own)) ||
			!r.c.Guard("deterministic_conjunct", !e.Volatile()) ||
			!r.c.Guard("total_conjunct", !e.Fallible())
	}
	var out []*plan.Expr
	for _, e := range conjuncts {
		if unusable(e) {
			terms := slices.DeleteFunc(plan.Disjuncts(e), unusable)
			if len(terms) == 0 || !r.c.Guard("whole_conjunct", false) {
				continue
			}
			e = plan.Or(terms...)
		}
		if e.HasSubquery() {
			e = r.c.IDs().CopyExpr(e)
		}
		out = append(out, e)
	}
	if len(out) == 0 {
		return nil
	}
	return substituteAll(out, byPosition(ref.Cols, r.definitionColumns(ref)))
}

// definitionColumns returns the column of the definition behind each of ref's.
func (r *referenceSearch) definitionColumns(ref *plan.CTERef) []plan.Column {
	defined := r.with.Def.Columns()
	behind := slices.Clone(defined)
	for i, col := range ref.Cols {
		named := slices.IndexFunc(defined, func(d plan.Column) bool { return d.Name == col.Name && d.Type == col.Type })
		if named >= 0 && r.c.Guard("columns_by_position", named == i) {
			behind[i] = defined[named]
		}
	}
	return behind
}
