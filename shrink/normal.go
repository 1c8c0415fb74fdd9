package shrink

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// normalForms offers plainer ways to ask for the same thing, so that two cases of one bug tend to become one case.
func (p *proposer) normalForms() {
	for _, n := range p.nodes {
		p.plainHost(n)
		p.subqueryAsJoin(n)
		p.storeExpressions(n)
	}
}

// plainHost offers each expression of an operator, such as an aggregate's FILTER, in a filter or a
// projection over its input.
func (p *proposer) plainHost(n plan.Node) {
	inputs := plan.Inputs(n)
	if _, plain := n.(*plan.Filter); plain || len(inputs) != 1 {
		return
	}
	for _, whole := range plan.Exprs(n) {
		whole.Walk(func(x *plan.Expr) {
			if x.Type() == plan.Boolean && len(x.Args()) > 0 {
				p.swap(n, &plan.Filter{Input: inputs[0], Cond: x})
			}
		})
		if len(whole.Args()) > 0 {
			column := plan.IDsAfter(p.c.Query).Column("x", whole.Type())
			p.swap(p.c.Query, &plan.Project{Input: inputs[0], Items: []plan.Item{{Col: column, Expr: whole}}})
		}
	}
}

// subqueryAsJoin offers an inner join for a filter on EXISTS or IN.
func (p *proposer) subqueryAsJoin(n plan.Node) {
	filter, ok := n.(*plan.Filter)
	if !ok {
		return
	}
	test := filter.Cond
	if test.Op() != plan.OpExists && (test.Op() != plan.OpAny || len(test.Args()) > 1) {
		return
	}
	right, conditions := test.Query(), []*plan.Expr{}
	if test.Op() == plan.OpAny {
		conditions = append(conditions, plan.Call(test.Comparison(), test.Arg(0), plan.Ref(right.Columns()[0])))
	}
	if inner, ok := right.(*plan.Filter); ok && !plan.Free(right).Empty() {
		right, conditions = inner.Input, append(conditions, inner.Cond)
	}
	p.swap(n, &plan.Join{Kind: plan.InnerJoin, Left: filter.Input, Right: right, On: plan.And(conditions...)})
}

// storeExpressions offers a new column of a table for each expression that reads only that table.
func (p *proposer) storeExpressions(n plan.Node) {
	for i, whole := range plan.Exprs(n) {
		whole.Walk(func(x *plan.Expr) {
			// A condition reads better than a column of its truth values, and shrinks further.
			computed := len(x.Args()) > 0 && !x.Free().Empty() && x.Type() != plan.Boolean
			if p.done || !computed || !x.Deterministic() || x.HasSubquery() {
				return
			}
			column := plan.IDsAfter(p.c.Query).Column("x", x.Type())
			replaced := whole.Transform(func(e *plan.Expr) *plan.Expr {
				if e.Equal(x) {
					return plan.Ref(column)
				}
				return e
			})
			p.store(x, column, n, withExpr(n, i, replaced))
		})
	}
}

// store offers the case with n replaced, and x computed ahead as a column of the table that it reads.
func (p *proposer) store(x *plan.Expr, column plan.Column, n, replacement plan.Node) {
	at := slices.IndexFunc(p.nodes, func(n plan.Node) bool {
		scan, ok := n.(*plan.Scan)
		return ok && len(scan.Table.Files) == 0 && scan.Table.Repeat <= 1 && x.Free().SubsetOf(plan.Output(scan))
	})
	if at < 0 {
		return
	}
	scan := p.nodes[at].(*plan.Scan)
	answer, err := eval.Run(&plan.Project{Input: scan, Items: []plan.Item{{Col: column, Expr: x}}}, eval.Options{})
	if err != nil || answer.Failure != eval.NoFailure {
		return
	}
	table := *scan.Table
	name := "x"
	for i := 1; table.Index(name) >= 0; i++ {
		name = "x" + strconv.Itoa(i)
	}
	table.Columns = append(slices.Clip(table.Columns), plan.TableColumn{Name: name, Type: x.Type()})
	table.Rows = slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i] = append(slices.Clip(row), answer.Rows[i][0])
	}
	wider := &plan.Scan{Table: &table, Cols: append(slices.Clip(scan.Cols), column), Sources: append(slices.Clip(scan.Sources), name)}
	var rebuild func(plan.Node) plan.Node
	rebuild = func(old plan.Node) plan.Node {
		switch old {
		case scan:
			return wider
		case n:
			old = replacement
		}
		inSubqueries := func(e *plan.Expr) *plan.Expr { return e.MapQueries(rebuild) }
		return plan.Map(old, plan.Mapper{Input: rebuild, Expr: inSubqueries})
	}
	tables := with(p.c.Tables, slices.Index(p.c.Tables, scan.Table), &table)
	p.offer(p.c.WithQuery(rebuild(p.c.Query)).WithTables(tables...))
}
