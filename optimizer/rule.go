// Package optimizer runs rewrite rules over a plan, in batches, to a fixed point.
//
// A rule names the conditions that make it sound as guards. [Options.Faults]
// makes a guard always pass, which plants a realistic bug with no faulty code:
// a fuzzer that cannot find that bug has a blind spot.
package optimizer

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Rule is a rewrite that keeps the meaning of a plan.
type Rule struct {
	Name, Doc string
	// Guards declares every guard that Rewrite asks for.
	Guards []Guard
	// OffByDefault rules run only if [Options.Enable] names them.
	OffByDefault bool
	// Rewrite is tried at every node, parents first, in subqueries too. It
	// returns nil or n for no change. A replacement has n's columns, with the
	// same ids in the same order; at the root only their types must stay.
	Rewrite func(c *Context, n plan.Node) plan.Node
}

// Guard is a condition without which a rule is unsound. A pattern match, a
// setting or a cost condition is no guard.
type Guard struct {
	Name, Doc string
	// Faults are short labels of the rule author's choice, such as ticket numbers, for what
	// dropping the guard reproduces. planfuzz only passes them on, in JSON.
	Faults []string
}

// Batch is a group of rules that run together until none changes the plan.
type Batch struct {
	Name  string
	Rules []Rule
	// Once stops after one pass over the plan.
	Once bool
}

// Rules lists the rules of the batches, each once, in order of first use.
func Rules(batches []Batch) []Rule {
	var rules []Rule
	for _, b := range batches {
		for _, r := range b.Rules {
			if !slices.ContainsFunc(rules, func(seen Rule) bool { return seen.Name == r.Name }) {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

func findRule(batches []Batch, name string) *Rule {
	for _, b := range batches {
		for i := range b.Rules {
			if b.Rules[i].Name == name {
				return &b.Rules[i]
			}
		}
	}
	return nil
}

func (r *Rule) guard(name string) *Guard {
	for i := range r.Guards {
		if r.Guards[i].Name == name {
			return &r.Guards[i]
		}
	}
	return nil
}
