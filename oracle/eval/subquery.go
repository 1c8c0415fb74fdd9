package eval

import (
	"errors"

	"github.com/planfuzz/planfuzz/plan"
)

var errManyRows = errors.New("a scalar subquery returned more than one row")

// sharedResult is the answer of an uncorrelated subquery, which runs only once.
type sharedResult struct {
	of   *plan.Expr
	rows []plan.Row
}

func (m *machine) subqueryRows(e *plan.Expr) []plan.Row {
	if e.Correlated() {
		return m.node(e.Query()).rows
	}
	for _, s := range m.shared {
		if s.of == e {
			return s.rows
		}
	}
	rows := m.node(e.Query()).rows
	m.shared = append(m.shared, sharedResult{e, rows})
	return rows
}

func (m *machine) subquery(e *plan.Expr) plan.Value {
	rows := m.subqueryRows(e)
	switch {
	case e.Op() == plan.OpExists:
		return plan.Bool(len(rows) > 0)
	case e.Op() != plan.OpScalar:
		return m.quantified(e, rows)
	case len(rows) == 0:
		return plan.Null()
	case len(rows) > 1:
		return m.poison(errManyRows)
	}
	return rows[0][0]
}

// quantified computes ANY, which is an OR over the rows, or ALL, which is an AND.
func (m *machine) quantified(e *plan.Expr, rows []plan.Row) plan.Value {
	base := m.push(e.Args())
	operands := m.stack[base:]
	m.stack = m.stack[:base]
	settling := e.Op() == plan.OpAny
	result := plan.Bool(!settling)
	for _, row := range rows {
		m.spend(1)
		holds := plan.Bool(true)
		for i, a := range e.Args() {
			holds = connect(false, holds, compare(e.Comparison(), a.Type().Fold(operands[i]), a.Type().Fold(row[i])))
		}
		if result = connect(settling, result, holds); is(result, settling) {
			break
		}
	}
	return result
}

// connect is OR if settling is true, and AND if it is false.
func connect(settling bool, a, b plan.Value) plan.Value {
	if is(b, settling) || is(a, !settling) || a.IsNull() && poisoned(b) {
		return b
	}
	return a
}

func is(v plan.Value, truth bool) bool { return v.Kind() == plan.KindBool && v.IsTrue() == truth }
