package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// maxCopiedOperators bounds a definition that is copied, so that a chain of
// CTEs, each reading the last one twice, does not grow without end.
const maxCopiedOperators = 12

// inlineCTERule puts a CTE's definition in the place of each reference, where
// the other rules can reach it. All references read the same rows, and so do the
// copies if the definition has one legal answer, or if there is one copy that
// runs once. It must refuse these:
//
//	WITH c AS (SELECT random() < 0.5 AS x) SELECT p.x = q.x FROM c p, c q
//	WITH c AS (SELECT a FROM t LIMIT 1) SELECT (SELECT a + b FROM c) FROM s
func inlineCTERule() optimizer.Rule {
	return optimizer.Rule{
		Name: "inline_cte",
		Doc:  "Replaces the references to a CTE that is not MATERIALIZED by its definition.",
		Guards: []optimizer.Guard{
			{Name: "deterministic", Doc: "A definition that draws, or chooses among ties, gives other rows each time that it runs.", Faults: []string{"K16"}},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			with, ok := n.(*plan.With)
			if !ok || with.Mode == plan.Materialized {
				return nil
			}
			refs := cteRefCount(with.Body, with.ID)
			once := refs == 0 || refs == 1 && readOnce(with.Body, with.ID)
			if !once && (!worthRepeating(with.Def, refs) || !c.Guard("deterministic", plan.Deterministic(with.Def))) {
				return nil
			}
			return plan.Transform(with.Body, func(n plan.Node) plan.Node {
				ref, ok := n.(*plan.CTERef)
				if !ok || ref.ID != with.ID {
					return n
				}
				def := with.Def
				if refs--; refs > 0 {
					def = c.IDs().Copy(def)
				}
				items := make([]plan.Item, len(ref.Cols))
				for i, col := range def.Columns() {
					items[i] = plan.Item{Col: ref.Cols[i], Expr: plan.Ref(col)}
				}
				return &plan.Project{Input: def, Items: items}
			})
		},
	}
}

// readOnce reports whether n has a reference to the CTE that runs once each time n does.
func readOnce(n plan.Node, id plan.CTEID) bool {
	switch n := n.(type) {
	case *plan.CTERef:
		return n.ID == id
	case *plan.Recursive:
		return readOnce(n.Anchor, id)
	case *plan.Join:
		return readOnce(n.Left, id) || !n.Lateral && readOnce(n.Right, id)
	}
	for _, in := range plan.Inputs(n) {
		if readOnce(in, id) {
			return true
		}
	}
	return false
}

// worthRepeating refuses a definition that reads outer columns, since a subquery
// around its reference would become correlated and run for each row.
func worthRepeating(def plan.Node, refs int) bool {
	return plan.Free(def).Empty() && (refs == 1 || operatorCount(def) <= maxCopiedOperators)
}

func operatorCount(n plan.Node) int {
	count := 0
	plan.Walk(n, func(plan.Node) { count++ })
	return count
}
