package bind

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

func (b *binder) join(t *syntax.Table, en env) relation {
	left := b.from(t.Left, en)
	// In the host the right side sees the left one, with LATERAL or without.
	right := b.from(t.Right, (&frame{env: en, cols: left.cols}).inside())
	n := &plan.Join{Kind: plan.JoinKind(lower(t.JoinType)), Left: left.node, Right: right.node}
	if n.Lateral = plan.Free(right.node).Intersects(plan.Output(left.node)); n.Lateral && en.outer != nil {
		b.hostOnly("a lateral join in a subquery") // without the keyword, the name is the outer query's
	}
	cols, using := slices.Concat(left.cols, right.cols), t.Using
	switch t.RefType {
	case "CROSS":
		for j := t.Right; j.Type == "JOIN"; j = j.Left {
			if plan.JoinKind(lower(j.JoinType)).PadsLeft() {
				b.hostOnly("a right or full join after a comma") // in some dialects the comma binds as tightly
			}
		}
		n.Kind = plan.CrossJoin
		return relation{n, cols}
	case "NATURAL":
		using = sharedNames(left.cols, right.cols)
	case "REGULAR", "ASOF":
	default:
		refuse("a %s join", words(t.RefType))
	}
	if n.On = b.predicate(t.Condition, &frame{env: en, cols: cols}); n.On == nil {
		n.On, cols = b.using(n.Kind, using, left.cols, right.cols, t.RefType == "ASOF")
	}
	if n.Kind.LeftOnly() {
		cols = left.cols
	}
	if t.RefType == "ASOF" {
		return relation{asOf(n), cols}
	}
	return relation{n, cols}
}

func sharedNames(left, right []column) (names []string) {
	for _, c := range left {
		if !c.qualified && find(right, "", c.name) >= 0 {
			if c.name == "" {
				refuse("a NATURAL join on unnamed columns")
			}
			names = append(names, c.name)
		}
	}
	return names
}

// using returns the condition of a join with USING, and its columns: each
// merged one stands where the left one did.
func (b *binder) using(kind plan.JoinKind, names []string, left, right []column, nearest bool) (*plan.Expr, []column) {
	left, right = slices.Clone(left), slices.Clone(right)
	var terms []*plan.Expr
	for k, name := range names {
		i, j := find(left, "", name), find(right, "", name)
		if i < 0 || j < 0 {
			refuse("USING (%s), which one side lacks", name)
		}
		l, r, op := left[i].read(), right[j].read(), plan.OpEq
		if nearest && k == len(names)-1 {
			op = plan.OpGe
		}
		if l.typ != r.typ {
			b.hostOnly("USING on %s and %s", l.typ, r.typ)
		}
		terms = append(terms, apply(op, b.comparable(l, r)...).expr)
		merged := column{value: l, name: left[i].name}
		switch kind {
		case plan.RightJoin:
			merged.value = r
		case plan.FullJoin:
			merged.value = b.coalesce([]value{l, r})
		}
		left[i].qualified, right[j].qualified = true, true
		left = slices.Insert(left, i, merged)
	}
	return plan.And(terms...), slices.Concat(left, right)
}

func asOf(j *plan.Join) plan.Node {
	if j.Lateral || j.Kind != plan.InnerJoin && j.Kind != plan.LeftJoin {
		refuse("an ASOF join that is lateral, or neither inner nor left")
	}
	n := &plan.AsOfJoin{Left: j.Left, Right: j.Right, Outer: j.Kind == plan.LeftJoin}
	mirrored := map[plan.Op]plan.Op{plan.OpEq: plan.OpEq, plan.OpLt: plan.OpGt, plan.OpGt: plan.OpLt, plan.OpLe: plan.OpGe, plan.OpGe: plan.OpLe}
	var equalities []*plan.Expr
	for _, c := range plan.Conjuncts(j.On) {
		if mirrored[c.Op()] == "" || c.Op() != plan.OpEq && n.Nearest != nil {
			refuse("an ASOF join on other than equalities and one inequality")
		}
		if c.Arg(0).Free().SubsetOf(plan.Output(j.Right)) {
			c = plan.Call(mirrored[c.Op()], c.Arg(1), c.Arg(0))
		}
		if c.Op() == plan.OpEq {
			equalities = append(equalities, c)
		} else {
			n.Nearest = c
		}
	}
	n.On = plan.And(equalities...)
	return n
}
