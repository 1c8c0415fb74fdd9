package cut

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

func (st *statement) queries(visit func(*outline.Query, outline.Scope)) {
	outline.Visitor{Query: visit}.Walk(st.nodes)
}

func (st *statement) sources(visit func(outline.Source, outline.Scope)) {
	st.queries(func(q *outline.Query, scope outline.Scope) {
		scope.CTEs = slices.Concat(scope.CTEs, q.CTEs)
		for _, arm := range q.Arms {
			for _, src := range arm.Clause("FROM").Body.Sources() {
				visit(src, scope)
			}
		}
	})
}

// hoist makes each subquery, CTE, arm and view the whole query, the shortest first.
func (s *script) hoist() {
	var queries []string
	for _, st := range s.all {
		if st != s.query() && st.kind != "VIEW" {
			continue
		}
		st.queries(func(q *outline.Query, scope outline.Scope) {
			outer := scope.CTEs
			scope.CTEs = needed(outer, q.All)
			queries = append(queries, scope.Alone(q.All.String()))
			for _, arm := range q.Arms {
				scope.CTEs = needed(slices.Concat(outer, q.CTEs), arm.All)
				queries = append(queries, scope.Alone(arm.All.String()))
			}
		})
	}
	slices.SortStableFunc(queries, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, query := range queries {
		s.offer(change{s.query(): query})
	}
}

// needed returns the CTEs that user names, even indirectly.
func needed(ctes []outline.CTE, user outline.Seq) (kept []outline.CTE) {
	for _, cte := range slices.Backward(ctes) {
		if user.Mentions(cte.Name()) > 0 {
			kept, user = append([]outline.CTE{cte}, kept...), slices.Concat(user, cte.All)
		}
	}
	return kept
}

// structure cuts CTEs, arms, clauses, joins, select items and conjuncts: in each
// query ahead of those that it reads, whose columns are then free to go.
func (st *statement) structure() {
	type place struct {
		q     *outline.Query
		scope outline.Scope
	}
	var places []place
	st.queries(func(q *outline.Query, scope outline.Scope) { places = append(places, place{q, scope}) })
	user := func(p place) int {
		if len(p.scope.Defines) == 0 {
			return -len(st.text)
		}
		return -p.scope.Defines[0].All[0].Offset
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(user(a), user(b)) })
	for _, p := range places {
		st.ctes(p.q)
		st.clauses(p.q)
		st.outputs(p.q, p.scope)
		p.scope.CTEs = slices.Concat(p.scope.CTEs, p.q.CTEs)
		for _, arm := range p.q.Arms {
			st.joins(p.q, arm, p.scope)
			st.lists(p.q, arm)
		}
		st.ctes(p.q)
	}
}

func (st *statement) ctes(q *outline.Query) {
	entries := make([]outline.Seq, len(q.CTEs))
	for i, cte := range q.CTEs {
		entries[i] = cte.All
	}
	kept := needed(q.CTEs, q.All[len(q.With):])
	st.edit(thin(q.With, entries, "", func(i int) bool {
		return !slices.ContainsFunc(kept, func(c outline.CTE) bool { return c.Name() == q.CTEs[i].Name() })
	})...)
}

func (st *statement) clauses(q *outline.Query) {
	arms := make([]outline.Seq, len(q.Arms))
	for i, arm := range q.Arms {
		arms[i] = arm.All
	}
	for from, to := range chunks(len(arms)) {
		if edits, left := without(arms, between(from, to)); left {
			st.edit(edits...)
		}
	}
	if len(q.Tail.Clauses) > 1 {
		st.edit(q.Tail.All.Replace(""))
	}
	for _, b := range append([]*outline.Block{&q.Tail}, q.Arms...) {
		for _, c := range slices.Backward(b.Clauses) {
			if c.Name != "" && c.Name != "SELECT" && c.Name != "VALUES" {
				st.edit(c.All.Replace(""))
			}
		}
	}
}

// outputs drops result columns, with their names in a list after the query's alias.
func (st *statement) outputs(q *outline.Query, scope outline.Scope) {
	if len(q.Arms) == 0 {
		return
	}
	list, _ := q.Arms[0].Select()
	if values := q.Arms[0].Clause("VALUES").Body; len(values) > 0 {
		list = values[0].Inner
	}
	items, names := list.Split(","), columnNames(q, scope)
	drop := func(gone func(int) bool) {
		if _, left := without(items, gone); left {
			edits, _ := without(names, gone)
			st.edit(append(edits, dropOutputs(q, gone)...)...)
		}
	}
	drop(func(i int) bool {
		return i < len(items) && names == nil && st.nodes.Mentions(items[i].Last().Name()) == 1
	})
	for from, to := range chunks(len(items)) {
		drop(between(from, to))
	}
}

func columnNames(q *outline.Query, scope outline.Scope) []outline.Seq {
	if n := len(scope.Defines); n > 0 && len(q.All) > 0 && scope.Defines[n-1].All.Last().Inner.At(0).Offset == q.All[0].Offset {
		return scope.Defines[n-1].All.At(1).Inner.Split(",")
	}
	at := scope.At + 2
	if scope.Outer.At(scope.At + 1).Is("AS") {
		at++
	}
	if alias := scope.Outer.At(at - 1); scope.Outer.At(at).Is("(") && alias.To == scope.Outer[at].Offset || scope.Outer.At(at-2).Is("AS") {
		return scope.Outer.At(at).Inner.Split(",")
	}
	return nil
}

// dropOutputs takes columns out of every arm, and out of the keys that refer to them.
func dropOutputs(q *outline.Query, gone func(int) bool) (edits []outline.Edit) {
	for n, arm := range q.Arms {
		if arm.All[0].Is("(") {
			edits = append(edits, dropOutputs(arm.All[0].Inner.Query(), gone)...)
		}
		for _, row := range arm.Clause("VALUES").Body {
			cells, _ := without(row.Inner.Split(","), gone)
			edits = append(edits, cells...)
		}
		list, _ := arm.Select()
		items := list.Split(",")
		own, _ := without(items, gone)
		if edits = append(append(edits, own...), dropKeys(arm.Clause("GROUP"), items, gone)...); n == 0 {
			edits = append(edits, dropKeys(q.Tail.Clause("ORDER"), items, gone)...)
		}
	}
	return edits
}

// dropKeys drops the keys that name a dropped item by its alias or position, and renumbers the others.
func dropKeys(clause outline.Clause, items []outline.Seq, gone func(int) bool) []outline.Edit {
	keys := clause.Body.Split(",")
	var renumbered []outline.Edit
	edits := thin(clause.All, keys, "", func(k int) bool {
		key := keys[k].Before("ASC", "DESC", "NULLS")
		if position, err := strconv.Atoi(key.String()); err == nil && position > 0 && position <= len(items) {
			lower := position
			for i := range position {
				if gone(i) {
					lower--
				}
			}
			if !gone(position - 1) {
				renumbered = append(renumbered, key.Replace(strconv.Itoa(lower)))
			}
			return gone(position - 1)
		}
		for i, item := range items {
			if _, alias := item.Alias(); gone(i) && alias != "" && len(key) == 1 && key[0].Name() == alias {
				return true
			}
		}
		return false
	})
	return append(edits, renumbered...)
}

// lists drops conjuncts and keys.
func (st *statement) lists(q *outline.Query, b *outline.Block) {
	for _, name := range []string{"WHERE", "HAVING", "QUALIFY"} {
		st.dropEach(b.Clause(name).Body.Split("AND", "OR"))
	}
	for _, src := range b.Clause("FROM").Body.Sources() {
		if src.Condition.At(0).Is("ON") {
			st.dropEach(src.Condition[1:].Split("AND", "OR"))
		}
	}
	st.dropEach(b.Clause("GROUP").Body.Split(","))
	st.dropEach(b.Clause("WINDOW").Body.Split(","))
	st.dropEach(q.Tail.Clause("ORDER").Body.Split(","))
}
