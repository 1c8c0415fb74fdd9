package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// rewrite offers n with each of its expressions, at any depth, replaced by each
// of those that propose returns for it.
func (p *proposer) rewrite(n plan.Node, propose func(*plan.Expr) []*plan.Expr) {
	var visit func(x *plan.Expr, offer func(*plan.Expr))
	visit = func(x *plan.Expr, offer func(*plan.Expr)) {
		if p.done {
			return
		}
		for _, replacement := range propose(x) {
			offer(replacement)
		}
		for i, a := range x.Args() {
			visit(a, func(a *plan.Expr) { offer(x.WithArgs(with(x.Args(), i, a)...)) })
		}
	}
	for i, whole := range plan.Exprs(n) {
		if project, ok := n.(*plan.Project); ok && project.Items[i].Passes() {
			continue // its id belongs to the operator below
		}
		visit(whole, func(replacement *plan.Expr) {
			if replacement.Err() == nil {
				p.swap(n, withExpr(n, i, replacement))
			}
		})
	}
}

// withExpr goes by position, because one expression may stand in several places.
func withExpr(n plan.Node, i int, replacement *plan.Expr) plan.Node {
	return plan.Map(n, plan.Mapper{Expr: func(x *plan.Expr) *plan.Expr {
		if i--; i == -1 {
			return replacement
		}
		return x
	}})
}

// expressions replaces each expression by a part of it, a leaf or a plainer function.
func (p *proposer) expressions() {
	for _, n := range p.nodes {
		p.rewrite(n, plainerIn(n))
	}
}

// plainerIn returns a function that lists what may stand for an expression of n.
func plainerIn(n plan.Node) func(*plan.Expr) []*plan.Expr {
	var inputs []plan.Column
	for _, in := range plan.Inputs(n) {
		inputs = append(inputs, in.Columns()...)
	}
	keys := keysOf(n)
	return func(x *plan.Expr) []*plan.Expr {
		if x.Op() == plan.OpLiteral {
			return nil
		}
		out := slices.Concat(descendants(x), fewerArguments(x), literals(x.Type()), folded(x), references(x, inputs), plainerFunctions(x))
		if slices.Contains(keys, x) {
			// Nobody groups or sorts by a literal, and engines treat one as a special case.
			return slices.DeleteFunc(out, func(x *plan.Expr) bool { return x.Op() == plan.OpLiteral })
		}
		return out
	}
}

// keysOf returns the expressions by which n groups, sorts or aggregates.
func keysOf(n plan.Node) []*plan.Expr {
	switch n.(type) {
	case *plan.Aggregate, *plan.Window, *plan.DistinctOn, *plan.Sort, *plan.Limit:
		return plan.Exprs(n)
	}
	return nil
}

// descendants returns the arguments of x, and what lies deeper and has x's type.
// An argument of another type suits only some places.
func descendants(x *plan.Expr) []*plan.Expr {
	var out []*plan.Expr
	for _, a := range x.Args() {
		a.Walk(func(d *plan.Expr) {
			if d.Op() != plan.OpLiteral && (d == a || d.Type() == x.Type()) {
				out = append(out, d)
			}
		})
	}
	if x.Op() == plan.OpScalar {
		if project, ok := x.Query().(*plan.Project); ok {
			out = append(out, project.Items[0].Expr)
		}
	}
	for _, a := range x.Args() {
		if a.Op() == plan.OpLiteral && a.Type() == x.Type() {
			out = append(out, a)
		}
	}
	return out
}

func fewerArguments(x *plan.Expr) []*plan.Expr {
	var out []*plan.Expr
	args := x.Args()
	switch x.Op() {
	case plan.OpAnd, plan.OpOr, plan.OpCoalesce, plan.OpList:
		for fewer := range shorter(args) {
			out = append(out, x.WithArgs(fewer...))
		}
	case plan.OpIn:
		for fewer := range shorter(args[1:]) {
			out = append(out, x.WithArgs(slices.Concat(args[:1], fewer)...))
		}
	case plan.OpCase, plan.OpSimpleCase:
		for i := 1 - len(args)%2; i+1 < len(args); i += 2 {
			out = append(out, x.WithArgs(slices.Concat(args[:i], args[i+2:])...))
		}
	}
	return out
}

func literals(t plan.Type) []*plan.Expr {
	values := plainValues(t)
	return each(append(values[:min(2, len(values))], plan.Null()), func(v plan.Value) *plan.Expr { return plan.Lit(v, t) })
}

// folded returns the value of a call on literals, which may be none of the plain ones.
func folded(x *plan.Expr) []*plan.Expr {
	computed := func(a *plan.Expr) bool { return a.Op() != plan.OpLiteral }
	if len(x.Args()) == 0 || slices.ContainsFunc(x.Args(), computed) || !x.Type().Kind().Scalar() {
		return nil
	}
	v, err := x.Apply(each(x.Args(), (*plan.Expr).Value))
	if err != nil || !x.Type().Holds(v) {
		return nil
	}
	return []*plan.Expr{plan.Lit(v, x.Type())}
}

// references returns a few columns that could stand for x.
func references(x *plan.Expr, inputs []plan.Column) []*plan.Expr {
	fitting := pick(inputs, indexes(inputs, func(c plan.Column) bool { return c.Type == x.Type() }))
	return each(fitting[:min(3, len(fitting))], plan.Ref)
}

// plainerFunctions makes hits of one bug settle on the same functions.
func plainerFunctions(x *plan.Expr) []*plan.Expr {
	args := x.Args()
	var out []*plan.Expr
	switch x.Op() {
	case plan.OpAny, plan.OpAll:
		return []*plan.Expr{plan.Exists(x.Query()), plan.Any(plan.OpEq, x.Query(), args...), plan.Any(plan.OpLt, x.Query(), args...)}
	case plan.OpTryCast:
		out = append(out, plan.Cast(args[0], x.Type()))
	case plan.OpTryVariantGet:
		out = append(out, plan.VariantGet(args[0], x.Name(), x.Type(), false))
	case plan.OpOr:
		out = append(out, plan.And(args...))
	case plan.OpSub, plan.OpMul, plan.OpDiv, plan.OpMod, plan.OpDivide:
		out = append(out, plan.Call(plan.OpAdd, args...))
	}
	if x.Type() != plan.Boolean {
		return append(out, increments(x)...)
	}
	if x.Volatile() {
		out = append(out, plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.5), plan.Double)))
	}
	for i, a := range args {
		if i > 0 {
			out = append(out, plan.Call(plan.OpEq, args[0], a), plan.Call(plan.OpEq, a, args[0]),
				plan.Call(plan.OpLt, args[0], a), plan.Call(plan.OpLt, a, args[0]))
		}
	}
	if len(args) > 0 {
		out = append(out, plan.Call(plan.OpIsNull, args[0]))
	}
	return out
}

// increments returns each column in x plus one. A fault may need just some other number than the column holds.
func increments(x *plan.Expr) (out []*plan.Expr) {
	if !x.Type().Numeric() || x.Op() == plan.OpAdd || x.Volatile() {
		return nil
	}
	one, err := plan.Convert(plan.Int(1), x.Type())
	for _, a := range descendants(x) {
		if err == nil && a.Type() == x.Type() && a.Op() == plan.OpColumn {
			out = append(out, plan.Call(plan.OpAdd, a, plan.Lit(one, x.Type())))
		}
	}
	return out
}
