package plan

import "slices"

// AggClass says what a function's value depends on.
type AggClass uint8

// The classes. All but the first need a window.
const (
	// Summarizing functions are aggregates: they reduce a group or a frame.
	Summarizing AggClass = iota
	// Ranking functions give peers one value, and have no frame.
	Ranking
	// Counting functions depend on the row's place in its partition, and have no frame.
	Counting
	// Picking functions return the value at one place of the frame.
	Picking
)

// AggInfo is one row of the table of aggregates and window functions. Rows are shared: do not modify them.
type AggInfo struct {
	Func  AggFunc
	Class AggClass
	// NeverNull is set if the result is not NULL, even with no input.
	NeverNull bool
	// Ordered aggregates depend on the order of their inputs.
	Ordered bool
	// Extreme aggregates return one of their inputs, and so may choose among equal ones.
	Extreme bool
	// Quotient is set if the result comes of a division, and so is rounded.
	Quotient bool

	infer signature
}

// Framed reports whether a window's frame bears on the function.
func (a *AggInfo) Framed() bool { return a.Class == Summarizing || a.Class == Picking }

// Positional reports whether the order of tied rows can show, whatever the frame.
func (a *AggInfo) Positional() bool { return a.Ordered || a.Class == Counting || a.Class == Picking }

var aggregateTable = []*AggInfo{
	{Func: Count, NeverNull: true, infer: countType},
	{Func: Sum, infer: sumType},
	{Func: Avg, Quotient: true, infer: averageType},
	{Func: Min, Extreme: true, infer: extremeType},
	{Func: Max, Extreme: true, infer: extremeType},
	{Func: BoolAnd, infer: booleanType},
	{Func: BoolOr, infer: booleanType},
	{Func: StringAgg, Ordered: true, infer: joinedType},
	{Func: RowNumber, Class: Counting, NeverNull: true, infer: noArguments(BigInt)},
	{Func: Rank, Class: Ranking, NeverNull: true, infer: noArguments(BigInt)},
	{Func: DenseRank, Class: Ranking, NeverNull: true, infer: noArguments(BigInt)},
	{Func: PercentRank, Class: Ranking, NeverNull: true, Quotient: true, infer: noArguments(Double)},
	{Func: CumeDist, Class: Ranking, NeverNull: true, Quotient: true, infer: noArguments(Double)},
	{Func: Ntile, Class: Counting, NeverNull: true, infer: tileType},
	{Func: Lag, Class: Counting, infer: neighbourType},
	{Func: Lead, Class: Counting, infer: neighbourType},
	{Func: FirstValue, Class: Picking, infer: valueType},
	{Func: LastValue, Class: Picking, infer: valueType},
	{Func: NthValue, Class: Picking, infer: nthType},
}

var unknownAggregate = &AggInfo{infer: noType}

// Aggregates returns the table of aggregates and window functions.
func Aggregates() []*AggInfo { return slices.Clone(aggregateTable) }

// Info returns f's row of the table. That of an unknown function, or of an engine's own, has no Func.
func (f AggFunc) Info() *AggInfo {
	for _, row := range aggregateTable {
		if row.Func == f {
			return row
		}
	}
	if _, form, native := f.Native(); native {
		return nativeRows[form]
	}
	return unknownAggregate
}

// signature returns the type of a call, and whether the function takes the arguments.
// first is the type of the first one, if there is any.
type signature func(first Type, args []*Expr) (Type, bool)

func noType(Type, []*Expr) (Type, bool) { return "", false }

func noArguments(result Type) signature {
	return func(_ Type, args []*Expr) (Type, bool) { return result, len(args) == 0 }
}

func countType(_ Type, args []*Expr) (Type, bool) { return BigInt, len(args) <= 1 }

func sumType(first Type, args []*Expr) (Type, bool) {
	switch first.Kind() {
	case KindInt:
		return BigInt, len(args) == 1
	case KindDecimal:
		_, scale := first.Digits()
		return DecimalOf(38, scale), len(args) == 1
	}
	return Double, allOf(args, Double, 1, 1)
}

func averageType(first Type, args []*Expr) (Type, bool) {
	return Double, len(args) == 1 && first.Numeric()
}

func extremeType(first Type, args []*Expr) (Type, bool) {
	return first, len(args) == 1 && first.Comparable()
}

func booleanType(_ Type, args []*Expr) (Type, bool) { return Boolean, allOf(args, Boolean, 1, 1) }

func joinedType(_ Type, args []*Expr) (Type, bool) {
	return Varchar, allOf(args, Varchar, 2, 2) && args[1].op == OpLiteral && !args[1].value.IsNull()
}

func tileType(_ Type, args []*Expr) (Type, bool) {
	return BigInt, len(args) == 1 && countLiteral(args[0], 1)
}

func neighbourType(first Type, args []*Expr) (Type, bool) {
	n := len(args)
	offset := n < 2 || countLiteral(args[1], 0)
	fallback := n < 3 || args[2].typ == first
	return first, n >= 1 && n <= 3 && offset && fallback
}

func valueType(first Type, args []*Expr) (Type, bool) { return first, len(args) == 1 }

func nthType(first Type, args []*Expr) (Type, bool) {
	return first, len(args) == 2 && countLiteral(args[1], 1)
}

func countLiteral(e *Expr, least int64) bool {
	return e.op == OpLiteral && e.value.kind == KindInt && e.value.n >= least
}
