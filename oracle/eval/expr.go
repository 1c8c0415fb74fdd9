package eval

import (
	"math"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// expr computes e for the current row. An error gives a poisoned value.
func (m *machine) expr(e *plan.Expr) plan.Value {
	if id := e.Column().ID; id != 0 {
		return m.env[id]
	}
	args := e.Args()
	switch e.Op() {
	case plan.OpLiteral:
		return e.Value()
	case plan.OpRandom:
		return m.draw(e)
	case plan.OpScalar, plan.OpExists, plan.OpAny, plan.OpAll:
		return m.subquery(e)
	case plan.OpNative:
		panic(undefined("the function " + e.Name()))
	case plan.OpCase:
		return m.branch(args, func(when plan.Value) plan.Value { return when })
	case plan.OpSimpleCase:
		t, operand := args[0].Type(), m.expr(args[0])
		return m.branch(args[1:], func(when plan.Value) plan.Value {
			return compare(plan.OpEq, t.Fold(operand), t.Fold(when))
		})
	case plan.OpCoalesce:
		for _, a := range args {
			if v := m.expr(a); !v.IsNull() {
				return v
			}
		}
		return plan.Null()
	}
	base := m.push(args)
	v := m.apply(e, m.stack[base:])
	m.stack = m.stack[:base]
	return v
}

// push computes expressions onto the stack, and returns where they start.
func (m *machine) push(exprs []*plan.Expr) int {
	base := len(m.stack)
	for _, e := range exprs {
		v := m.expr(e)
		m.stack = append(m.stack, v)
	}
	return base
}

// branch computes when, then, [when, then..] else, and only as far as needed.
func (m *machine) branch(args []*plan.Expr, test func(when plan.Value) plan.Value) plan.Value {
	for ; len(args) > 1; args = args[2:] {
		if taken := test(m.expr(args[0])); poisoned(taken) {
			return taken
		} else if taken.IsTrue() {
			return m.expr(args[1])
		}
	}
	return m.expr(args[0])
}

func (m *machine) apply(e *plan.Expr, args []plan.Value) plan.Value {
	if m.err != nil {
		if i := slices.IndexFunc(args, poisoned); i >= 0 {
			return m.applyPoisoned(e, args, args[i])
		}
	}
	v, err := e.Apply(args)
	if err != nil {
		return m.poison(err)
	}
	return m.portable(v)
}

// portable returns v, unless it is a NaN with a sign that the plan could show.
// That sign depends on the processor, and an engine may print it.
func (m *machine) portable(v plan.Value) plan.Value {
	if v.Kind() == plan.KindDouble && math.IsNaN(v.Float()) && math.Signbit(v.Float()) && m.used().zeroSign {
		panic(undefined("the sign of a computed NaN"))
	}
	return v
}

// applyPoisoned passes the poison on, unless the other arguments settle the
// result: an engine need not compute the one that failed.
func (m *machine) applyPoisoned(e *plan.Expr, args []plan.Value, poison plan.Value) plan.Value {
	switch op := e.Op(); {
	case op == plan.OpStruct || op == plan.OpList:
		// Whether the failed member is ever read is not followed.
		return decisive(poison)
	case e.Function().Strict && slices.ContainsFunc(args, plan.Value.IsNull),
		args[0].IsNull() && (op == plan.OpIn || op == plan.OpBetween || op == plan.OpNullIf):
		return plan.Null()
	case op == plan.OpAnd || op == plan.OpOr || op == plan.OpIn || op == plan.OpBetween:
		for i := range args {
			if poisoned(args[i]) {
				args[i] = plan.Null()
			}
		}
		if settled := m.apply(e, args); !settled.IsNull() {
			return settled
		}
	}
	return poison
}

// compare applies a comparison to two values, after their collation.
func compare(op plan.Op, a, b plan.Value) plan.Value {
	switch {
	case a.IsNull() || b.IsNull():
		return plan.Null()
	case poisoned(a):
		return a
	case poisoned(b):
		return b
	}
	switch order := plan.Compare(a, b); {
	case order < 0:
		return plan.Bool(op == plan.OpLt || op == plan.OpLe || op == plan.OpNe)
	case order > 0:
		return plan.Bool(op == plan.OpGt || op == plan.OpGe || op == plan.OpNe)
	}
	return plan.Bool(op == plan.OpEq || op == plan.OpLe || op == plan.OpGe)
}
