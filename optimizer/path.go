package optimizer

import "github.com/planfuzz/planfuzz/plan"

// path is the way from the root to the node being tried. Rewritten children
// wait here, so that a parent is rebuilt once, and the root only on demand.
type path struct {
	frames []frame
	// children holds each frame's inputs and then its subqueries.
	children []plan.Node
	next     int // the child that fill hands out next
	// The mappers are built once: closures made for each node would be most of a pass's garbage.
	collect, fill plan.Mapper
}

type frame struct {
	node    plan.Node
	first   int // where its children start
	current int // the child being visited
}

func (p *path) init() {
	p.frames, p.children = make([]frame, 0, 16), make([]plan.Node, 0, 32)
	p.collect = childMapper(func(n plan.Node) plan.Node { p.children = append(p.children, n); return n })
	p.fill = childMapper(func(plan.Node) plan.Node { p.next++; return p.children[p.next-1] })
}

func childMapper(f func(plan.Node) plan.Node) plan.Mapper {
	return plan.Mapper{Input: f, Expr: func(e *plan.Expr) *plan.Expr { return e.MapQueries(f) }}
}

// mapChildren replaces n's inputs and subqueries by what visit returns for them.
func (p *path) mapChildren(n plan.Node, visit func(plan.Node) plan.Node) plan.Node {
	first := len(p.children)
	plan.Map(n, p.collect)
	end, depth, changed := len(p.children), len(p.frames), false
	p.frames = append(p.frames, frame{node: n, first: first})
	for i := first; i < end; i++ {
		p.frames[depth].current = i
		old := p.children[i]
		child := visit(old)
		p.children[i], changed = child, changed || child != old
	}
	if changed {
		n = p.rebuild(p.frames[depth])
	}
	p.frames, p.children = p.frames[:depth], p.children[:first]
	return n
}

func (p *path) rebuild(f frame) plan.Node {
	p.next = f.first
	return plan.Map(f.node, p.fill)
}

// root returns the whole plan with n at the end of the path.
func (p *path) root(n plan.Node) plan.Node {
	for i := len(p.frames) - 1; i >= 0; i-- {
		f := p.frames[i]
		p.children[f.current] = n
		n = p.rebuild(f)
	}
	return n
}
