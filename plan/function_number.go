package plan

import (
	"errors"
	"fmt"
	"math"
)

// Arithmetic. Both operands have one type, except that decimals may differ in
// precision and scale. Integer overflow is an error.
const (
	OpAdd    Op = "+"
	OpSub    Op = "-"
	OpMul    Op = "*"
	OpDivide Op = "/"   // DOUBLE only
	OpDiv    Op = "div" // integer division, toward zero
	OpMod    Op = "%"
	OpNeg    Op = "neg"
	OpAbs    Op = "abs"
	OpFloor  Op = "floor"
	OpRandom Op = "random"
)

var (
	errOverflow     = errors.New("integer overflow")
	errDivideByZero = errors.New("division by zero")
)

var numberFunctions = []*Function{
	arithmetic(OpAdd, add, func(a, b float64) float64 { return a + b }),
	arithmetic(OpSub, subtract, func(a, b float64) float64 { return a - b }),
	arithmetic(OpMul, multiply, func(a, b float64) float64 { return a * b }),
	{Op: OpDivide, Params: []Type{Double, Double}, Result: Double, Strict: true, SQL: "{0} / {1}", fails: riskyDivisor,
		apply: func(_ *Expr, a []Value) (Value, error) {
			if a[1].Float() == 0 {
				return Value{}, fmt.Errorf("DOUBLE division by zero: %w", ErrUndefined)
			}
			return Float(a[0].Float() / a[1].Float()), nil
		}},
	division(OpDiv, "{0} // {1}", func(a, b int64) int64 { return a / b }),
	division(OpMod, "{0} % {1}", func(a, b int64) int64 { return a % b }),
	signChange(OpNeg, "-{0}", func(Value) bool { return true }),
	signChange(OpAbs, "abs({0})", func(v Value) bool { return v.n < 0 }),
	{Op: OpFloor, Params: []Type{Double}, Result: Double, Strict: true, KeySafe: true, SQL: "floor({0})",
		apply: pure(func(a []Value) Value { return Float(math.Floor(a[0].Float())) })},
	{Op: OpRandom, Result: Double, NeverNull: true, Volatile: true, SQL: "random()"},
}

// add, subtract, multiply and shift also report whether the result fits in 64 bits.
func add(a, b int64) (int64, bool)      { return a + b, a+b > a == (b > 0) }
func subtract(a, b int64) (int64, bool) { return a - b, a-b < a == (b > 0) }

func multiply(a, b int64) (int64, bool) {
	return a * b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
}

// shift returns n * 10^digits.
func shift(n int64, digits int) (int64, bool) {
	fits := true
	for ; digits > 0 && fits; digits-- {
		n, fits = multiply(n, 10)
	}
	return n, fits
}

func arithmetic(op Op, exact func(a, b int64) (int64, bool), float func(a, b float64) float64) *Function {
	return &Function{Op: op, Strict: true, KeySafe: true, SQL: "{0} " + string(op) + " {1}",
		infer: arithmeticType,
		fails: func(e *Expr) bool { return e.typ != Double },
		apply: func(e *Expr, a []Value) (Value, error) {
			if e.typ == Double {
				return Float(float(a[0].Float(), a[1].Float())), nil
			}
			x, y, xFits, yFits := a[0].n, a[1].n, true, true
			if op != OpMul {
				x, xFits = shift(x, a[1].Scale()-a[0].Scale())
				y, yFits = shift(y, a[0].Scale()-a[1].Scale())
			}
			n, fits := exact(x, y)
			return exactResult(n, fits && xFits && yFits, e.typ)
		}}
}

func arithmeticType(e *Expr) (Type, bool) {
	if len(e.args) != 2 {
		return "", false
	}
	a, b := e.args[0].typ, e.args[1].typ
	if a.Kind() != KindDecimal || b.Kind() != KindDecimal {
		return a, a == b && a.Numeric()
	}
	p1, s1 := a.Digits()
	p2, s2 := b.Digits()
	if e.op == OpMul {
		return DecimalOf(min(38, p1+p2), s1+s2), s1+s2 <= 38
	}
	return DecimalOf(min(38, max(p1-s1, p2-s2)+max(s1, s2)+1), max(s1, s2)), true
}

// exactResult gives n an integer or decimal type. Unless fits is set, the true
// number is beyond 64 bits.
func exactResult(n int64, fits bool, t Type) (Value, error) {
	if t.Kind() == KindInt {
		if least, greatest := t.Range(); !fits || n < least || n > greatest {
			return Value{}, errOverflow
		}
		return Int(n), nil
	}
	// Past 18 digits engines differ on whether a decimal widens or overflows.
	if !fits || n >= 1e18 || n <= -1e18 {
		return Value{}, fmt.Errorf("a decimal of more than 18 digits: %w", ErrUndefined)
	}
	_, scale := t.Digits()
	return Decimal(n, scale), nil
}

// riskyDivisor is false only for a literal divisor that cannot fail.
func riskyDivisor(e *Expr) bool {
	d := e.args[1]
	return d.op != OpLiteral || !d.value.IsNull() && (d.value.Float() == 0 || d.value.Float() == -1)
}

func division(op Op, sql string, f func(a, b int64) int64) *Function {
	return &Function{Op: op, Strict: true, KeySafe: true, SQL: sql, fails: riskyDivisor,
		infer: func(e *Expr) (Type, bool) {
			return firstType(e), firstType(e).Kind() == KindInt && allOf(e.args, firstType(e), 2, 2)
		},
		apply: func(e *Expr, a []Value) (Value, error) {
			if a[1].n == 0 {
				return Value{}, errDivideByZero
			}
			if least, _ := e.typ.Range(); a[0].n == least && a[1].n == -1 {
				return Value{}, errOverflow
			}
			return Int(f(a[0].n, a[1].n)), nil
		}}
}

// signChange negates the values for which flips is true. A DOUBLE's bits are
// negative exactly when its sign is, so one test serves every kind.
func signChange(op Op, sql string, flips func(Value) bool) *Function {
	return &Function{Op: op, Strict: true, KeySafe: true, SQL: sql,
		infer: func(e *Expr) (Type, bool) { return firstType(e), len(e.args) == 1 && firstType(e).Numeric() },
		fails: func(e *Expr) bool { return e.typ.Kind() == KindInt },
		apply: func(e *Expr, a []Value) (Value, error) {
			switch v := a[0]; {
			case !flips(v):
				return v, nil
			case v.kind == KindDouble:
				return Float(-v.Float()), nil
			default:
				return exactResult(-v.n, v.n != math.MinInt64, e.typ)
			}
		}}
}
