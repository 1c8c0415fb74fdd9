package plan

import (
	"errors"
	"fmt"
	"slices"
)

// maxColumnID bounds the memory that a damaged plan can claim.
const maxColumnID = 1 << 20

// ValidateQuery checks a whole query: every column and CTE is defined once and
// used only in its scope, and every operator and expression is well typed.
func ValidateQuery(root Node) error {
	v := validator{types: make([]Type, 0, 64)}
	v.node(root, ColumnSet{})
	if v.err == nil && len(root.Columns()) == 0 {
		return errors.New("the query has no columns")
	}
	return v.err
}

type validator struct {
	types   []Type // by column id; empty until defined
	defined []CTEID
	visible []cteScope
	err     error
}

type cteScope struct {
	id   CTEID
	cols []Column
}

func (v *validator) require(ok bool, n Node, problem string) {
	if !ok {
		v.fail(n, errors.New(problem))
	}
}

func (v *validator) fail(n Node, err error) {
	if v.err == nil && err != nil {
		v.err = fmt.Errorf("%s: %w", OperatorName(n), err)
	}
}

// node checks n, which may read the outer columns, and returns its output.
func (v *validator) node(n Node, outer ColumnSet) ColumnSet {
	if n == nil && v.err == nil {
		v.err = errors.New("an operator has no input")
	}
	if v.err != nil {
		return ColumnSet{}
	}
	input := v.inputs(n, outer)
	if v.err != nil {
		return ColumnSet{}
	}
	if _, ok := n.(*Project); !ok {
		Map(n, Mapper{Column: func(c Column) Column { v.define(n, c); return c }})
	}
	if _, ok := n.(selfChecking); ok {
		input = input.Union(Output(n))
	}
	scope := outer.Union(input)
	Map(n, Mapper{Expr: func(e *Expr) *Expr { v.expr(n, e, scope); return e }})
	if v.err == nil {
		v.operator(n, input)
	}
	if v.err != nil {
		return ColumnSet{}
	}
	return Output(n)
}

// inputs checks n's inputs, and returns the columns that they give its expressions.
func (v *validator) inputs(n Node, outer ColumnSet) ColumnSet {
	var input ColumnSet
	switch n := n.(type) {
	case *With:
		if v.node(n.Def, outer); v.err == nil {
			v.withCTE(n, n.ID, n.Def.Columns(), n.Body, outer)
		}
	case *Recursive:
		v.node(n.Anchor, outer)
		v.withCTE(n, n.ID, n.Cols, n.Step, outer)
	default:
		join, _ := n.(*Join)
		Map(n, Mapper{Input: func(in Node) Node {
			if join != nil && join.Lateral {
				outer = outer.Union(input)
			}
			input = input.Union(v.node(in, outer))
			return in
		}})
	}
	return input
}

func (v *validator) withCTE(n Node, id CTEID, cols []Column, body Node, outer ColumnSet) {
	v.require(id > 0 && !slices.Contains(v.defined, id), n, "the CTE's id is missing or used twice")
	v.defined = append(v.defined, id)
	v.visible = append(v.visible, cteScope{id, cols})
	v.node(body, outer)
	v.visible = v.visible[:len(v.visible)-1]
}

func (v *validator) define(n Node, c Column) {
	if c.ID <= 0 || c.ID > maxColumnID {
		v.fail(n, fmt.Errorf("column %s has the bad id %d", c.Name, c.ID))
		return
	}
	if missing := int(c.ID) + 1 - len(v.types); missing > 0 {
		v.types = append(v.types, make([]Type, missing)...)
	}
	if v.types[c.ID] != "" {
		v.fail(n, fmt.Errorf("column %s is defined twice", c))
	}
	v.fail(n, c.Type.check())
	v.types[c.ID] = c.Type
}

func (v *validator) expr(n Node, e *Expr, scope ColumnSet) {
	switch {
	case e.err != nil:
		v.fail(n, e.err)
	case e.op == OpColumn && (e.id <= 0 || !scope.Has(e.id)):
		v.fail(n, fmt.Errorf("column %s is not in scope", e))
	case e.op == OpColumn && v.types[e.id] != e.typ:
		v.fail(n, fmt.Errorf("column %s is %s, not %s", e, v.types[e.id], e.typ))
	case e.query != nil:
		v.node(e.query, scope)
	}
	for _, a := range e.args {
		if v.err == nil {
			v.expr(n, a, scope)
		}
	}
}
