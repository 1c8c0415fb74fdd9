package gen

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// natives holds an engine's own functions.
type natives struct {
	// scalars lists each under every type that it takes.
	scalars map[plan.Type][]engine.Function
	// calls holds the signatures of each function that is named by [plan.NativeAgg].
	calls [][]engine.Function
}

func indexNatives(functions []engine.Function) natives {
	index := natives{scalars: map[plan.Type][]engine.Function{}}
	nested := func(t plan.Type) bool { return !t.Kind().Scalar() }
	for _, f := range functions {
		if _, _, isCall := plan.AggFunc(f.Name).Native(); isCall {
			index.addCall(f)
			continue
		}
		if nested(f.Result) || slices.ContainsFunc(f.Params, nested) {
			continue
		}
		for i, t := range f.Params {
			if slices.Index(f.Params, t) == i {
				index.scalars[t] = append(index.scalars[t], f)
			}
		}
	}
	return index
}

func (n *natives) addCall(f engine.Function) {
	switch i := slices.IndexFunc(n.calls, func(overloads []engine.Function) bool { return overloads[0].Name == f.Name }); {
	case len(f.Params) == 0:
	case i < 0:
		n.calls = append(n.calls, []engine.Function{f})
	default:
		n.calls[i] = append(n.calls[i], f)
	}
}

var timeUnits = textValues("month", "year", "day", "week", "quarter", "hour", "decade")

// rewritten names the functions that optimizers know by name: they simplify
// such calls, or derive ranges and filters from them.
var rewritten = strings.Fields(`date_trunc datetrunc date_part datepart year month day quarter epoch last_day
	power pow log ln sqrt round ceil floor trunc sign abs isnan least greatest concat concat_ws
	prefix suffix contains starts_with ends_with strpos instr left right substr substring trim replace ascii strlen
	regexp_matches regexp_full_match regexp_like regexp_replace like_escape ilike_escape`)

func isRewritten(f engine.Function) bool {
	return slices.Contains(rewritten, f.Name) || strings.HasPrefix(f.Name, "operator ")
}

// native calls one of the engine's functions on e. Other arguments are mostly
// constants, since those are what rewrites of a call depend on.
func (b *builder) native(s scope, e *plan.Expr) *plan.Expr {
	// The catalog's functions take plan types, through which they can meet an engine's own values.
	if kin := b.g.engineType(e.Type()).Kin; isRanked(e.Type()) && kin != "" && b.onType(kin) && b.mayMix(45) {
		e = b.engineCast(e, kin)
	} else if b.mayMix(50) {
		if t, ok := b.relative(e.Type()); ok {
			e = b.engineCast(e, t)
		}
		if e.Op() == plan.OpNative && (len(b.g.natives.scalars[e.Type()]) == 0 || b.chance(50)) {
			return e
		}
	}
	if t := e.Type(); t.Numeric() && t != plan.Double && b.on("cast") && b.may(doubleArgument) {
		e = plan.Cast(e, plan.Double)
	}
	e = b.mayRecast(e, idleCast)
	functions := b.g.natives.scalars[e.Type()]
	if len(functions) == 0 || !b.on("fallible") {
		return nil
	}
	f := pick(b.choices, functions)
	if other := pick(b.choices, functions); len(other.Params) < len(f.Params) { // the further arguments are often options
		f = other
	}
	if known, ok := pickIf(b.choices, functions, isRewritten); ok && len(known.Params) < 4 && b.chance(55) {
		f = known
	}
	temporal := slices.ContainsFunc(f.Params, func(t plan.Type) bool { return t.Kind().Temporal() })
	args := make([]*plan.Expr, len(f.Params))
	for i, t := range f.Params {
		switch {
		case t == plan.Varchar && temporal:
			args[i] = plan.Lit(pick(b.choices, timeUnits), t)
		case t == plan.Varchar && b.chance(65):
			args[i] = b.pattern(e)
		case t.Numeric() && b.chance(60):
			v, _ := plan.Convert(plan.Int(oneOf[int64](b.choices, 1, 0, 2, -1)), t) // NULL if it does not fit
			args[i] = plan.Lit(v, t)
		default:
			args[i] = b.operand(s, t)
		}
	}
	at := slices.Index(f.Params, e.Type())
	if last := len(args) - 1; f.Params[last] == e.Type() && b.chance(25) {
		at = last
	}
	args[at] = e
	return b.call(f.Name, f.Result, args...)
}

// mayRecast casts a column to its own type, as tools do. An engine may have two forms of one type.
func (b *builder) mayRecast(e *plan.Expr, w weight) *plan.Expr {
	if e.Op() == plan.OpColumn && e.Type().Exact() && b.may(w) {
		return plan.Cast(e, e.Type())
	}
	return e
}

func (b *builder) call(name string, result plan.Type, args ...*plan.Expr) *plan.Expr {
	b.calledNative, b.inexact = true, true
	return plan.Native(name, result, args...)
}
