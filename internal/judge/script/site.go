package script

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// site is a place where SQL may leave a choice to the engine. Whether it does depends on the data.
type site struct {
	// position is that of its statement in the setup, or just past it for the query.
	position int
	scope    outline.Scope
	why      string
	// probe is a query whose last column is true, or a float, where there is a choice.
	probe string
	// limit is set for a subquery with LIMIT or OFFSET.
	limit *outline.Query
	// shake has the choice made at random. snap, for a sum, drops its last digits.
	shake, snap []outline.Edit
}

func (s site) shaken() []outline.Edit  { return s.shake }
func (s site) snapped() []outline.Edit { return s.snap }

// edited returns the case with an edit at each of the sites.
func (t *trial) edited(sites []site, edits func(site) []outline.Edit) *plan.Case {
	statements := append(slices.Clone(t.c.Setup), t.c.SQL)
	byStatement := map[int][]outline.Edit{}
	for _, s := range sites {
		for _, e := range edits(s) {
			// A named window is shaken once, however many calls use it.
			if e.Text == "(" || !slices.Contains(byStatement[s.position], e) {
				byStatement[s.position] = append(byStatement[s.position], e)
			}
		}
	}
	for i, all := range byStatement {
		statements[i] = outline.Apply(statements[i], all...)
	}
	last := len(statements) - 1
	return &plan.Case{Setup: statements[:last], SQL: statements[last], Dir: t.c.Dir}
}

// limitSite breaks the ties of a query's order at random.
func limitSite(q *outline.Query, position int) site {
	s := site{position: position, why: "LIMIT may keep any of the tied rows"}
	switch order := q.Tail.Clause("ORDER").Body; {
	case len(q.Body) == 0, order.At(0).Is("ALL"):
	case len(order) == 0:
		s.shake = []outline.Edit{q.Body.Append("ORDER BY random()")}
	default:
		s.shake = []outline.Edit{order.Append(", random()")}
	}
	return s
}

func (d *doubts) scanQuery(q *outline.Query, scope outline.Scope, position int, inQuery bool) {
	top, around := inQuery && scope.Depth == 1, scope.Outer.At(scope.At-1)
	order, limited := q.Tail.Clause("ORDER").Body, len(q.Limits()) > 0
	s := limitSite(q, position)
	switch s.scope = scope; {
	case around.Is("ARRAY"):
		s.why = "ARRAY may list the rows in any order"
		d.sites = append(d.sites, s)
	case limited && !top && !around.Is("EXISTS"):
		s.limit = q
		d.sites = append(d.sites, s)
	}
	if slices.ContainsFunc(q.CTEs, func(cte outline.CTE) bool { return cte.All.Index("USING") >= 0 }) {
		d.opaque = "USING KEY may keep any of a key's rows"
	}
	scope.CTEs = slices.Concat(scope.CTEs, q.CTEs)
	for _, scope.Block = range q.Arms {
		list, on := scope.Block.Select()
		if len(on) > 0 && len(q.Arms) > 1 {
			d.opaque = "DISTINCT ON may keep any row of a group"
		} else if len(on) > 0 && !order.At(0).Is("ALL") {
			s.why, s.limit = "DISTINCT ON may keep any of the tied rows", nil
			s.probe = probe(scope, peers(slices.Concat(on.Split(","), sortKeys(order))))
			d.sites = append(d.sites, s)
		} else if len(q.Arms) == 1 && (top || limited) && scope.Block.Clause("SELECT").Body.At(0).Is("DISTINCT") && !selects(list, sortKeys(order)) {
			d.opaque = "DISTINCT may keep any value of a sort key that is not selected"
		}
		if slices.ContainsFunc(scope.Block.Clauses, func(c outline.Clause) bool { return c.Name == "LIMIT" || c.Name == "OFFSET" }) {
			d.opaque = "LIMIT may keep any of the tied rows"
		}
	}
}

// selects reports whether each key is a position, or an item of the select list.
func selects(list outline.Seq, keys []outline.Seq) bool {
	return !slices.ContainsFunc(keys, func(key outline.Seq) bool {
		return !key.Last().Is("ALL") && (len(key) > 1 || key.Last().Kind != sqlread.Number) &&
			!slices.ContainsFunc(list.Split(","), func(item outline.Seq) bool {
				expr, alias := item.Alias()
				name := key.Last().Name()
				return expr.Same(key) || item.Last().Is("*") || name != "" && (alias == name || len(expr) <= 3 && expr.Last().Name() == name)
			})
	})
}

// sortKeys returns the expressions of an ORDER BY, without their directions.
func sortKeys(order outline.Seq) (keys []outline.Seq) {
	for _, key := range order.Split(",") {
		keys = append(keys, key.Before("ASC", "DESC", "NULLS", "IGNORE", "RESPECT"))
	}
	return keys
}

// peers is true for a row that has the same keys as another.
func peers(keys []outline.Seq) string {
	if len(keys) == 0 {
		return "count(*) OVER () > 1"
	}
	return "count(*) OVER (PARTITION BY " + joined(keys, "") + ") > 1"
}

func joined(items []outline.Seq, suffix string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String() + suffix
	}
	return strings.Join(texts, ", ")
}

// probe returns the enclosing SELECT by itself, with expr as its last column and
// without the clauses that drop rows after expr is computed.
func probe(scope outline.Scope, expr string) string {
	if scope.Block == nil || scope.Block.Clause("FROM").All == nil {
		return ""
	}
	list, _ := scope.Block.Select()
	sql := "SELECT " + joined(list.Split(","), "")
	if len(list) > 0 {
		sql += ", "
	}
	sql += expr + " AS planfuzz_probe"
	for _, name := range []string{"FROM", "WHERE", "GROUP", "WINDOW"} {
		sql += " " + scope.Block.Clause(name).All.String()
	}
	return scope.Alone(sql)
}
