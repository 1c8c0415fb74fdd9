package optimizer

import (
	"fmt"

	"github.com/planfuzz/planfuzz/plan"
)

// Result is an optimized plan and how it came about.
type Result struct {
	Plan plan.Node
	// Fired names the rules that changed the plan, each once, in order.
	Fired []string
	// Held names, as RULE/GUARD, each guard whose condition was false, faulted
	// or not. Faulting any other guard would not change the plan.
	Held []string
	// Steps lists every rewrite, and Holds where each of Held first failed.
	// Both need [Options.Trace].
	Steps []Step
	Holds []Hold
}

// Step is one rewrite, with the whole plan before and after it.
type Step struct {
	Rule          string
	Before, After plan.Node
}

// Hold is a guard whose condition was false at a node.
type Hold struct {
	Rule, Guard string
	Node        plan.Node
}

// ErrorKind says how a rule failed.
type ErrorKind uint8

// The ways in which a rule can fail.
const (
	Panicked     ErrorKind = iota + 1 // also: it asked for an undeclared guard
	Invalid                           // it made an invalid plan, or changed a node's columns
	NoFixedPoint                      // it kept rewriting
)

// Error is a rule's failure.
type Error struct {
	Kind    ErrorKind
	Rule    string
	Message string
}

// Error implements error.
func (e *Error) Error() string {
	what := "panicked"
	switch e.Kind {
	case Invalid:
		what = "made an invalid plan"
	case NoFixedPoint:
		what = "reached no fixed point"
	}
	return fmt.Sprintf("rule %s %s: %s", e.Rule, what, e.Message)
}
