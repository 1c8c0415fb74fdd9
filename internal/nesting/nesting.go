// Package nesting records which functions and operators have stood directly under which.
// Most rewrites match such a pair, so a pair that no case has is code that no case tests.
package nesting

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Record holds the pairs of some queries. The zero value holds none.
type Record struct {
	// Functions leaves out the engine's own.
	Functions Kinds `json:"functions,omitempty"`
	Operators Kinds `json:"operators,omitempty"`
}

// Kinds holds functions or operators, by name.
type Kinds map[string]Kind

// Kind is what has been seen of one function or operator. Each list is a sorted set.
type Kind struct {
	// Over names those that have been its argument or input.
	Over []string `json:"over,omitempty"`
	// Takes and Gives are the types that it has taken from any argument, and given as one.
	Takes []string `json:"takes,omitempty"`
	Gives []string `json:"gives,omitempty"`
}

// relation is the type that operators take and give.
const relation = "rows"

// Add notes the pairs of a query.
func (r *Record) Add(query plan.Node) {
	plan.Walk(query, func(n plan.Node) {
		for _, in := range plan.Inputs(n) {
			if picksColumns(in) {
				r.Operators.note(operatorName(n), operatorName(plan.Inputs(in)[0]), relation)
			}
			r.Operators.note(operatorName(n), operatorName(in), relation)
		}
		for _, e := range plan.Exprs(n) {
			e.Walk(r.addCall)
		}
	})
}

func (r *Record) addCall(e *plan.Expr) {
	if e.Function() == nil {
		return
	}
	for _, arg := range e.Args() {
		inner := ""
		if arg.Function() != nil {
			inner = string(arg.Op())
		}
		r.Functions.note(string(e.Op()), inner, typeName(arg.Type()))
	}
}

// picksColumns reports whether n computes nothing. An optimizer looks through such a projection.
func picksColumns(n plan.Node) bool {
	p, projects := n.(*plan.Project)
	return projects && !slices.ContainsFunc(p.Items, func(it plan.Item) bool { return it.Expr.Op() != plan.OpColumn })
}

func operatorName(n plan.Node) string {
	switch n := n.(type) {
	case *plan.Join:
		return fmt.Sprint(n.Kind, "_join")
	case *plan.SetOp:
		return string(n.Kind)
	}
	return plan.OperatorName(n)
}

// typeName leaves out a type's digits, fields and elements, of which a long run would see ever more.
func typeName(t plan.Type) string { return string(t.Info().Type) }

// note records that outer took a value of some type, from inner unless that is empty.
func (k *Kinds) note(outer, inner, typ string) {
	if inner == "" {
		k.join(outer, Kind{Takes: []string{typ}})
		return
	}
	k.join(outer, Kind{Over: []string{inner}, Takes: []string{typ}})
	k.join(inner, Kind{Gives: []string{typ}})
}

func (k *Kinds) join(name string, more Kind) {
	if *k == nil {
		*k = Kinds{}
	}
	had := (*k)[name]
	(*k)[name] = Kind{union(had.Over, more.Over), union(had.Takes, more.Takes), union(had.Gives, more.Gives)}
}

func union(set, more []string) []string {
	for _, name := range more {
		if i, found := slices.BinarySearch(set, name); !found {
			set = slices.Insert(set, i, name)
		}
	}
	return set
}

// Merge adds the pairs of another record.
func (r *Record) Merge(other Record) {
	for name, kind := range other.Functions {
		r.Functions.join(name, kind)
	}
	for name, kind := range other.Operators {
		r.Operators.join(name, kind)
	}
}

// Coverage says how many pairs were seen, of those that could have been.
type Coverage struct {
	Nested int `json:"nested"`
	// Possible counts those too whose outer one took a type that the inner one gave.
	Possible int `json:"possible"`
	// Missing lists the difference, as OUTER(INNER).
	Missing []string `json:"-"`
}

// Coverage holds the pairs that were seen against those whose types fit.
func (k Kinds) Coverage() Coverage {
	var c Coverage
	for name, outer := range k {
		c.Nested += len(outer.Over)
		taken := func(typ string) bool { return slices.Contains(outer.Takes, typ) }
		for other, inner := range k {
			if !slices.Contains(outer.Over, other) && slices.ContainsFunc(inner.Gives, taken) {
				c.Missing = append(c.Missing, name+"("+other+")")
			}
		}
	}
	slices.Sort(c.Missing)
	c.Possible = c.Nested + len(c.Missing)
	return c
}
