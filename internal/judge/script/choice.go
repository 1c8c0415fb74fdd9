package script

import (
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// place is where in a script something stands.
type place struct {
	outline.Scope
	// position is that of its [statement].
	position int
}

// choice is a place where SQL may leave a choice to the engine. Whether it does depends on the data.
type choice struct {
	place
	why string
	// probe is a query whose last column is true where there is a choice.
	probe string
	// limit is set for a subquery with LIMIT or OFFSET.
	limit *outline.Query
	// randomize has the choice made at random.
	randomize []outline.Edit
	// untestable is set if nothing can.
	untestable bool
}

// edits holds changes to a script, by the position of their statement.
type edits map[int][]outline.Edit

// apply returns the changed script.
func (all edits) apply(c *plan.Case) *plan.Case {
	statements := append(slices.Clone(c.Setup), c.SQL)
	for i, changes := range all {
		statements[i] = outline.Apply(statements[i], changes...)
	}
	last := len(statements) - 1
	return &plan.Case{Setup: statements[:last], SQL: statements[last], Dir: c.Dir}
}

// randomized returns the case with each choice made at random, and each sum off by what its order could cost.
func randomized(c *plan.Case, choices []choice, sums []sum) *plan.Case {
	all := edits{}
	for _, ch := range choices {
		for _, e := range ch.randomize {
			// Several calls may use one named window.
			if !slices.Contains(all[ch.position], e) {
				all[ch.position] = append(all[ch.position], e)
			}
		}
	}
	for _, s := range sums {
		all[s.position] = append(all[s.position], s.perturb...)
	}
	return all.apply(c)
}

// isForced reports whether a choice is sure to have one outcome on this data.
func (t *trial) isForced(ctx context.Context, ch choice) bool {
	switch {
	case t.volatile != "":
		return false // one run's data says nothing of the next
	case ch.limit != nil:
		return t.cutsNoTies(ctx, ch)
	case ch.probe == "":
		return false
	}
	rows, failure := t.recall(ctx, t.reference, withSQL(t.c, ch.probe))
	return failure == nil && !slices.ContainsFunc(rows, func(row plan.Row) bool { return row[len(row)-1].IsTrue() })
}

func (t *trial) cutsNoTies(ctx context.Context, ch choice) bool {
	alone := func(sql string) *plan.Case { return withSQL(t.c, ch.Alone(sql)) }
	rows, failure := t.recall(ctx, t.reference, alone(ch.limit.All.String()))
	if failure != nil || len(rows) == 0 {
		return failure == nil
	}
	r := t.rank(ctx, ch.limit, rows, alone)
	return r != nil && r.Fixed()
}

// limitChoice is the choice among the ties of a query's order.
func limitChoice(q *outline.Query, at place) choice {
	ch := choice{place: at, why: "LIMIT may keep any of the tied rows"}
	order := q.Tail.Clause("ORDER").Body
	switch {
	case len(q.Body) == 0, order.At(0).Is("ALL"):
	case len(order) == 0:
		ch.randomize = []outline.Edit{q.Body.Append("ORDER BY random()")}
	default:
		ch.randomize = []outline.Edit{order.Append(", random()")}
	}
	return ch
}

func (d *nondeterminism) scanQuery(q *outline.Query, at place, isTop bool) {
	around, limited := at.Outer.At(at.At-1), len(q.Limits()) > 0
	ch := limitChoice(q, at)
	switch {
	case around.Is("ARRAY"):
		ch.why = "ARRAY may list the rows in any order"
		d.choices = append(d.choices, ch)
	case limited && !isTop && !around.Is("EXISTS") && !d.order.fixesLimit(q, at.Scope):
		ch.limit = q
		d.choices = append(d.choices, ch)
	}
	if slices.ContainsFunc(q.CTEs, func(cte outline.CTE) bool { return cte.All.Index("USING") >= 0 }) {
		d.untestable = "USING KEY may keep any of a key's rows"
	}
	at.CTEs = slices.Concat(at.CTEs, q.CTEs)
	d.scanMerges(q, at)
	for _, at.Block = range q.Arms {
		d.scanDistinct(q, at, isTop || limited)
		if slices.ContainsFunc(at.Block.Clauses, isLimit) {
			d.untestable = "LIMIT may keep any of the tied rows"
		}
	}
}

func isLimit(c outline.Clause) bool { return c.Name == "LIMIT" || c.Name == "OFFSET" }

// scanDistinct notes the choices of one arm of q that DISTINCT makes.
func (d *nondeterminism) scanDistinct(q *outline.Query, at place, orderCounts bool) {
	order := q.Tail.Clause("ORDER").Body
	list, on := at.Block.Select()
	switch {
	case len(on) > 0 && len(q.Arms) > 1:
		d.untestable = "DISTINCT ON may keep any row of a group"
	case len(on) > 0 && !order.At(0).Is("ALL"):
		ch := limitChoice(q, at)
		ch.why = "DISTINCT ON may keep any of the tied rows"
		ch.probe = probe(at.Scope, hasPeers(resolved(list, slices.Concat(on.Split(","), sortKeys(order)))))
		d.choices = append(d.choices, ch)
	case len(q.Arms) == 1 && orderCounts && isDistinct(at.Block) && !selects(list, sortKeys(order)):
		d.untestable = "DISTINCT may keep any value of a sort key that is not selected"
	}
}

func isDistinct(b *outline.Block) bool { return b.Clause("SELECT").Body.At(0).Is("DISTINCT") }

// selects reports whether each key is a position, or an item of the select list.
func selects(list outline.Seq, keys []outline.Seq) bool {
	for _, key := range keys {
		position := len(key) == 1 && key[0].Kind == sqlread.Number
		selected := slices.ContainsFunc(list.Split(","), func(item outline.Seq) bool { return gives(item, key) })
		if !position && !selected && !key.Last().Is("ALL") {
			return false
		}
	}
	return true
}

// gives reports whether a select item is the key: as an expression, by its name, or under a star.
func gives(item, key outline.Seq) bool {
	expr, alias := item.Alias()
	name := key.Last().Name()
	isColumn := len(expr) <= 3 && expr.Last().Name() == name
	return expr.Same(key) || item.Last().Is("*") || name != "" && (alias == name || isColumn)
}

// sortKeys returns the expressions of an ORDER BY, without their directions.
func sortKeys(order outline.Seq) (keys []outline.Seq) {
	for _, key := range order.Split(",") {
		keys = append(keys, key.Before("ASC", "DESC", "NULLS", "IGNORE", "RESPECT"))
	}
	return keys
}

// hasPeers is true for a row that has the same keys as another.
func hasPeers(keys []outline.Seq) string {
	if len(keys) == 0 {
		return "count(*) OVER () > 1"
	}
	return "count(*) OVER (PARTITION BY " + joined(keys) + ") > 1"
}

func joined(items []outline.Seq) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

// probe returns the enclosing SELECT by itself, with expr as its last column and
// without the clauses that drop rows after expr is computed.
func probe(scope outline.Scope, expr string) string {
	if scope.Block == nil {
		return ""
	}
	columns := expr + " AS planfuzz_probe"
	if list, _ := scope.Block.Select(); len(list) > 0 {
		columns = joined(list.Split(",")) + ", " + columns
	}
	return selectFrom(scope, columns, "WHERE", "GROUP", "WINDOW")
}

// selectFrom returns a query with these columns, and with FROM and the named clauses of the
// enclosing SELECT. It returns nothing if that has no FROM.
func selectFrom(scope outline.Scope, columns string, clauses ...string) string {
	if scope.Block == nil || scope.Block.Clause("FROM").All == nil {
		return ""
	}
	sql := "SELECT " + columns + " " + scope.Block.Clause("FROM").All.String()
	for _, name := range clauses {
		sql += " " + scope.Block.Clause(name).All.String()
	}
	return scope.Alone(sql)
}
