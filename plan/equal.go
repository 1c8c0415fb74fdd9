package plan

import "slices"

// Equal reports whether two expressions are written the same. Subqueries are
// equal only if they are the same plan, since a copy has other ids.
func (e *Expr) Equal(o *Expr) bool {
	switch {
	case e == o:
		return true
	case e == nil || o == nil || e.op != o.op || e.typ != o.typ:
		return false
	case e.op == OpColumn:
		return e.id == o.id
	}
	return e.name == o.name && e.query == o.query && e.value.Identical(o.value) &&
		slices.EqualFunc(e.args, o.args, (*Expr).Equal)
}

// KeySafe reports whether e gives equal results for rows that grouping treats
// as equal, even where they are not identical (see [Type.Exact]).
func (e *Expr) KeySafe() bool {
	safe := true
	check := func(e *Expr) {
		if e.fn != nil && e.fn.KeySafe || e.op == OpAny || e.op == OpAll {
			return
		}
		for _, a := range e.args {
			safe = safe && (a.typ.Exact() || a.free.Empty())
		}
	}
	e.Walk(check)
	// An outer column can reach a subquery's functions under another name, so
	// all of them are checked.
	e.MapQueries(func(q Node) Node {
		if !Free(q).Empty() {
			Walk(q, func(n Node) {
				for _, inner := range Exprs(n) {
					inner.Walk(check)
				}
			})
		}
		return q
	})
	return safe
}
