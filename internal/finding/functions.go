package finding

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Covers reports whether b is a's bug: as it stands, or with another of the functions that a is shown to fail with.
// A finding names those, so one that begins to fail later is not hidden.
func (a *Cause) Covers(b *Cause) bool { return a.Same(a.withOwnCall(b)) }

// withOwnCall returns b as if it called a's function, if it calls another that a fails with.
func (a *Cause) withOwnCall(b *Cause) *Cause {
	own, other := a.calls(a.FailsWith), b.calls(a.FailsWith)
	if len(own) != 1 || len(other) != 1 {
		return b
	}
	alike := *b
	alike.Conditions = sorted(append(judge.Without(b.Conditions, []string{callPrefix + other[0]}), callPrefix+own[0]))
	return &alike
}

// calls returns those of the functions that the fault needs.
func (a *Cause) calls(functions []string) []string {
	return slices.DeleteFunc(slices.Clone(functions), func(name string) bool { return !slices.Contains(a.Conditions, callPrefix+name) })
}

func (f *Finding) setFailsWith(functions []string) {
	f.FailsWith, f.Cause.FailsWith = functions, functions
}

// listFunctions tries a new wrong result with each function that could stand in the place of its own.
func (s *Search) listFunctions(found *Finding) {
	c := found.Case
	if _, rows := c.Size(); found.CutShort || found.races || rows > maxRows || c.Query == nil || plan.Volatile(c.Query) || s.judge.Slow() {
		return
	}
	if own, kin := kinOf(c.Query, s.pipeline.Functions); len(found.Cause.calls([]string{own})) > 0 {
		found.setFailsWith(s.failsWith(c, found.Blame, own, kin))
	}
}

// checkFunctions keeps those of a known case's functions with which it still fails.
func (p *Pipeline) checkFunctions(ctx context.Context, fault Fault, cause *Cause) error {
	own := cause.calls(fault.Base.FailsWith)
	if len(own) != 1 {
		return nil
	}
	s, err := p.newSearch(ctx, ctx, fault)
	if err != nil {
		return err
	}
	cause.FailsWith = s.failsWith(fault.Case, cause.Blame, own[0], fault.Base.FailsWith)
	return s.err
}

// failsWith returns own and each other function that gives wrong rows in its place, with the same blame. It is empty if no other does.
func (s *Search) failsWith(c *plan.Case, blame []string, own string, functions []string) []string {
	if c.SQL != "" || s.Verdict() != judge.WrongResult {
		return nil
	}
	others := slices.DeleteFunc(judge.Without(functions, []string{own}), func(name string) bool {
		other := c.WithQuery(calling(c.Query, own, name))
		return plan.Validate(other) != nil || !s.shows(judge.Question{Case: other, Effort: judge.Quick, Hasty: true}) || !s.blamedOn(other, blame)
	})
	if len(others) == 0 {
		return nil
	}
	return sorted(append(others, own))
}

// kinOf returns the catalog's function that a query calls, and all that have a signature in common with it. It returns
// nothing if the query calls several. The call's own types do not count, since a shrunk case leaves some casts to the engine.
func kinOf(query plan.Node, catalog []engine.Function) (own string, kin []string) {
	overloads := calledIn(query, catalog)
	if len(overloads) == 0 || slices.ContainsFunc(overloads, func(f engine.Function) bool { return f.Name != overloads[0].Name }) {
		return "", nil
	}
	own, form, _ := plan.AggFunc(overloads[0].Name).Native()
	for _, f := range catalog {
		sameSignature := func(g engine.Function) bool {
			return f.Constants == g.Constants && f.Result == g.Result && slices.Equal(f.Params, g.Params)
		}
		if name, itsForm, _ := plan.AggFunc(f.Name).Native(); itsForm == form && slices.ContainsFunc(overloads, sameSignature) {
			kin = append(kin, name)
		}
	}
	return own, sorted(kin)
}

// calledIn returns the signatures that have the name and the number of arguments of a call in the query.
func calledIn(query plan.Node, catalog []engine.Function) (called []engine.Function) {
	note := func(name string, args []*plan.Expr) {
		for _, f := range catalog {
			if f.Name == name && len(f.Params) == len(args) {
				called = append(called, f)
			}
		}
	}
	scalar := func(e *plan.Expr) {
		if e.Op() == plan.OpNative {
			note(e.Name(), e.Args())
		}
	}
	plan.Walk(query, func(n plan.Node) {
		for _, a := range plan.Calls(n) {
			note(string(a.Func), a.Args)
		}
		for _, e := range plan.Exprs(n) {
			e.Walk(scalar)
		}
	})
	return called
}

// calling returns the query with one function of the engine's own in the place of another.
func calling(query plan.Node, old, name string) plan.Node {
	scalar := func(e *plan.Expr) *plan.Expr {
		if e.Op() == plan.OpNative && e.Name() == old {
			return plan.Native(name, e.Type(), e.Args()...)
		}
		return e
	}
	aggregates := func(calls []plan.Agg) []plan.Agg {
		calls = slices.Clone(calls)
		for i, a := range calls {
			if had, form, native := a.Func.Native(); native && had == old {
				calls[i].Func = plan.NativeAgg(name, form)
			}
		}
		return calls
	}
	return plan.Transform(query, func(n plan.Node) plan.Node {
		switch n := plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return e.Transform(scalar) }}).(type) {
		case *plan.Aggregate:
			other := *n
			other.Aggs = aggregates(n.Aggs)
			return &other
		case *plan.Window:
			return &plan.Window{Input: n.Input, Aggs: aggregates(n.Aggs)}
		default:
			return n
		}
	})
}
