package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// wrapper builds a scalar expression around e, or returns nil if it does not take e's type.
type wrapper func(b *builder, s scope, e *plan.Expr, depth int) *plan.Expr

func wrappers() []production[wrapper] {
	return []production[wrapper]{
		{14, "", (*builder).function},
		{22, "arithmetic", (*builder).arithmetic},
		{16, "cast", (*builder).cast},
		{9, "case", (*builder).coalesce},
		{10, "case", (*builder).searchedCase},
		{3, "case", (*builder).simpleCase},
		{3, "case", (*builder).nullIf},
		{3, "", (*builder).tested},
	}
}

// wrap applies a function to e, or returns e if it finds none.
func (b *builder) wrap(s scope, e *plan.Expr, depth int) *plan.Expr {
	if b.wrapping >= maxWrapping {
		return e
	}
	b.wrapping++
	defer func() { b.wrapping-- }()
	if b.aim.native && b.chance(50) {
		if out := b.native(s, e); out != nil {
			return out
		}
	}
	for range 3 {
		if out := b.wrappers.pick(b.choices)(b, s, e, depth-1); b.usable(out) {
			return out
		}
	}
	return e
}

// usable reports whether a wrapper has built a call that the case may have.
func (b *builder) usable(e *plan.Expr) bool {
	return e != nil && e.Err() == nil && b.onType(e.Type()) && (b.on("fallible") || !e.Fallible())
}

func (b *builder) arithmetic(s scope, e *plan.Expr, _ int) *plan.Expr {
	t := e.Type()
	if !t.Numeric() {
		return nil
	}
	op := oneOf(b.choices, plan.OpAdd, plan.OpAdd, plan.OpSub, plan.OpSub, plan.OpMul, plan.OpMul, plan.OpDiv, plan.OpMod, plan.OpNeg)
	other := b.operand(s, t)
	// Identities, and the constants that flip or collapse a comparison.
	if n, err := plan.Convert(plan.Int(oneOf[int64](b.choices, 1, 0, -1, 2, -2)), t); err == nil && b.chance(35) {
		other = plan.Lit(n, t)
	}
	if t.Kind() == plan.KindInt && b.widely(40) { // these leave remainders
		other = plan.Lit(plan.Int(int64(b.between(2, 5))), t)
	}
	switch precision, _ := t.Digits(); {
	case op == plan.OpNeg:
		return plan.Call(op, e)
	case precision > 9 && op == plan.OpMul, precision > 17: // engines differ on how wide decimals grow
		return nil
	case op == plan.OpDiv && t == plan.Double: // by a power of two, which is exact
		return plan.Call(plan.OpDivide, e, plan.Lit(plan.Float(oneOf(b.choices, 2, 1, -2, 0.5)), t))
	case (op == plan.OpDiv || op == plan.OpMod) && other.Op() == plan.OpLiteral && other.Value().Int() == 0:
		return nil
	case b.chance(25):
		return plan.Call(op, other, e)
	}
	return plan.Call(op, e, other)
}

// converts reports whether the generator casts between two scalar types.
func converts(from, to plan.Type) bool {
	switch f, t := from.Kind(), to.Kind(); {
	case from == to || to == plan.NoCase || !f.Scalar() || !t.Scalar():
		return false
	case from == plan.NoCase, isRanked(from), isRanked(to):
		return to == plan.Varchar
	case t == plan.KindText:
		return true
	case f == plan.KindText, f == plan.KindBool:
		return t == plan.KindInt
	case t == plan.KindBool:
		return f == plan.KindInt
	default:
		return f.Temporal() == t.Temporal()
	}
}

var castTargets = []plan.Type{
	plan.BigInt, plan.Integer, plan.Integer, plan.SmallInt, plan.Double, plan.Varchar, plan.DecimalOf(9, 2),
	plan.DecimalOf(4, 1), plan.Boolean, plan.Date, plan.Date, plan.Timestamp, plan.Timestamp,
}

func (b *builder) cast(_ scope, e *plan.Expr, _ int) *plan.Expr {
	t, ok := pickIf(b.choices, castTargets, func(t plan.Type) bool { return converts(e.Type(), t) && b.onType(t) })
	if !ok {
		return nil
	}
	return b.convert(e, t)
}

func (b *builder) convert(e *plan.Expr, t plan.Type) *plan.Expr {
	// Rounding to tenths, or a large integer, gives a DOUBLE that is no small quarter.
	if _, scale := e.Type().Digits(); t == plan.Double && (b.db.pool.extreme || scale > 0) {
		b.inexact = true
	}
	cast := plan.Cast(e, t)
	if cast.Fallible() && !b.may(strictCast) || b.chance(5) {
		return plan.TryCast(e, t)
	}
	return cast
}

func (b *builder) coalesce(s scope, e *plan.Expr, _ int) *plan.Expr {
	args := []*plan.Expr{e, b.branch(s, e.Type())}
	if b.chance(15) {
		args = append(args, b.literal(e.Type()))
	}
	for len(args) < 6 && b.widely(30) {
		args = slices.Insert(args, 1, b.operand(s, e.Type()))
	}
	if b.chance(12) {
		args[0], args[1] = args[1], args[0]
	}
	return plan.Call(plan.OpCoalesce, args...)
}

// branch returns a value that may go unevaluated, and so may be one that fails.
func (b *builder) branch(s scope, t plan.Type) *plan.Expr {
	if t.Kind() == plan.KindInt && b.on("cast") && b.on("varchar") && b.may(failingBranch) {
		return plan.Cast(oneOf(b.choices, plan.Lit(plan.Text("x"), plan.Varchar), b.typed(s, plan.Varchar)), t)
	}
	if b.chance(12) {
		return plan.Lit(plan.Null(), t)
	}
	return b.operand(s, t)
}

func (b *builder) searchedCase(s scope, e *plan.Expr, depth int) *plan.Expr {
	if depth < 0 {
		return nil
	}
	if b.chance(25) && !e.HasSubquery() { // the condition tests the value that it guards
		s.terms = []*plan.Expr{e}
	}
	args := []*plan.Expr{b.predicate(s, depth), e, b.branch(s, e.Type())}
	if b.chance(35) {
		args[1], args[2] = args[2], args[1]
	}
	if b.chance(20) {
		args = append([]*plan.Expr{b.predicate(s, 0), b.operand(s, e.Type())}, args...)
	}
	for len(args) < 16 && b.widely(35) {
		args = slices.Insert(args, 2*b.below(len(args)/2+1), b.predicate(s, 0), b.operand(s, e.Type()))
	}
	return plan.Call(plan.OpCase, args...)
}

func (b *builder) simpleCase(s scope, e *plan.Expr, _ int) *plan.Expr {
	t := b.leaf(s).Type()
	args := []*plan.Expr{e}
	branches := b.between(1, 3)
	if b.widely(25) {
		branches = b.between(4, 10)
	}
	for range branches {
		args = append(args, b.literal(e.Type()), b.operand(s, t))
	}
	return plan.Call(plan.OpSimpleCase, append(args, b.branch(s, t))...)
}

func (b *builder) nullIf(s scope, e *plan.Expr, _ int) *plan.Expr {
	return plan.Call(plan.OpNullIf, e, b.operand(s, e.Type()))
}

// tested turns a value into a BOOLEAN one.
func (b *builder) tested(s scope, e *plan.Expr, _ int) *plan.Expr {
	if b.chance(35) {
		return plan.Call(plan.OpIsNull, e)
	}
	return plan.Call(pick(b.choices, comparisons), e, b.operand(s, e.Type()))
}

// tableFunctions lists, by the type of their first parameter, the rows of the
// function table that have no production of their own.
var tableFunctions = func() map[plan.Type][]*plan.Function {
	own := []plan.Op{plan.OpNeg, plan.OpLike, plan.OpDivide, plan.OpList, plan.OpCast, plan.OpTryCast}
	index := map[plan.Type][]*plan.Function{}
	for _, t := range slices.Concat(castTargets, []plan.Type{plan.NoCase}) {
		index[t] = nil
		for _, f := range plan.Functions() {
			takes := len(f.Params) > 0 && f.Params[0] == t || plan.Call(f.Op, plan.Lit(plan.Null(), t)).Err() == nil
			if takes && f.Strict && !slices.Contains(own, f.Op) {
				index[t] = append(index[t], f)
			}
		}
	}
	return index
}()

func (b *builder) function(s scope, e *plan.Expr, _ int) *plan.Expr {
	functions := tableFunctions[e.Type()]
	if len(functions) == 0 || len(functions) == 1 && b.chance(75) {
		return nil
	}
	f := pick(b.choices, functions)
	args := []*plan.Expr{e}
	for _, t := range f.Params[min(1, len(f.Params)):] {
		if t.Kind() == plan.KindInt { // positions and lengths, on which engines agree only if they are small
			args = append(args, plan.Lit(plan.Int(int64(b.between(1, 3))), t))
		} else {
			args = append(args, b.operand(s, t))
		}
	}
	return plan.Call(f.Op, args...)
}
