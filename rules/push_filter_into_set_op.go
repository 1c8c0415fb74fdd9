package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterIntoSetOpRule moves a conjunct into the inputs of a set operation,
// by position. How often a row is returned depends only on how often each input
// has it, so the conjunct must empty that count: in both inputs of UNION, in
// either of INTERSECT, and in the left one of EXCEPT.
//
// A recursive CTE is a union only if its second term does not read it. Here the
// rows that the filter drops lead to the one that it keeps:
//
//	WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3)
//	SELECT * FROM r WHERE n = 3
func pushFilterIntoSetOpRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_into_set_op",
		Doc:  "Moves a filter into the inputs of UNION, INTERSECT or EXCEPT.",
		Guards: []optimizer.Guard{
			{Name: "symmetric", Doc: "Filtering only the right input serves INTERSECT, but makes EXCEPT return more.", Faults: []string{"K8"}},
			{Name: "not_recursive", Doc: "A row that a recursive CTE does not return can still lead to one that it does.", Faults: []string{"K9"}},
			{Name: "total", Doc: "A conjunct that can fail must not see the rows that INTERSECT or EXCEPT drops."},
			{Name: "uniform", Doc: "A conjunct that draws, or tells equal values apart, would drop only some copies of a row."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			if f, op, ok := filterOver[*plan.SetOp](n); ok {
				return filterBranches(c, f, op.Kind, op.All)
			}
			if f, r, ok := filterOver[*plan.Recursive](n); ok && c.Guard("not_recursive", cteRefCount(r.Step, r.ID) == 0) {
				return filterBranches(c, f, plan.Union, r.All)
			}
			return nil
		},
	}
}

func filterBranches(c *optimizer.Context, f *plan.Filter, kind plan.SetKind, all bool) plan.Node {
	moved, kept := splitConjuncts(f.Cond, func(e *plan.Expr) bool {
		if kind == plan.Union && all {
			return repeatable(e) // else each branch would have its own answer to a subquery
		}
		return c.Guard("uniform", repeatable(e) && e.KeySafe()) && c.Guard("total", kind == plan.Union || !e.Fallible())
	})
	if len(moved) == 0 {
		return nil
	}
	into := []bool{true, true}
	if kind != plan.Union {
		into[1] = c.Guard("symmetric", kind == plan.Intersect)
		into[0] = !into[1]
	}
	cond, branch := plan.And(moved...), -1
	below := plan.Map(f.Input, plan.Mapper{Input: func(in plan.Node) plan.Node {
		if branch++; !into[branch] {
			return in
		}
		if branch > 0 && cond.HasSubquery() {
			cond = c.IDs().CopyExpr(cond)
		}
		return &plan.Filter{Input: in, Cond: cond.Substitute(byPosition(f.Columns(), in.Columns()))}
	}})
	return plan.Where(below, kept...)
}
