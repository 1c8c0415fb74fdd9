package sqltext

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// purpose is what a query's columns are for.
type purpose struct {
	named bool
	as    role
	// correlated is set for a subquery that reads outer columns.
	correlated bool
}

var (
	answer  = purpose{as: shown}
	derived = purpose{named: true, as: passed}
)

// query spells a block, and returns its columns.
func (p *printer) query(b *block, outer *scope, use purpose) (string, []output) {
	s := &scope{printer: p, block: b, outer: outer}
	clauses := make([]string, 0, 8)
	if len(b.with) > 0 {
		clauses = append(clauses, s.withClause())
	}
	var outputs []output
	if b.set != nil {
		clauses, outputs = s.setClauses(clauses, use)
	} else {
		clauses, outputs = s.selectClauses(clauses, use)
	}
	if len(b.order) > 0 {
		clauses = append(clauses, listed("ORDER BY", spelled(b.order, func(k plan.SortKey) string {
			return s.orderKey(k.Expr, outputs) + s.direction(k)
		})))
	}
	if n := b.limit; n != nil && cuts(n) {
		clauses = append(clauses, p.limitClause(n))
	}
	return stacked(clauses...), outputs
}

func (p *printer) limitClause(n *plan.Limit) string {
	count := n.Count
	if count == plan.NoLimit && !p.loneOffset {
		count = math.MaxInt64
	}
	limit := when(count != plan.NoLimit, "LIMIT "+strconv.FormatInt(count, 10))
	offset := when(n.Offset > 0, "OFFSET "+strconv.FormatInt(n.Offset, 10))
	if p.offsetFirst {
		return strings.TrimSpace(offset + " " + limit)
	}
	return strings.TrimSpace(limit + " " + offset)
}

func (s *scope) withClause() string {
	recursive := slices.ContainsFunc(s.with, func(c *cte) bool { return c.recursive })
	return "WITH " + when(recursive, "RECURSIVE ") + joined(s.with, func(c *cte) string {
		def := c.def
		if recursive && !c.recursive && def.set != nil {
			def = def.nested() // Under RECURSIVE, engines take any UNION for a recursion.
		}
		if s.mayRedraw(def) {
			c.mode = plan.Materialized
		}
		var text string
		text, c.outputs = s.query(def, s.outer, derived)
		hint := when(s.has["materialized_cte"] && c.mode != plan.PlainCTE, strings.ToUpper(string(c.mode))+" ")
		columns := when(recursive && s.recursiveColumns, "("+s.outputNames(c.outputs)+")")
		return s.ident(c.name) + columns + " AS " + hint + parenthesize(text)
	})
}

func (s *scope) setClauses(clauses []string, use purpose) ([]string, []output) {
	op := s.set
	use.as, use.named = typed, use.named || len(s.order) > 0
	chained := op.recursive == nil && op.left.set != nil && op.left.set.keyword == op.keyword
	left, outputs := s.operand(op.left, use, chained)
	if op.recursive != nil {
		op.recursive.outputs = outputs
	}
	use.named = false
	right, _ := s.operand(op.right, use, false)
	return append(clauses, left, op.keyword, right), outputs
}

func (s *scope) operand(b *block, use purpose, chained bool) (string, []output) {
	bare := len(b.with) == 0 && len(b.order) == 0 && b.limit == nil && (b.set == nil || chained)
	if !bare && !s.setParentheses {
		b, bare = b.nested(), true
	}
	text, outputs := s.query(b, s.outer, use)
	if !bare {
		text = parenthesize(text)
	}
	return text, outputs
}

func (s *scope) selectClauses(clauses []string, use purpose) ([]string, []output) {
	var from []string
	if s.from != nil {
		s.nameRelations(s.from)
		s.qualified = len(s.rels) > 1 || use.correlated
		from = s.joins(s.from)
		from[0] = "FROM " + from[0]
	}
	keyword := "SELECT" + when(s.distinct, " DISTINCT")
	if len(s.distinctOn) > 0 {
		keyword += " DISTINCT ON (" + joined(s.distinctOn, s.key) + ")"
	}
	items, outputs := s.selectList(use)
	clauses = append(append(clauses, listed(keyword, items)), from...)
	if s.where != nil {
		clauses = append(clauses, s.condition("WHERE", s.where))
	}
	if s.group != nil && (len(s.group.Keys) > 0 || len(s.group.Sets) > 1) {
		clauses = append(clauses, s.groupClause())
	}
	if s.having != nil {
		clauses = append(clauses, s.condition("HAVING", s.having))
	}
	if s.qualify != nil {
		clauses = append(clauses, s.condition("QUALIFY", s.qualify))
	}
	return clauses, outputs
}

// selectList names the outputs. No alias repeats a name of the FROM clause,
// since engines differ on which of the two a later clause means.
func (s *scope) selectList(use purpose) ([]string, []output) {
	if len(s.out) == 0 {
		if s.group != nil && len(s.group.Keys)+len(s.group.Aggs) == 0 {
			return []string{"count(*) AS n"}, nil
		}
		return []string{"1" + when(use.named || s.aliasComputed, " AS one")}, nil
	}
	if use.as == shown && s.distinct {
		use.as = passed
	}
	items, outputs := make([]string, len(s.out)), make([]output, 0, len(s.out))
	kept := 0 // leading items that are the relation's own columns, in order
	for i, c := range s.out {
		spelling := s.settle(s.column(c.ID, use.as), c.Type, use.as)
		r, j := s.find(s.origin(c.ID))
		name := c.Name
		if r != nil {
			name = r.outputs[j].name
		}
		items[i] = spelling.text
		if r != nil && spelling.inexact == r.outputs[j].inexact && !hasOutput(outputs, name) {
			if s.aliasColumns {
				items[i] += " AS " + s.ident(name)
			} else if j == i && kept == i {
				kept++
			}
		} else {
			name = fresh(name, "c", func(name string) bool { return hasOutput(outputs, name) || s.hasColumn(name) })
			// An engine may name a cast or a field after the column inside it, and then sort by that name.
			if use.named || s.aliasComputed || len(s.order)+len(s.distinctOn) > 0 {
				items[i] += " AS " + s.ident(name)
			}
		}
		outputs = append(outputs, output{name, spelling.inexact})
	}
	if kept > 1 && len(s.rels) == 1 && s.group == nil && kept == len(s.rels[0].cols) && s.complete(s.rels[0]) {
		items[kept-1] = "*"
		items = items[kept-1:]
	}
	return items, outputs
}

// complete reports whether * gives exactly the relation's columns, in order.
func (s *scope) complete(r *relation) bool {
	if r.scan == nil {
		return true
	}
	t := r.scan.Table
	// Engines put hive columns last, and a script's table may have more than the plan knows.
	return len(t.Files) == 0 && len(s.c.Setup) == 0 &&
		slices.EqualFunc(t.Columns, r.scan.Sources, func(c plan.TableColumn, name string) bool { return c.Name == name })
}

func (s *scope) orderKey(e *plan.Expr, outputs []output) string {
	if e.Op() == plan.OpColumn {
		id := s.origin(e.Column().ID)
		i := slices.IndexFunc(s.out, func(c plan.Column) bool { return s.origin(c.ID) == id })
		if r, _ := s.find(id); i >= 0 && (r == nil || s.distinct) {
			if s.sortByPosition && (s.distinct || s.set != nil) {
				return strconv.Itoa(i + 1)
			}
			return s.ident(outputs[i].name)
		}
	}
	return s.key(e)
}

// key spells a key of a sort or a grouping, where a bare number is a position.
func (s *scope) key(e *plan.Expr) string {
	if e.Op() == plan.OpLiteral {
		text := s.expr(e, compared).text
		if !strings.HasPrefix(strings.TrimPrefix(text, "("), "CAST(") {
			text = s.castText("CAST", text, e.Type())
		}
		return text
	}
	return s.expr(e, passed).text
}

func (s *scope) groupClause() string {
	keys := spelled(s.group.Keys, func(k plan.Item) string { return s.key(k.Expr) })
	if s.group.Sets == nil {
		return listed("GROUP BY", keys)
	}
	if isRollup(s.group) {
		return "GROUP BY ROLLUP (" + strings.Join(keys, ", ") + ")"
	}
	return "GROUP BY GROUPING SETS (" + joined(s.group.Sets, func(set []int) string {
		return "(" + joined(set, func(i int) string { return keys[i] }) + ")"
	}) + ")"
}

func isRollup(n *plan.Aggregate) bool {
	for i, set := range n.Sets {
		for j, key := range set {
			if key != j {
				return false
			}
		}
		if len(set) != len(n.Keys)-i {
			return false
		}
	}
	return len(n.Sets) == len(n.Keys)+1
}

// condition follows a keyword with a predicate, one term a line if it is long.
func (s *scope) condition(keyword string, e *plan.Expr) string {
	if e.Op() != plan.OpAnd && e.Op() != plan.OpOr {
		return keyword + " " + s.expr(e, typed).text
	}
	terms, word := s.terms(e)
	if fits(terms, lineWidth-len(keyword)-len(word)*len(terms)) {
		return keyword + " " + strings.Join(terms, " "+word+" ")
	}
	return keyword + " " + indent(strings.Join(terms, "\n"+word+" "))
}
