package rules

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// groupPruner turns a predicate on a file's rows into one on the statistics of its
// row groups. Whatever it does not understand is TRUE: the group is read.
type groupPruner struct {
	c    *optimizer.Context
	file *plan.File
	read *plan.FileRead
}

// leafColumn says how a value derives from one of Parquet's flat columns.
type leafColumn struct {
	path  []string
	typ   plan.Type
	casts []plan.Type
	// residual, if set, is the column that holds the rest of the values.
	residual []string
}

// mayBe returns a condition that is TRUE for each row group in which some row
// gives e that truth value.
func (p groupPruner) mayBe(truth bool, e *plan.Expr) *plan.Expr {
	switch op := e.Op(); op {
	case plan.OpLiteral:
		return plan.BoolLit(e.Value().Identical(plan.Bool(truth)))
	case plan.OpNot:
		return p.mayBe(!truth, e.Arg(0))
	case plan.OpAnd, plan.OpOr:
		return p.mayCombine(truth, op, e.Args())
	case plan.OpIn:
		var terms []*plan.Expr
		for _, item := range e.Args()[1:] {
			terms = append(terms, plan.Call(plan.OpEq, e.Arg(0), item))
		}
		return p.mayCombine(truth, plan.OpOr, terms)
	case plan.OpBetween:
		return p.mayCombine(truth, plan.OpAnd, []*plan.Expr{plan.Call(plan.OpGe, e.Arg(0), e.Arg(1)), plan.Call(plan.OpLe, e.Arg(0), e.Arg(2))})
	case plan.OpIsNull, plan.OpIsNotNull:
		if (op == plan.OpIsNull) == truth {
			return p.mayHold(e.Arg(0), p.hasNull)
		}
		return p.mayHold(e.Arg(0), func(l *leafColumn) *plan.Expr { return p.hasValue(l.path) })
	}
	if !e.Op().IsComparison() {
		e = plan.Call(plan.OpEq, e, plan.BoolLit(true))
	}
	op, x, lit, ok := literalComparison(e)
	if !ok {
		return plan.BoolLit(true)
	}
	if !truth {
		op = oppositeComparison(op)
	}
	return p.mayHold(x, func(l *leafColumn) *plan.Expr {
		// An absent bound makes the test NULL, which proves nothing.
		return plan.And(p.hasValue(l.path), plan.Call(plan.OpIsNotFalse, p.inBounds(l, op, lit)))
	})
}

func (p groupPruner) mayCombine(truth bool, op plan.Op, terms []*plan.Expr) *plan.Expr {
	each := make([]*plan.Expr, len(terms))
	for i, e := range terms {
		each[i] = p.mayBe(truth, e)
	}
	if (op == plan.OpAnd) == truth {
		return junction(plan.OpAnd, each...)
	}
	return junction(plan.OpOr, each...)
}

// mayHold applies a test to the statistics behind x, if there are any.
func (p groupPruner) mayHold(x *plan.Expr, test func(*leafColumn) *plan.Expr) *plan.Expr {
	l := p.leaf(x)
	switch {
	case l == nil:
		return plan.BoolLit(true)
	case l.residual == nil:
		return test(l)
	}
	return junction(plan.OpOr, test(l), p.hasValue(l.residual))
}

func (p groupPruner) nullCount(path []string) *plan.Expr {
	count := p.read.Ref(plan.Stored{Path: path, Type: plan.BigInt, Stat: plan.NullCount})
	return plan.Call(plan.OpCoalesce, count, plan.Lit(plan.Int(0), plan.BigInt))
}

func (p groupPruner) hasValue(path []string) *plan.Expr {
	return plan.Call(plan.OpLt, p.nullCount(path), p.read.Ref(plan.Stored{Type: plan.BigInt, Stat: plan.RowCount}))
}

func (p groupPruner) hasNull(l *leafColumn) *plan.Expr {
	if !p.c.Guard("null_count_known", !p.file.NoStatistics) {
		return plan.BoolLit(true)
	}
	return plan.Call(plan.OpGt, p.nullCount(l.path), plan.Lit(plan.Int(0), plan.BigInt))
}

// inBounds is FALSE only if no value between the leaf's bounds is op lit.
func (p groupPruner) inBounds(l *leafColumn, op plan.Op, lit *plan.Expr) *plan.Expr {
	switch op {
	case plan.OpLt, plan.OpLe:
		return plan.Call(op, p.bound(l, plan.MinValue), lit)
	case plan.OpGt, plan.OpGe:
		return plan.Call(op, p.bound(l, plan.MaxValue), lit)
	case plan.OpEq:
		return plan.Call(plan.OpBetween, lit, p.bound(l, plan.MinValue), p.bound(l, plan.MaxValue))
	}
	return plan.Or(plan.Call(op, p.bound(l, plan.MinValue), lit), plan.Call(op, p.bound(l, plan.MaxValue), lit))
}

func (p groupPruner) bound(l *leafColumn, stat plan.Statistic) *plan.Expr {
	e := nullOf(l.typ)
	if stat == plan.MinValue || p.c.Guard("no_nan", l.typ != plan.Double) {
		e = p.read.Ref(plan.Stored{Path: l.path, Type: l.typ, Stat: stat})
	}
	for _, t := range l.casts {
		e = plan.Cast(e, t)
	}
	return e
}

// leaf returns the column whose statistics describe x, or nil.
func (p groupPruner) leaf(x *plan.Expr) *leafColumn {
	switch {
	case !x.Type().Kind().Scalar():
		return nil
	case x.Op() == plan.OpCast:
		return p.through(p.leaf(x.Arg(0)), x.Type())
	case isExtraction(x):
		return p.shredded(x)
	case isColumnPath(x):
		return p.through(storedLeaf(p.storedPath(x), x.Type()), x.Type())
	}
	return nil
}

// storedLeaf drops a collation: Parquet orders text by its bytes.
func storedLeaf(path []string, t plan.Type) *leafColumn {
	if t == plan.NoCase {
		t = plan.Varchar
	}
	return &leafColumn{path: path, typ: t}
}

func (p groupPruner) storedPath(x *plan.Expr) []string {
	if x.Op() == plan.OpField {
		return append(p.storedPath(x.Arg(0)), x.Name())
	}
	return slices.Clip(p.read.Stored[x.Column().ID-1].Path)
}

// through returns l cast to a type, or nil if its bounds do not survive that.
func (p groupPruner) through(l *leafColumn, to plan.Type) *leafColumn {
	if l == nil {
		return nil
	}
	from := l.typ
	if len(l.casts) > 0 {
		from = l.casts[len(l.casts)-1]
	}
	if from == to {
		return l
	}
	if !convertible(from, to) || !p.c.Guard("cast_monotone", keepsOrder(from, to)) {
		return nil
	}
	l.casts = append(l.casts, to)
	return l
}

// shredded returns the typed column of the member that x extracts, or nil.
func (p groupPruner) shredded(x *plan.Expr) *leafColumn {
	if x.Arg(0).Op() != plan.OpColumn || x.Name() == "" || strings.Contains(x.Name(), ".") {
		return nil
	}
	s, ok := p.file.Shredding(p.storedPath(x.Arg(0))[0], x.Name())
	if !ok {
		return nil
	}
	typed, residual := s.Leaves()
	l := p.through(storedLeaf(typed, s.Type), x.Type())
	if l != nil && !p.c.Guard("no_residual", !p.file.HasResidual(s)) {
		l.residual = residual
	}
	return l
}

// keepsOrder reports whether a cast is total and monotone.
func keepsOrder(from, to plan.Type) bool {
	instant := func(t plan.Type) bool { return t.Kind().Temporal() }
	return !plan.Cast(nullOf(from), to).Fallible() &&
		(from == to || from.Numeric() && to.Numeric() || instant(from) && instant(to))
}

// oppositeComparison returns the comparison that is TRUE where op is FALSE.
func oppositeComparison(op plan.Op) plan.Op {
	pairs := []plan.Op{plan.OpEq, plan.OpNe, plan.OpLt, plan.OpGe, plan.OpGt, plan.OpLe}
	return pairs[slices.Index(pairs, op)^1]
}
