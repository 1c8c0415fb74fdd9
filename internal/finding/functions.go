package finding

import (
	"cmp"
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Covers reports whether b is a's bug: as it stands, or with another of the functions that a is shown to fail with.
// A finding names those, so one that begins to fail later is not hidden.
func (a *Cause) Covers(b *Cause) bool { return a.Same(a.withOwnCall(b)) }

// withOwnCall returns b as if it called a's function, if it calls another that a fails with. That was shown only
// for a's own case, so b must have the same blame, and need all else that a does.
func (a *Cause) withOwnCall(b *Cause) *Cause {
	own, other := a.calls(a.FailsWith), b.calls(a.FailsWith)
	if len(own) != 1 || len(other) != 1 || !slices.Equal(a.Blame, b.Blame) {
		return b
	}
	alike := *b
	alike.Conditions = sorted(append(judge.Without(b.Conditions, []string{callPrefix + other[0]}), callPrefix+own[0]))
	if !subset(a.Conditions, alike.Conditions) {
		return b
	}
	return &alike
}

// calls returns those of the functions that the fault needs.
func (a *Cause) calls(functions []string) []string {
	return slices.DeleteFunc(slices.Clone(functions), func(name string) bool { return !slices.Contains(a.Conditions, callPrefix+name) })
}

// listFunctions tries a confirmed wrong result with each function that could stand in the place of its own.
func (p *Pipeline) listFunctions(ctx, limit context.Context, found *Finding) error {
	c := found.Case
	if _, rows := c.Size(); found.CutShort || found.races || rows > maxRows || c.Query == nil || plan.Volatile(c.Query) || p.Judge.Slow() {
		return nil
	}
	own, kin := kinOf(c.Query, p.Functions)
	if len(found.Cause.calls([]string{own})) == 0 {
		return nil
	}
	others, err := p.tryFunctions(ctx, limit, Fault{Case: c, Judgement: found.Judgement, Base: *found.File}, &found.Cause, own, kin)
	found.FailsWith = found.Cause.FailsWith
	return cmp.Or(err, p.follow(ctx, limit, others))
}

// follow takes the other faults that were met all the way, but not those that they lead to in turn.
func (p *Pipeline) follow(ctx, limit context.Context, faults []Fault) (err error) {
	if p.Strayed == nil {
		return nil
	}
	aside := *p
	aside.Strayed, aside.LookCloser, aside.Met = nil, nil, nil
	for _, fault := range faults {
		out, ended := aside.Process(ctx, limit, fault)
		err = cmp.Or(err, p.Strayed(out), ended)
	}
	return err
}

// checkFunctions keeps those of a known case's functions with which it still fails, and returns the faults of those that fail in another way.
func (p *Pipeline) checkFunctions(ctx context.Context, fault Fault, cause *Cause) ([]Fault, error) {
	own := cause.calls(fault.Base.FailsWith)
	if len(own) != 1 {
		return nil, nil
	}
	return p.tryFunctions(ctx, ctx, fault, cause, own[0], fault.Base.FailsWith)
}

// tryFunctions puts each function in the place of the case's own, and notes in the cause those that give
// wrong rows with its blame. It returns the faults of those that fail in another way.
func (p *Pipeline) tryFunctions(ctx, limit context.Context, fault Fault, cause *Cause, own string, functions []string) (others []Fault, err error) {
	if fault.Case.SQL != "" || fault.Judgement.Verdict != judge.WrongResult {
		return nil, nil
	}
	s, err := p.newSearch(ctx, limit, fault)
	if err != nil {
		return nil, err
	}
	for _, name := range judge.Without(functions, []string{own}) {
		c := fault.Case.WithQuery(calling(fault.Case.Query, own, name))
		if limit.Err() != nil || s.err != nil || plan.Validate(c) != nil {
			continue
		}
		got, err := s.judge.Ask(ctx, judge.Question{Case: c})
		s.abort(err)
		switch {
		case got.Like(fault.Judgement) && s.blamedOn(c, cause.Blame):
			cause.FailsWith = sorted(append(cause.FailsWith, own, name))
		case p.Fails(got):
			others = append(others, Fault{Case: c, Judgement: got, Base: p.baseOf(fault.Base)})
		}
	}
	return others, s.err
}

// baseOf returns the file for another fault of the generated case that a finding came from.
func (p *Pipeline) baseOf(found corpus.File) corpus.File {
	base := p.NewFile()
	base.Seed, base.Index, base.Enable, base.Disable = found.Seed, found.Index, found.Enable, found.Disable
	base.DialectChanges = found.DialectChanges
	return base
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
