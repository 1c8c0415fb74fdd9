package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// nativeCall calls one of the engine's own aggregates or window functions, or
// reports that it does not. The scopes are those of [builder.aggregateCall].
func (b *builder) nativeCall(args, all scope, window bool) (plan.Agg, bool) {
	if len(b.g.natives.calls) == 0 || !b.mayCallNatively(nativeAggregate) {
		return plan.Agg{}, false
	}
	first := b.term(args, 1)
	f, ok := b.nativeSignature(first.Type(), window)
	if b.ornate && b.chance(50) { // DISTINCT and ORDER BY show most where the order of the inputs does
		for try := 0; try < 6 && (!ok || !plan.AggFunc(f.Name).Info().Ordered); try++ {
			f, ok = b.nativeSignature(first.Type(), window)
		}
	}
	if !ok {
		return plan.Agg{}, false
	}
	if first.Type() != f.Params[0] {
		first = b.infallible(args, f.Params[0])
	}
	a := plan.Agg{Col: b.newColumn(f.Result), Func: plan.AggFunc(f.Name), Args: []*plan.Expr{first}}
	name, form, _ := a.Func.Native()
	for _, t := range f.Params[1:] {
		if f.Constants || form == plan.OverWindow && b.chance(60) {
			a.Args = append(a.Args, b.option(t))
		} else {
			a.Args = append(a.Args, b.infallible(args, t))
		}
	}
	b.calledNative, b.inexact = true, true
	if form == plan.OverWindow {
		return a, true
	}
	if b.mayAdorn(filteredCall) {
		a.Filter = b.predicate(all, 0)
	}
	// Over a window, these stand for first_value and last_value, which take no DISTINCT.
	picks := window && (name == "first" || name == "last")
	a.Distinct = form != plan.WithinGroup && !picks && b.mayDistinguish(window)
	switch {
	case window:
	case form == plan.WithinGroup:
		a.Args, a.Order = a.Args[1:], []plan.SortKey{b.sortKey(first)}
	case form == plan.InOrder || b.may(orderedCall):
		a.Order = b.argumentOrder(&a, all)
	}
	return a, true
}

// mayCallNatively keeps such calls from long tables, where a list for each row would exhaust memory.
func (b *builder) mayCallNatively(w weight) bool {
	return b.aim.native && !b.db.long() && b.on("fallible") && b.may(w)
}

// nativeSignature picks a function before one of its signatures, since some have a hundred.
// It prefers those whose first parameter has the given type.
func (b *builder) nativeSignature(first plan.Type, window bool) (f engine.Function, ok bool) {
	usable := func(f engine.Function) bool {
		_, form, _ := plan.AggFunc(f.Name).Native()
		placed := window && form != plan.WithinGroup || !window && form != plan.OverWindow
		lacked := func(t plan.Type) bool { return !b.onType(t) || t.Kind() == plan.KindList && !b.on("list") }
		return placed && !lacked(f.Result) && !slices.ContainsFunc(f.Params, lacked)
	}
	for range 3 {
		overloads := pick(b.choices, b.g.natives.calls)
		if fit, found := pickIf(b.choices, overloads, func(f engine.Function) bool { return f.Params[0] == first && usable(f) }); found {
			return fit, true
		}
		if !ok && first.Numeric() { // it may convert
			f, ok = pickIf(b.choices, overloads, func(f engine.Function) bool { return f.Params[0].Numeric() && usable(f) })
		}
		if ok && b.chance(50) {
			break
		}
	}
	return f, ok
}

// infallible returns an operand of type t, but none that may fail to convert: an error in both runs proves nothing.
func (b *builder) infallible(s scope, t plan.Type) *plan.Expr {
	for range 3 {
		if e := b.typed(s, t); !e.Fallible() {
			return e
		}
	}
	return b.literal(t)
}

// option returns a constant that most functions take as a fraction, a count or a separator.
func (b *builder) option(t plan.Type) *plan.Expr {
	switch t.Kind() {
	case plan.KindDouble:
		return plan.Lit(plan.Float(oneOf(b.choices, 0.5, 0.25, 0, 1)), t)
	case plan.KindInt:
		return plan.Lit(plan.Int(oneOf[int64](b.choices, 1, 2, 1, 2, 3)), t)
	}
	return b.literal(t)
}

// argumentOrder returns an order that ends in a call's arguments, so that its ties cannot show.
func (b *builder) argumentOrder(a *plan.Agg, s scope) (order []plan.SortKey) {
	if !a.Distinct && b.chance(60) {
		order = b.order(s, 1)
	}
	for _, e := range a.Args {
		sorted := slices.ContainsFunc(order, func(k plan.SortKey) bool { return k.Expr.Equal(e) })
		if !sorted && !e.Free().Empty() {
			order = append(order, b.sortKey(e))
		}
	}
	return order
}

// ownOrder may give a window call an ORDER BY of its own.
func (b *builder) ownOrder(a *plan.Agg, in rel) {
	row := a.Func.Info()
	if !b.g.offers("own_order_in_window") || a.Func == plan.Count || a.Func == plan.DenseRank {
		return
	}
	needed := row.Ordered && a.Distinct // which loses the window's order
	wanted := needed || b.mayCallNatively(ownOrderInWindow) || b.ornate && b.mayCallNatively(ornateCall)
	if !wanted {
		return
	}
	order := b.order(in.own(), 1)
	shared := len(a.Order) > 0 && b.chance(60) // an engine may take one sort for both
	if shared {
		order = a.Order[:b.between(1, len(a.Order))]
	}
	switch _, form, _ := a.Func.Native(); {
	case row.Class == plan.Ranking:
		a.OwnOrder = order
	case row.Class == plan.Counting, form == plan.OverWindow: // these may read the row's place
		a.OwnOrder = b.total(order, in.cols)
	default:
		a.OwnOrder = b.argumentOrder(a, in.own())
		if shared && len(a.OwnOrder) > 0 {
			a.Order = a.OwnOrder
		}
	}
	if shared && b.chance(50) { // the window's order is the finer one
		a.Order = append(slices.Clip(a.Order), b.sortKey(b.key(scope{cols: in.cols}.own())))
		a.Order = slices.DeleteFunc(a.Order, func(k plan.SortKey) bool { return k.Expr.Free().Empty() })
	}
	b.calledNative = b.calledNative || a.Native()
}

// computedOffset may make the size of a frame differ from row to row.
func (b *builder) computedOffset(f *plan.Frame, in rel) {
	if f.Unit == plan.Range || !f.HasOffset() || !b.g.offers("computed_frame_offset") || !b.on("case") || !b.mayCallNatively(computedFrame) {
		return
	}
	f.Offset = plan.Call(plan.OpCase, b.predicate(in.own(), 0), bigint(b.below(3)), bigint(b.between(1, 3)))
	b.calledNative = true
}
