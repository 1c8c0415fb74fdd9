package script

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// maxViewDepth bounds the way through views and CTEs, which may name themselves.
const maxViewDepth = 8

// orderedReaders are the table functions that give their rows in a fixed order.
var orderedReaders = words(`range generate_series read_parquet read_csv read_json`)

// insertionOrder tells the queries that keep the order of insertion, on an engine that promises that:
// a single table under SELECT, WHERE, LIMIT, OFFSET and UNION ALL, also through subqueries, CTEs and views.
type insertionOrder struct {
	definitions []definition
	setup       []summary
}

// PromisesMore implements [judge.Promises].
func (r *Reference) PromisesMore(ctx context.Context, outer *judge.Trial) bool {
	t, err := r.begin(ctx, outer)
	if err != nil {
		return false // Judge is not asked, and the evaluator has spoken
	}
	_, fixed := t.inputs()
	return fixed
}

// fixesLimit reports whether q has a LIMIT or an OFFSET that counts rows in the order of insertion.
func (o *insertionOrder) fixesLimit(q *outline.Query, scope outline.Scope) bool {
	// A subquery expression or a lateral becomes a join.
	return o != nil && len(q.Limits()) > 0 && !scope.Rerun && o.keptBy(q, scope.CTEs, 0)
}

func (o *insertionOrder) keptBy(q *outline.Query, ctes []outline.CTE, depth int) bool {
	if depth > maxViewDepth || len(q.Tail.Clause("ORDER").All) > 0 || !isUnionAll(q) {
		return false
	}
	ctes = slices.Concat(ctes, q.CTEs)
	return all(q.Arms, func(b *outline.Block) bool {
		return !isDistinct(b) && all(b.Clauses, func(c outline.Clause) bool { return o.keptByClause(c, ctes, depth) })
	})
}

func (o *insertionOrder) keptByClause(c outline.Clause, ctes []outline.CTE, depth int) bool {
	switch c.Name {
	case "":
		return len(c.Body) == 1 && c.Body.IsQuery() && o.keptBy(c.Body[0].Inner.Query(), ctes, depth+1)
	case "SELECT", "WHERE", "VALUES":
		return o.isRowWise(c.Body)
	case "FROM":
		sources := c.Body.Sources()
		return len(sources) == 1 && len(sources[0].Condition) == 0 && o.keptBySource(sources[0].Table, ctes, depth)
	}
	return false
}

// isRowWise reports whether expressions hold no subquery, window or macro. An aggregate
// may pass: it leaves one row, and its own dependence on order is judged apart.
func (o *insertionOrder) isRowWise(s outline.Seq) bool {
	return s.Count(func(n outline.Node) bool {
		return n.Inner.IsQuery() || n.Is("OVER") || len(o.named(n.Name())) > 0
	}) == 0
}

func (o *insertionOrder) keptBySource(table outline.Seq, ctes []outline.CTE, depth int) bool {
	if table.Index("PIVOT", "UNPIVOT", "TABLESAMPLE") >= 0 {
		return false
	}
	first := table[0]
	for len(table) > 2 && table[1].Is(".") {
		table = table[2:]
	}
	name := table[0].Name()
	switch {
	case first.Is("("):
		return first.Inner.IsQuery() && o.keptBy(first.Inner.Query(), ctes, depth+1)
	case first.Kind == sqlread.String:
		return true // a file
	case table.At(1).Is("("):
		return orderedReaders[name] && len(o.named(name)) == 0
	case name == "" || table.At(1).Is(":"):
		return false
	}
	for i, cte := range slices.Backward(ctes) {
		if cte.Name() == name {
			recurses := cte.Recursive && cte.All.Mentions(name) > 1
			return !recurses && o.keptBy(cte.All.Last().Inner.Query(), ctes[:i], depth+1)
		}
	}
	// What the script does not define may be a view of anything.
	views := o.named(name)
	isTable := slices.ContainsFunc(o.setup, func(s summary) bool { return s.table == name })
	return (isTable || len(views) > 0) && all(views, func(view definition) bool {
		_, query := view.nodes.Parts()
		return len(query) > 0 && o.keptBy(query.Query(), nil, depth+1)
	})
}

func (o *insertionOrder) named(name string) (found []definition) {
	for _, def := range o.definitions {
		if name != "" && def.name == name {
			found = append(found, def)
		}
	}
	return found
}
