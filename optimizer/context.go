package optimizer

import (
	"fmt"
	"iter"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Context is what a rule may ask of the optimizer. It is valid only during the
// call to [Rule.Rewrite].
type Context struct {
	batches  []Batch
	opt      Options
	original plan.Node
	ids      *plan.IDs
	result   Result
	// careful validates the plan after each rewrite, to name a guilty rule.
	careful bool

	rules    []*Rule // the enabled rules of the running batch
	rule     *Rule   // the one being tried
	node     plan.Node
	path     path
	rewrites int
	budget   int
}

// Guard returns holds, or true if the guard is faulted. Ask only once the
// rule's pattern has matched, so that [Result.Held] lists real refusals.
func (c *Context) Guard(name string, holds bool) bool {
	if c.rule.guard(name) == nil {
		panic(fmt.Sprintf("guard %q is not declared in the rule's Guards", name))
	}
	if holds {
		return true
	}
	same := func(path string) bool { return names(path, c.rule.Name, name) }
	if !slices.ContainsFunc(c.result.Held, same) {
		c.result.Held = append(c.result.Held, c.rule.Name+"/"+name)
		if c.opt.Trace {
			c.result.Holds = append(c.result.Holds, Hold{Rule: c.rule.Name, Guard: name, Node: c.node})
		}
	}
	return slices.ContainsFunc(c.opt.Faults, same)
}

// IDs returns the source of column and CTE ids that the plan does not use.
func (c *Context) IDs() *plan.IDs {
	if c.ids == nil {
		c.ids = plan.IDsAfter(c.original)
	}
	return c.ids
}

// Root returns the whole plan as it stands, with every rewrite so far.
func (c *Context) Root() plan.Node { return c.path.root(c.node) }

// AtRoot reports whether the node being tried is the whole plan.
func (c *Context) AtRoot() bool { return len(c.path.frames) == 0 }

// Ancestors yields the nodes above the one being tried, nearest first. Their
// inputs and subqueries may lack the latest rewrites; [Context.Root] has them.
func (c *Context) Ancestors() iter.Seq[plan.Node] {
	return func(yield func(plan.Node) bool) {
		for i := len(c.path.frames) - 1; i >= 0 && yield(c.path.frames[i].node); i-- {
		}
	}
}

// Enabled reports whether the named rule is part of this run.
func (c *Context) Enabled(rule string) bool {
	r := findRule(c.batches, rule)
	return r != nil && c.opt.enabled(r)
}
