package sqltext

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/plan"
)

// statements spells the query in the case's form. The last statement gives the answer.
func (p *printer) statements() []string {
	change, err := p.c.Change()
	switch {
	case err != nil:
		p.fail("the query cannot take the form %s: %w", p.c.Form, err)
		return nil
	case p.c.Form == plan.AsPrepared:
		return p.prepared()
	case change == nil:
		return []string{p.withKeyHints(p.root(p.c.Query))}
	case p.c.Form == plan.AsInsert:
		// Without the list of columns, a query that starts with a bracket could be taken for one.
		into := "INSERT INTO " + p.ident(change.Target.Table.Name) + " (" + p.idents(change.Target.Sources) + ")"
		return []string{stacked(into, p.root(p.c.Query)), p.root(change.Read)}
	}
	return []string{p.rowChange(change), p.root(change.Read)}
}

func (p *printer) root(n plan.Node) string {
	text, _ := p.query(p.lowerRoot(n), nil, answer)
	return text
}

// rowChange spells a DELETE or an UPDATE.
func (p *printer) rowChange(c *plan.Change) string {
	s := &scope{printer: p, block: p.lower(c.Target)}
	s.nameRelations(s.from)
	table := s.relation(s.from.rel)
	if c.Set == nil {
		return stacked("DELETE FROM "+table, s.condition("WHERE", c.Where))
	}
	return stacked("UPDATE "+table, "SET "+p.ident(c.Column)+" = "+s.expr(c.Set, typed).text, s.condition("WHERE", c.Where))
}

// prepared spells PREPARE and EXECUTE. If the tables are not complete by then, the rest of their past and another EXECUTE follow.
func (p *printer) prepared() []string {
	query := p.root(p.c.Query)
	prepare, execute := "PREPARE p", "EXECUTE p"
	if len(p.parameters) > 0 {
		prepare += when(p.typedParameters, "("+joined(p.parameters, func(e *plan.Expr) string { return p.typeName(e.Type()) })+")")
		execute += "(" + joined(p.parameters, func(e *plan.Expr) string { return p.literal(e.Value(), e.Type(), typed).text }) + ")"
	}
	statements := []string{prepare + " AS\n" + query, execute}
	if p.tables(); len(p.paused) > 0 && p.pause == plan.Prepared {
		return slices.Concat(statements, p.paused, []string{execute})
	}
	return statements
}

// literalOperand spells a literal that stands beside a computed operand, where a prepared statement has a parameter.
// Equal literals share one, so that an engine still sees which expressions are the same.
func (s *scope) literalOperand(e *plan.Expr, as role) phrase {
	t := e.Type()
	// A parameter would lose a literal's collation.
	collated := t == plan.NoCase || as != compared && s.collation(t) != ""
	if s.c.Form != plan.AsPrepared || !t.Kind().Scalar() || collated {
		return s.expr(e, as)
	}
	i := slices.IndexFunc(s.parameters, e.Equal)
	if i < 0 {
		i, s.parameters = len(s.parameters), append(s.parameters, e)
	}
	return atom("$" + strconv.Itoa(i+1))
}

// formProbe returns a query that changes one of two rows in that form, or nil.
func (k *kit) formProbe(form plan.Form) plan.Node {
	if form != plan.AsDelete && form != plan.AsUpdate {
		return nil
	}
	t, a, b := k.scan()
	picked := plan.Call(plan.OpEq, a, integer(1))
	if form == plan.AsDelete {
		return plan.Where(t, plan.Call(plan.OpIsNotTrue, picked))
	}
	return k.project(t, plan.Call(plan.OpCase, picked, a, b))
}
