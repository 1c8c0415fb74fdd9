// Package shrink makes a failing case minimal.
package shrink

import (
	"context"
	"crypto/sha256"
	"iter"

	"github.com/planfuzz/planfuzz/plan"
)

// Source yields cases that are smaller than c, big cuts first, and the same
// ones each time. They need not fail.
type Source func(c *plan.Case) iter.Seq[*plan.Case]

// Minimize returns the smallest case that it can reach from c, step by step,
// through cases that fail. With no sources, it uses [Plans].
//
// It never asks about the same case twice, and only about valid cases that are
// smaller than the best so far. If that one keeps the contract for random(), or
// is cheap to run, so are they. When ctx ends, it returns the best so far.
// Otherwise no candidate of the result fails.
func Minimize(ctx context.Context, c *plan.Case, fails func(*plan.Case) bool, sources ...Source) *plan.Case {
	if len(sources) == 0 {
		sources = each(passes(), func(one pass) Source { return func(c *plan.Case) iter.Seq[*plan.Case] { return offers(c, one) } })
	}
	s := search{fails: fails, best: newBaseline(c), passed: map[[sha256.Size]byte]bool{}}
	for before := (*plan.Case)(nil); before != s.best.c && ctx.Err() == nil; {
		before = s.best.c
		for _, source := range sources {
			s.sweep(ctx, source)
		}
	}
	return s.best.c
}

type search struct {
	fails  func(*plan.Case) bool
	best   baseline
	passed map[[sha256.Size]byte]bool
}

// sweep goes through a source once. After a success it resumes near the same
// place, because a cut that has just been refused will mostly be refused again.
func (s *search) sweep(ctx context.Context, source Source) {
	for skip, found := 0, true; found; {
		found = false
		at := -1
		for candidate := range source(s.best.c) {
			if ctx.Err() != nil {
				return
			}
			if at++; at >= skip && s.try(candidate) {
				before := s.best.size.parts()
				s.best = newBaseline(candidate)
				// A smaller case has fewer candidates ahead of that place.
				skip, found = int(float64(at)*min(1, s.best.size.parts()/before)), true
				break
			}
		}
	}
}

func (s *search) try(c *plan.Case) bool {
	if !s.best.admits(c) {
		return false
	}
	data, err := c.MarshalJSON()
	if err != nil {
		return s.fails(c)
	}
	key := sha256.Sum256(data)
	if s.passed[key] {
		return false
	}
	s.passed[key] = s.best.explodesInto(c) || !s.fails(c)
	return !s.passed[key]
}

// Plans is the [Source] for a case's plan, tables and settings. Its cases are
// valid and smaller than c, and add no endless recursion.
func Plans(c *plan.Case) iter.Seq[*plan.Case] {
	return func(yield func(*plan.Case) bool) {
		base := newBaseline(c)
		for candidate := range offers(c, passes()...) {
			if base.admits(candidate) && !yield(candidate) {
				return
			}
		}
	}
}

// pass offers one kind of cut.
type pass = func(*proposer)

// passes lists them, the big cuts first.
func passes() []pass {
	return []pass{
		(*proposer).plainSelect,
		(*proposer).settings, (*proposer).plainTables, (*proposer).subtrees, (*proposer).operators, (*proposer).unused,
		(*proposer).manyRows, (*proposer).results, (*proposer).parts, (*proposer).columns, (*proposer).expressions, (*proposer).twins,
		(*proposer).unused, (*proposer).rows, (*proposer).storage, (*proposer).normalForms, (*proposer).schemas,
		(*proposer).types, (*proposer).values,
	}
}

// offers yields what the passes make of c, which may be neither valid nor smaller.
func offers(c *plan.Case, passes ...pass) iter.Seq[*plan.Case] {
	return func(yield func(*plan.Case) bool) {
		p := proposer{c: c, yield: yield}
		if c.Query == nil {
			p.settings()
			return
		}
		p.nodes = nodesOf(c.Query)
		p.run(passes...)
	}
}

// nodesOf lists the operators of a plan, parents first.
func nodesOf(root plan.Node) (nodes []plan.Node) {
	plan.Walk(root, func(n plan.Node) { nodes = append(nodes, n) })
	return nodes
}

// ownColumns lists the columns that an operator defines.
func ownColumns(n plan.Node) (cols []plan.Column) {
	plan.Map(n, plan.Mapper{Column: func(c plan.Column) plan.Column { cols = append(cols, c); return c }})
	return cols
}

// proposer offers the candidates of one case.
type proposer struct {
	c     *plan.Case
	nodes []plan.Node // parents first
	yield func(*plan.Case) bool
	done  bool
	// mirrors carry each edit of the nodes over to their twins.
	mirrors []mirror
}

func (p *proposer) run(passes ...pass) {
	for _, pass := range passes {
		if !p.done {
			pass(p)
		}
	}
}

func (p *proposer) offer(c *plan.Case) {
	p.done = p.done || !p.yield(c)
}

// apply offers the case with its plan edited.
func (p *proposer) apply(e edit) {
	if p.done {
		return
	}
	for _, m := range p.mirrors {
		e = m.extend(e)
	}
	p.offer(p.c.WithQuery(e.apply(p.c.Query)))
}

// swap offers the case with one operator replaced.
func (p *proposer) swap(old, replacement plan.Node) {
	p.apply(edit{old: old, replacement: replacement})
}
