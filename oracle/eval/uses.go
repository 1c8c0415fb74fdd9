package eval

import (
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// uses says which differences between rows can reach the answer. It may say
// too much, which costs time, but never too little.
type uses struct {
	// above holds, for each operator, the columns that are read after it.
	above map[plan.Node]plan.ColumnSet
	// zeroSign is set if the plan can tell 0.0 from -0.0.
	zeroSign bool
}

func (m *machine) used() *uses {
	if m.uses == nil {
		m.uses = &uses{above: map[plan.Node]plan.ColumnSet{}}
		m.uses.visit(m.root, plan.Output(m.root))
	}
	return m.uses
}

func (u *uses) visit(n plan.Node, read plan.ColumnSet) {
	u.above[n] = read
	byPosition := false
	exprs := plan.Exprs(n)
	switch n := n.(type) {
	case *plan.Project:
		exprs = exprs[:0]
		for _, it := range n.Items {
			// A column that is passed on is read only if something above reads it.
			if !it.Passes() {
				exprs = append(exprs, it.Expr)
			}
		}
	case *plan.Join:
		if n.Lateral {
			read = read.Union(plan.Free(n.Right))
		}
	case *plan.With:
		read = read.Union(plan.Output(n.Def))
	case *plan.Distinct, *plan.SetOp, *plan.Recursive:
		byPosition = true
	}
	for _, e := range exprs {
		read = read.Union(e.Free())
		e.Walk(u.expr)
	}
	for _, in := range plan.Inputs(n) {
		if byPosition {
			read = read.Union(plan.Output(in))
		}
		u.visit(in, read)
	}
}

func (u *uses) expr(e *plan.Expr) {
	switch e.Op() {
	case plan.OpExists:
		u.visit(e.Query(), plan.ColumnSet{})
	case plan.OpScalar, plan.OpAny, plan.OpAll:
		u.visit(e.Query(), plan.Output(e.Query()))
	case plan.OpCast, plan.OpTryCast:
		// Only text and variants show the sign: division by zero is undefined.
		if strings.Contains(string(e.Arg(0).Type()), string(plan.Double)) && !e.Type().Numeric() {
			u.zeroSign = true
		}
	}
}
