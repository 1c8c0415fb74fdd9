package optimizer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// A run may make this many rewrites. Rules that settle need a few for each
// operator; the bound is a count, so that a verdict never depends on the clock.
const (
	baseRewrites        = 500
	rewritesPerOperator = 50
)

// Optimize rewrites a valid plan with each batch in turn. If a rule fails, the
// error is an [*Error], and the result has no Plan but says what led up to it.
func Optimize(root plan.Node, batches []Batch, opt Options) (Result, error) {
	if !opt.Trace {
		// Validation costs more than most rewrites: do it once, and go step by
		// step only to find out which rule is to blame.
		result, err := run(root, batches, opt, false)
		if err == nil && (result.Plan == root || plan.ValidateQuery(result.Plan) == nil) {
			return result, nil
		}
		if failure, ok := errors.AsType[*Error](err); ok && failure.Kind == NoFixedPoint {
			return result, err
		}
	}
	if err := plan.ValidateQuery(root); err != nil {
		return Result{}, fmt.Errorf("the plan to optimize is invalid: %w", err)
	}
	return run(root, batches, opt, true)
}

func run(root plan.Node, batches []Batch, opt Options, careful bool) (result Result, err error) {
	c := &Context{batches: batches, opt: opt, original: root, careful: careful}
	c.path.init()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			failure := &Error{Kind: Panicked, Message: fmt.Sprint(cause)}
			if c.rule != nil {
				failure.Rule = c.rule.Name
			}
			err = failure
		}
		result = c.result
	}()
	for i := range batches {
		root = c.runBatch(&batches[i], root)
	}
	c.result.Plan = root
	return c.result, nil
}

func (c *Context) runBatch(b *Batch, root plan.Node) plan.Node {
	c.rules = slices.Grow(c.rules[:0], len(b.Rules))
	for i := range b.Rules {
		if c.opt.enabled(&b.Rules[i]) {
			c.rules = append(c.rules, &b.Rules[i])
		}
	}
	for len(c.rules) > 0 {
		before := c.rewrites
		if root = c.visit(root); b.Once || c.rewrites == before {
			break
		}
	}
	return root
}

// visit tries each rule once at n and then descends, so that one pass carries
// a filter from the root to the leaves.
func (c *Context) visit(n plan.Node) plan.Node {
	c.node = n
	for _, r := range c.rules {
		c.rule = r
		if out := r.Rewrite(c, c.node); out != nil && out != c.node {
			c.accept(out)
		}
	}
	return c.path.mapChildren(c.node, c.visit)
}

// accept checks and records the current rule's replacement for the current node.
func (c *Context) accept(out plan.Node) {
	if !slices.Contains(c.result.Fired, c.rule.Name) {
		c.result.Fired = append(c.result.Fired, c.rule.Name)
	}
	if err := sameColumns(c.node.Columns(), out.Columns(), !c.AtRoot()); err != nil {
		c.fail(Invalid, err.Error())
	}
	if c.careful {
		before, after := c.Root(), c.path.root(out)
		if c.opt.Trace {
			c.result.Steps = append(c.result.Steps, Step{Rule: c.rule.Name, Before: before, After: after})
		}
		if err := plan.ValidateQuery(after); err != nil {
			c.fail(Invalid, err.Error())
		}
	}
	c.node = out
	c.spend()
}

func (c *Context) spend() {
	if c.rewrites++; c.rewrites <= baseRewrites {
		return
	}
	if c.budget == 0 {
		c.budget = baseRewrites
		plan.Walk(c.original, func(plan.Node) { c.budget += rewritesPerOperator })
	}
	if c.rewrites > c.budget {
		c.fail(NoFixedPoint, fmt.Sprintf("the plan still changes after %d rewrites", c.budget))
	}
}

// fail unwinds to run, which already has to catch the rules' own panics.
func (c *Context) fail(kind ErrorKind, message string) {
	panic(&Error{Kind: kind, Rule: c.rule.Name, Message: message})
}

func sameColumns(before, after []plan.Column, ids bool) error {
	if len(before) != len(after) {
		return fmt.Errorf("a node of %d columns became one of %d", len(before), len(after))
	}
	for i, old := range before {
		switch c := after[i]; {
		case c.Type != old.Type:
			return fmt.Errorf("column %d (%s) changed from %s to %s", i+1, old.Name, old.Type, c.Type)
		case ids && c.ID != old.ID:
			return fmt.Errorf("column %d (%s) changed its id from %d to %d", i+1, old.Name, old.ID, c.ID)
		}
	}
	return nil
}
