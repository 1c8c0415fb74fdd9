package shrink

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// twins makes each cut in all the parts that are written alike. A rule that shares
// their work needs them to stay so, and would refuse a cut in one alone.
func (p *proposer) twins() {
	for _, group := range alike(p.nodes) {
		within := proposer{c: p.c, nodes: nodesOf(group[0]), yield: p.yield, done: p.done}
		for _, twin := range group[1:] {
			within.mirrors = append(within.mirrors, newMirror(group[0], twin))
		}
		within.run((*proposer).operators, (*proposer).parts, (*proposer).columns, (*proposer).expressions, (*proposer).normalForms)
		p.done = within.done
	}
	p.twinExpressions()
}

// twinExpressions replaces an expression that stands in several places in all of them at once.
func (p *proposer) twinExpressions() {
	type use struct {
		x    *plan.Expr
		host plan.Node
	}
	var uses []use
	for _, n := range p.nodes {
		for _, whole := range plan.Exprs(n) {
			whole.Walk(func(x *plan.Expr) {
				if len(x.Args()) > 0 {
					uses = append(uses, use{x, n})
				}
			})
		}
	}
	for i, first := range uses {
		twin := func(u use) bool { return u.x.Equal(first.x) }
		if p.done || slices.ContainsFunc(uses[:i], twin) || !slices.ContainsFunc(uses[i+1:], twin) {
			continue
		}
		for _, plainer := range plainerIn(first.host)(first.x) {
			everywhere := plan.Mapper{Expr: func(whole *plan.Expr) *plan.Expr { return replaceExpr(whole, first.x, plainer) }}
			if plainer.Err() == nil {
				p.swap(p.c.Query, plan.Transform(p.c.Query, func(n plan.Node) plan.Node { return plan.Map(n, everywhere) }))
			}
		}
	}
}

// alike groups the parts that differ only in their ids. It leaves out leaves, and a group
// whose parts all lie in larger ones. The nodes come parents first.
func alike(nodes []plan.Node) (groups [][]plan.Node) {
	type outline struct {
		operator string
		size     int
	}
	outlines, sharing := map[plan.Node]outline{}, map[outline]int{}
	for _, n := range nodes {
		outlines[n] = outline{plan.OperatorName(n), len(nodesOf(n))}
		sharing[outlines[n]]++
	}
	// Each copy is numbered from the same id, past those of the outer columns that it may read.
	unused, at := *plan.IDsAfter(nodes[0]), map[string]int{}
	for _, n := range nodes {
		if o := outlines[n]; o.size == 1 || sharing[o] == 1 {
			continue
		}
		ids := unused
		text, err := json.Marshal(&plan.Case{Query: ids.Copy(n)})
		if err != nil {
			continue
		}
		i, seen := at[string(text)]
		if !seen {
			i, groups = len(groups), append(groups, nil)
			at[string(text)] = i
		}
		groups[i] = append(groups[i], n)
	}
	covered := map[plan.Node]bool{}
	return slices.DeleteFunc(groups, func(group []plan.Node) bool {
		if len(group) == 1 || !slices.ContainsFunc(group, func(n plan.Node) bool { return !covered[n] }) {
			return true
		}
		for _, n := range group {
			plan.Walk(n, func(n plan.Node) { covered[n] = true })
		}
		return false
	})
}

// mirror leads from the operators, columns and CTEs of one part to those of its twin.
type mirror struct {
	nodes map[plan.Node]plan.Node
	ids   map[plan.ColumnID]plan.ColumnID
	ctes  map[plan.CTEID]plan.CTEID
}

func newMirror(part, twin plan.Node) mirror {
	m := mirror{map[plan.Node]plan.Node{}, map[plan.ColumnID]plan.ColumnID{}, map[plan.CTEID]plan.CTEID{}}
	others := nodesOf(twin)
	for i, n := range nodesOf(part) {
		m.nodes[n] = others[i]
		switch n := n.(type) {
		case *plan.With:
			m.ctes[n.ID] = others[i].(*plan.With).ID
		case *plan.Recursive:
			m.ctes[n.ID] = others[i].(*plan.Recursive).ID
		}
		theirs := ownColumns(others[i])
		for j, c := range ownColumns(n) {
			m.ids[c.ID] = theirs[j].ID
		}
	}
	return m
}

// extend returns an edit that also does to the twin what e does to the part.
func (m mirror) extend(e edit) edit {
	if twin := m.nodes[e.old]; twin != nil {
		e.echoes = append(slices.Clip(e.echoes), echo{twin, m.node(e.replacement)})
	}
	heirs := maps.Clone(e.heirs)
	for id, twin := range m.ids {
		if heir := e.heirs[id]; heir != nil {
			heirs[twin] = m.expr(heir.MapQueries(m.node))
		}
		if e.dropped.Has(id) {
			e.dropped = e.dropped.With(twin)
		}
	}
	e.heirs = heirs
	return e
}

func (m mirror) node(root plan.Node) plan.Node {
	return plan.Transform(root, func(n plan.Node) plan.Node {
		return m.cte(plan.Map(n, plan.Mapper{Expr: m.expr, Column: m.column}))
	})
}

func (m mirror) cte(n plan.Node) plan.Node {
	twin := func(id plan.CTEID) plan.CTEID { return cmp.Or(m.ctes[id], id) }
	switch n := n.(type) {
	case *plan.With:
		return changed(n, func(n *plan.With) { n.ID = twin(n.ID) })
	case *plan.Recursive:
		return changed(n, func(n *plan.Recursive) { n.ID = twin(n.ID) })
	case *plan.CTERef:
		return changed(n, func(n *plan.CTERef) { n.ID = twin(n.ID) })
	}
	return n
}

// expr does not enter subqueries.
func (m mirror) expr(x *plan.Expr) *plan.Expr {
	return x.Transform(func(x *plan.Expr) *plan.Expr {
		if x.Op() == plan.OpColumn {
			return plan.Ref(m.column(x.Column()))
		}
		return x
	})
}

func (m mirror) column(c plan.Column) plan.Column {
	if id, ok := m.ids[c.ID]; ok {
		c.ID = id
	}
	return c
}
