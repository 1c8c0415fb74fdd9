package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// Aggregates returns the signatures of [engine.Info.Aggregates], each named by
// [plan.NativeAgg] for a form in which it has one answer. No catalog says whether
// a function depends on the order of its inputs, so each is tried on permuted rows.
func (j *Judge) Aggregates(ctx context.Context) ([]engine.Function, error) {
	e, isEngine := j.Target.(*engineTarget)
	if !isEngine {
		return nil, nil
	}
	var usable []engine.Function
	for _, overloads := range byArity(e.info.Aggregates) {
		// Numbers are likeliest to tell, since the fewest functions refuse them.
		tried := overloads[max(0, slices.IndexFunc(overloads, takesNumbers))]
		for _, ladder := range callLadders {
			way, found, err := e.firstSteady(ctx, tried, ladder)
			if err != nil {
				return nil, err
			}
			for _, f := range overloads {
				if found && !restates(f, way.form) {
					f.Name, f.Constants = string(plan.NativeAgg(f.Name, way.form)), way.constants
					usable = append(usable, f)
				}
			}
		}
	}
	return usable, nil
}

// calling is one way to call a function.
type calling struct {
	form      plan.NativeForm
	constants bool
}

// callLadders holds the ways to try, freest first. A function gets at most one of each list.
// Constants come before an order: a function that reads an option from its first row only seems to need one.
var callLadders = [][]calling{
	{{plan.AnyOrder, false}, {plan.AnyOrder, true}, {plan.InOrder, false}, {plan.InOrder, true}, {plan.OverWindow, false}, {plan.OverWindow, true}},
	{{plan.WithinGroup, true}},
}

// byArity groups signatures by name and number of parameters, with a plan type in place of ANY.
func byArity(catalog []engine.Function) (groups [][]engine.Function) {
	at := map[string]int{}
	for _, generic := range catalog {
		for _, t := range []plan.Type{plan.Integer, plan.BigInt, plan.Double, plan.Boolean, plan.Varchar, plan.Date, plan.Timestamp} {
			f, ok := instance(generic, t)
			if !ok {
				continue
			}
			key := fmt.Sprint(f.Name, "/", len(f.Params))
			if _, seen := at[key]; !seen {
				at[key], groups = len(groups), append(groups, nil)
			}
			same := func(other engine.Function) bool { return slices.Equal(other.Params, f.Params) }
			if group := &groups[at[key]]; !slices.ContainsFunc(*group, same) {
				*group = append(*group, f)
			}
		}
	}
	return groups
}

// instance puts t for ANY, and reports whether a case can then call f.
func instance(f engine.Function, t plan.Type) (engine.Function, bool) {
	put := func(in plan.Type) plan.Type { return plan.Type(strings.Replace(string(in), "ANY", string(t), 1)) }
	out := engine.Function{Name: f.Name, Result: put(f.Result)}
	for _, param := range f.Params {
		out.Params = append(out.Params, put(param))
	}
	unsampled := func(t plan.Type) bool { return sampleOf(t, 1).Value().IsNull() }
	element := plan.Type(strings.TrimSuffix(string(out.Result), "[]"))
	return out, len(out.Params) > 0 && !unsampled(element) && !slices.ContainsFunc(out.Params, unsampled)
}

func takesNumbers(f engine.Function) bool {
	return !slices.ContainsFunc(f.Params, func(t plan.Type) bool { return !t.Numeric() })
}

// restates reports whether the plan language has the aggregate, and the evaluator is its better judge.
func restates(f engine.Function, form plan.NativeForm) bool {
	known := plan.AggFunc(f.Name)
	t, err := known.Type(sampleOf(f.Params[0], 1))
	return form == plan.AnyOrder && len(f.Params) == 1 && err == nil && t != plan.Double
}

// firstSteady returns the first way to call f that runs, and gives one answer for all orders of some rows.
func (h *host) firstSteady(ctx context.Context, f engine.Function, ladder []calling) (calling, bool, error) {
	for _, way := range ladder {
		t := &Trial{}
		r, cannot := h.runner(t, permutedCase(f, way))
		if cannot != nil {
			continue
		}
		r.Timeout = max(r.Timeout, probeTimeout)
		rows, failure := r.Unoptimized().Once(ctx)
		if t.err != nil {
			return way, false, t.err
		}
		if failure != nil && failure.Kind == engine.Timeout {
			// Going on without the function would make the cases of a seed depend on the machine's load.
			return way, false, fmt.Errorf("%s cannot compute %s of a few rows (%s); check the engine, or raise --timeout",
				h.info.Name, f.Name, errtext.Line(failure.Message))
		}
		if failure != nil && failure.Kind == engine.Crashed {
			return way, true, nil // the cases will meet the crash, and report it
		}
		varies := slices.ContainsFunc(rows, func(row plan.Row) bool { return !row[0].Identical(rows[0][0]) })
		if failure == nil && (!varies || way.form == plan.OverWindow) {
			return way, true, nil
		}
	}
	return calling{}, false, nil
}

// permutedCase calls f on groups that hold the same rows, each in another order.
// Rows tie in the first argument and differ in the others, and the other way round.
func permutedCase(f engine.Function, way calling) *plan.Case {
	var ids plan.IDs
	group := ids.Column("g", plan.Integer)
	in := &plan.Values{Cols: []plan.Column{group}}
	call := plan.Agg{Col: ids.Column("x", f.Result), Func: plan.NativeAgg(f.Name, way.form)}
	var order []plan.SortKey
	for i, t := range f.Params {
		col := ids.Column("v", t)
		in.Cols = append(in.Cols, col)
		if i > 0 && way.constants {
			call.Args = append(call.Args, sampleOf(t, 1))
		} else {
			call.Args, order = append(call.Args, plan.Ref(col)), append(order, plan.SortKey{Expr: plan.Ref(col)})
		}
	}
	for g, permutation := range [][]int64{{0, 1, 2, 3}, {3, 2, 1, 0}, {1, 3, 0, 2}} {
		for _, n := range permutation {
			row := []*plan.Expr{sampleOf(plan.Integer, int64(g)), sampleOf(f.Params[0], 1+n%2)}
			for _, t := range f.Params[1:] {
				row = append(row, sampleOf(t, 1+n/2))
			}
			in.Rows = append(in.Rows, row)
		}
	}
	switch way.form {
	case plan.InOrder:
		call.Order = order
	case plan.WithinGroup:
		call.Args, call.Order = call.Args[1:], order
	case plan.OverWindow:
		call.Order = append(order, plan.SortKey{Expr: plan.Ref(group)}) // a total order mostly has several keys
		return &plan.Case{Query: &plan.Window{Input: in, Aggs: []plan.Agg{call}}}
	}
	keys := []plan.Item{{Col: ids.Column("g", plan.Integer), Expr: plan.Ref(group)}}
	groups := &plan.Aggregate{Input: in, Keys: keys, Aggs: []plan.Agg{call}}
	return &plan.Case{Query: &plan.Project{Input: groups, Items: plan.Pass(call.Col)}}
}

// sampleOf returns the nth of some values of a type, or NULL for a type that has none here.
func sampleOf(t plan.Type, n int64) *plan.Expr {
	v := plan.Null()
	switch t {
	case plan.Boolean:
		v = plan.Bool(n%2 == 0)
	case plan.Date:
		v = plan.Days(n)
	case plan.Timestamp:
		v = plan.Micros(n)
	case plan.SmallInt, plan.Integer, plan.BigInt, plan.Double, plan.Varchar:
		v, _ = plan.Convert(plan.Int(n), t) // so small a number fits
	}
	return plan.Lit(v, t)
}
