package plan

import (
	"errors"
	"slices"
	"sync"
)

// Function is one row of the function table. Rows are shared: do not modify them.
type Function struct {
	Op Op
	// Params and Result are the signature. Result is empty for a function
	// that takes several types.
	Params []Type
	Result Type
	// Strict functions return NULL whenever an argument is NULL.
	Strict bool
	// MakesNull is set if the result can be NULL when no argument is.
	MakesNull bool
	// NeverNull is set if the result is not NULL, whatever the arguments.
	NeverNull bool
	// KeySafe functions give equal results for equal arguments, even for
	// those that are not identical (see [Type.Exact]).
	KeySafe  bool
	Volatile bool
	// SQL spells a call, with {0}, {1}.. for the arguments. It is empty for
	// the forms that have their own syntax.
	SQL string
	// Dialects is empty.
	//
	// Deprecated: each dialect holds its own spellings.
	Dialects map[string]string

	infer func(e *Expr) (Type, bool)
	fails func(e *Expr) bool
	apply func(e *Expr, args []Value) (Value, error)
}

// ErrUndefined is wrapped by [Expr.Apply] where planfuzz gives a call no
// meaning: engines differ on it, or the result does not fit in a [Value].
// Every other error from Apply is one that SQL itself raises.
var ErrUndefined = errors.New("outside what the evaluator defines")

var functionIndex = sync.OnceValue(func() map[Op]*Function {
	index := map[Op]*Function{}
	for _, f := range Functions() {
		index[f.Op] = f
	}
	return index
})

// Functions returns the function table.
func Functions() []*Function {
	return slices.Concat(logicFunctions, numberFunctions, textFunctions, timeFunctions, nestedFunctions)
}

// Lookup returns the function table's row for op, or nil.
func Lookup(op Op) *Function { return functionIndex()[op] }

// Apply computes the function that e calls on the values of all its
// arguments. Lazy evaluation and volatile draws are the caller's concern.
func (e *Expr) Apply(args []Value) (Value, error) {
	if e.fn == nil || e.fn.apply == nil {
		return Value{}, ErrUndefined
	}
	if e.fn.Strict && slices.ContainsFunc(args, Value.IsNull) {
		return Value{}, nil
	}
	return e.fn.apply(e, args)
}

func (f *Function) resultType(e *Expr) (Type, bool) {
	if f.infer != nil {
		return f.infer(e)
	}
	return f.Result, slices.EqualFunc(e.args, f.Params, func(a *Expr, t Type) bool { return a.typ == t })
}

func always(*Expr) bool { return true }

// allOf reports whether there are least to most arguments, all of type t.
func allOf(args []*Expr, t Type, least, most int) bool {
	return len(args) >= least && len(args) <= most &&
		!slices.ContainsFunc(args, func(a *Expr) bool { return a.typ != t })
}

// firstType returns the type of the first argument, if there is one.
func firstType(e *Expr) Type {
	if len(e.args) == 0 {
		return ""
	}
	return e.args[0].typ
}

// pure adapts a meaning that needs only its arguments and cannot fail.
func pure(f func(a []Value) Value) func(*Expr, []Value) (Value, error) {
	return func(_ *Expr, a []Value) (Value, error) { return f(a), nil }
}
