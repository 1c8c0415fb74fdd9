package bind

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// cte is one name in a chain of visible CTEs. Its definition is bound at its
// first use: the host never looks at one that is not used.
type cte struct {
	name    string
	written *syntax.CTE
	// env surrounds the definition, and so leads to the CTEs before this one.
	env  env
	id   plan.CTEID
	def  relation
	uses int
}

func (b *binder) query(q *syntax.Query, en env) relation {
	b.step()
	var own []*cte
	for i := range q.With.Map {
		en.ctes = &cte{name: q.With.Map[i].Name, written: &q.With.Map[i], env: en}
		own = append(own, en.ctes)
	}
	var r relation
	switch q.Type {
	case "SELECT_NODE":
		r = b.selectQuery(q, en)
	case "SET_OPERATION_NODE":
		r = b.setQuery(q, en)
	case "RECURSIVE_CTE_NODE":
		r = b.recursive(q, en)
	default:
		refuse("a %s", words(q.Type))
	}
	for _, c := range slices.Backward(own) {
		if c.uses > 0 {
			r.node = &plan.With{ID: c.id, Name: c.name, Mode: b.mode(c), Def: c.def.node, Body: r.node}
		}
	}
	return r
}

func (b *binder) mode(c *cte) plan.CTEMode {
	mode := plan.PlainCTE
	switch c.written.Value.Materialized {
	case "CTE_MATERIALIZE_ALWAYS":
		mode = plan.Materialized
	case "CTE_MATERIALIZE_NEVER":
		mode = plan.NotMaterialized
	}
	// A plan computes a CTE once. An engine that inlines it may draw, or break ties, twice.
	if c.uses > 1 && (mode == plan.NotMaterialized && plan.Volatile(c.def.node) || b.Foreign && !plan.Deterministic(c.def.node)) {
		refuse("the CTE %s, which may give other rows at each use", c.name)
	}
	return mode
}

// cteRef binds a use of a CTE, if one of that name is visible.
func (b *binder) cteRef(name string, en env) (relation, bool) {
	c := en.ctes
	for c != nil && !sameName(c.name, name) {
		c = c.env.ctes
	}
	if c == nil {
		return relation{}, false
	}
	if c.id == 0 {
		c.id, c.def = b.ids.CTE(), b.query(c.written.Value.Query, c.env)
		c.def.cols = rename(c.def.cols, "", c.written.Value.Aliases)
	}
	c.uses++
	cols, out := b.fresh(c.def.cols)
	return relation{&plan.CTERef{ID: c.id, Cols: cols}, out}, true
}

// fresh returns new plan columns with the names and types of like, and references to them.
func (b *binder) fresh(like []column) (cols []plan.Column, out []column) {
	for _, c := range like {
		col := b.ids.Column(label(c.name, c.value), Stored(c.typ))
		cols, out = append(cols, col), append(out, column{value: refTo(col, c.typ), name: c.name})
	}
	return cols, out
}

func columnTypes(cols []column) []plan.Type {
	types := make([]plan.Type, len(cols))
	for i, c := range cols {
		types[i] = c.typ
	}
	return types
}

func (b *binder) recursive(q *syntax.Query, en env) relation {
	if len(q.Modifiers) > 0 {
		refuse("ORDER BY or LIMIT on a recursive CTE")
	}
	anchor := b.query(q.Left, en)
	anchor.cols = rename(anchor.cols, "", q.Aliases)
	self := &cte{name: q.CTEName, env: en, id: b.ids.CTE(), def: anchor}
	step := b.query(q.Right, env{outer: en.outer, ctes: self})
	types := columnTypes(anchor.cols)
	if len(step.cols) != len(types) || slices.Contains(types, nullType) {
		refuse("a recursive CTE whose first term does not fix its columns' types")
	}
	if !slices.Equal(types, columnTypes(step.cols)) {
		if self.uses == 0 {
			refuse("WITH RECURSIVE over a plain union of different types")
		}
		b.hostOnly("a recursive CTE whose terms have different types")
	}
	if self.uses > 1 {
		b.hostOnly("a recursive CTE that reads itself twice")
	}
	cols, out := b.fresh(anchor.cols)
	if self.uses == 0 {
		return relation{&plan.SetOp{Kind: plan.Union, All: q.UnionAll, Left: anchor.node, Right: step.node, Cols: cols}, out}
	}
	return relation{&plan.Recursive{ID: self.id, Name: q.CTEName, All: q.UnionAll, Anchor: anchor.node, Step: b.convert(step, types), Cols: cols}, out}
}

func (b *binder) setQuery(q *syntax.Query, en env) relation {
	kind := plan.SetKind(lower(q.SetOp))
	if kind != plan.Union && kind != plan.Intersect && kind != plan.Except {
		refuse("%s", words(q.SetOp))
	}
	inputs := make([]relation, len(q.Children))
	for i, child := range q.Children {
		if inputs[i] = b.query(child, en); len(inputs[i].cols) != len(inputs[0].cols) {
			refuse("a set operation on different numbers of columns")
		}
	}
	like := slices.Clone(inputs[0].cols)
	for i := range like {
		for _, in := range inputs[1:] {
			like[i].typ = b.combine(like[i].value, in.cols[i].value, false)
		}
	}
	types := columnTypes(like)
	r := relation{node: b.convert(inputs[0], types)}
	for _, in := range inputs[1:] {
		n := &plan.SetOp{Kind: kind, All: q.SetAll, Left: r.node, Right: b.convert(in, types)}
		n.Cols, r.cols = b.fresh(like)
		r.node = n
	}
	m, out := modifiersOf(q), output{cols: r.cols, shown: len(r.cols)}
	b.resolveModifiers(m, &out, func(e *syntax.Expr) int {
		i := position(e, out.shown)
		if e.Class == "COLUMN_REF" && len(e.Names) == 1 {
			i = find(r.cols, "", e.Names[0])
		}
		if i < 0 {
			refuse("a set operation ordered by other than its columns' names or positions")
		}
		return i
	})
	return b.finish(r.node, m, out)
}
