package plan

// IsComparison reports whether op is one of = <> < <= > >=.
func (op Op) IsComparison() bool {
	switch op {
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe:
		return true
	}
	return false
}

// Conjuncts splits a predicate at its ANDs. Nil and TRUE have none.
func Conjuncts(e *Expr) []*Expr { return appendTerms(nil, e, OpAnd) }

// Disjuncts splits a predicate at its ORs. Nil and FALSE have none.
func Disjuncts(e *Expr) []*Expr { return appendTerms(nil, e, OpOr) }

func appendTerms(terms []*Expr, e *Expr, op Op) []*Expr {
	if e == nil || e.op == OpLiteral && e.value.Identical(Bool(op == OpAnd)) {
		return terms
	}
	if e.op != op {
		return append(terms, e)
	}
	for _, a := range e.args {
		terms = appendTerms(terms, a, op)
	}
	return terms
}

// And joins any number of conjuncts; none give TRUE.
func And(terms ...*Expr) *Expr { return connect(OpAnd, terms) }

// Or joins any number of disjuncts; none give FALSE.
func Or(terms ...*Expr) *Expr { return connect(OpOr, terms) }

func connect(op Op, terms []*Expr) *Expr {
	switch len(terms) {
	case 0:
		return BoolLit(op == OpAnd)
	case 1:
		return terms[0]
	}
	return Call(op, append([]*Expr(nil), terms...)...)
}

// Where filters input by the conjuncts, or returns it if there are none.
func Where(input Node, conjuncts ...*Expr) Node {
	if len(conjuncts) == 0 {
		return input
	}
	return &Filter{Input: input, Cond: And(conjuncts...)}
}
