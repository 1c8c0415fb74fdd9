package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// CheckDraws returns nil if the plan's answers can be listed although it calls
// random(): each call has few outcomes, and stands where SQL fixes how often
// it draws.
func CheckDraws(root plan.Node) error {
	if !plan.Volatile(root) {
		return nil
	}
	place := ""
	plan.Walk(root, func(n plan.Node) {
		place = cmp.Or(place, openOperator(n))
		for _, e := range plan.Exprs(n) {
			e.Walk(func(e *plan.Expr) { place = cmp.Or(place, openExpr(e)) })
		}
	})
	if place != "" {
		return fmt.Errorf("SQL does not fix how often random() draws in %s", place)
	}
	return findDraws(root, 0).escape
}

// openOperator names the part of n, if any, that draws an open number of times.
func openOperator(n plan.Node) string {
	switch n := n.(type) {
	case *plan.Join:
		if n.Lateral && plan.Volatile(n.Right) {
			return "a lateral join"
		}
		return when(volatile(plan.Exprs(n)), "a join condition")
	case *plan.AsOfJoin:
		return when(volatile(plan.Exprs(n)), "a join condition")
	case *plan.Recursive:
		return when(plan.Volatile(n.Step), "a recursive term")
	case *plan.With:
		return when(n.Mode == plan.NotMaterialized && plan.Volatile(n.Def), "a CTE that is not materialized")
	case *plan.Aggregate:
		if len(n.Sets) > 1 && volatile(plan.Exprs(n)) {
			return "grouping sets"
		}
		return when(twins(plan.Exprs(n), nil), "twin keys or aggregates")
	case *plan.Window:
		if slices.ContainsFunc(n.Aggs, func(a plan.Agg) bool { return volatile(a.Args) || a.Filter != nil && a.Filter.Volatile() }) {
			return "the argument of a window function"
		}
		return when(twins(plan.Exprs(n), nil), "twin window keys")
	case *plan.Project:
		return when(sorts(n.Input) && twins(plan.Exprs(n.Input), plan.Exprs(n)), "a sort key that repeats a select item")
	}
	if !sorts(n) {
		return ""
	}
	var items []*plan.Expr
	if below, ok := plan.Inputs(n)[0].(*plan.Project); ok {
		items = plan.Exprs(below)
	}
	return when(twins(plan.Exprs(n), items), "a sort key that repeats a select item or another key")
}

// openExpr names the part of e, if any, that an engine may compute twice, or once for many rows.
func openExpr(e *plan.Expr) string {
	args := e.Args()
	switch e.Op() {
	case plan.OpScalar, plan.OpExists, plan.OpAny, plan.OpAll:
		return when(e.Volatile(), "a subquery or its operand")
	case plan.OpNullIf, plan.OpSimpleCase, plan.OpBetween, plan.OpIn:
		return when(args[0].Volatile(), "the operand of NULLIF, a simple CASE, BETWEEN or IN")
	case plan.OpCoalesce:
		return when(volatile(args[:len(args)-1]), "an argument of COALESCE but the last")
	}
	return ""
}

func sorts(n plan.Node) bool {
	switch n.(type) {
	case *plan.Sort, *plan.Limit, *plan.DistinctOn:
		return true
	}
	return false
}

func volatile(exprs []*plan.Expr) bool { return slices.ContainsFunc(exprs, (*plan.Expr).Volatile) }

// twins reports whether a volatile key is written again, as a key or an item.
func twins(keys, items []*plan.Expr) bool {
	for i, k := range keys {
		if k.Volatile() && (slices.ContainsFunc(keys[:i], k.Equal) || slices.ContainsFunc(items, k.Equal)) {
			return true
		}
	}
	return false
}

func when(ok bool, place string) string {
	if ok {
		return place
	}
	return ""
}
