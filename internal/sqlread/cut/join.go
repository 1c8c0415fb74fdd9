package cut

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// joins drops each item of a FROM clause, or has it read what its definition reads.
func (st *statement) joins(q *outline.Query, b *outline.Block, scope outline.Scope) {
	sources := b.Clause("FROM").Body.Sources()
	for from, to := range chunks(len(sources)) {
		if to-from < len(sources) {
			st.edit(st.dropSources(q, b, sources, from, to)...)
		}
	}
	for _, src := range sources {
		definition := st.definition(src, scope)
		if len(definition) == 0 {
			continue
		}
		for _, arm := range definition.Query().Arms {
			for _, inner := range arm.Clause("FROM").Body.Sources() {
				table := inner.Table[:1]
				if inner.Table.At(1).Is("(", ".") {
					table, _ = inner.Table.Alias()
				}
				st.edit(append(st.dropCTE(src, scope), src.Table[:1].Replace(table.String()+aliasIfNone(src)))...)
			}
		}
	}
}

// definition returns the query behind a subquery, a CTE or a view.
func (st *statement) definition(src outline.Source, scope outline.Scope) outline.Seq {
	name := src.Table[0].Name()
	if name == "" && src.Table[0].Inner.IsQuery() {
		return src.Table[0].Inner
	}
	for _, cte := range slices.Backward(scope.CTEs) {
		if cte.Name() == name {
			return cte.All.Last().Inner
		}
	}
	for _, view := range st.script.setup() {
		if view.name == name && view.rows() == nil && view.kind != "INSERT" {
			return view.body
		}
	}
	return nil
}

// dropCTE returns the edits that drop the CTE that src reads, if nothing else reads it.
func (st *statement) dropCTE(src outline.Source, scope outline.Scope) (edits []outline.Edit) {
	name, readers := src.Table[0].Name(), 0
	st.sources(func(other outline.Source, _ outline.Scope) {
		if other.Table[0].Name() == name {
			readers++
		}
	})
	if readers != 1 || !slices.ContainsFunc(scope.CTEs, func(c outline.CTE) bool { return c.Name() == name }) {
		return nil
	}
	st.queries(func(q *outline.Query, _ outline.Scope) {
		entries := make([]outline.Seq, len(q.CTEs))
		for i, cte := range q.CTEs {
			entries[i] = cte.All
		}
		edits = append(edits, thin(q.With, entries, "", func(i int) bool { return q.CTEs[i].Name() == name })...)
	})
	return edits
}

// dropSources drops items of a FROM clause with all that uses their columns.
func (st *statement) dropSources(q *outline.Query, b *outline.Block, sources []outline.Source, from, to int) (edits []outline.Edit) {
	gone := map[string]bool{}
	for _, src := range sources[from:to] {
		gone[src.Name()] = true
		edits = append(edits, src.All.Replace(""))
	}
	for _, column := range st.columnsOf(sources[from:to]) {
		gone[column] = !slices.Contains(st.columnsOf(slices.Concat(sources[:from], sources[to:])), column)
	}
	drop := func(whole outline.Seq, items []outline.Seq, empty string) {
		edits = append(edits, thin(whole, items, empty, func(i int) bool { return uses(items[i], gone) })...)
	}
	for i, src := range sources {
		switch {
		case from == 0 && i == to && len(src.Join) > 0:
			if edits = append(edits, src.Join.Replace("")); len(src.Condition) > 0 {
				edits = append(edits, src.Condition.Replace(""))
			}
		case i >= to && src.Condition.At(0).Is("ON"):
			drop(src.Condition, src.Condition[1:].Split("AND"), "ON TRUE")
		}
	}
	if list, _ := b.Select(); len(q.Arms) == 1 {
		drop(list, list.Split(","), "1")
		drop(q.Tail.Clause("ORDER").All, q.Tail.Clause("ORDER").Body.Split(","), "")
	}
	drop(b.Clause("GROUP").All, b.Clause("GROUP").Body.Split(","), "")
	for _, name := range []string{"WHERE", "HAVING", "QUALIFY"} {
		drop(b.Clause(name).All, b.Clause(name).Body.Split("AND"), "")
	}
	return edits
}

// columnsOf returns the names of the columns of those sources that are tables of the setup.
func (st *statement) columnsOf(sources []outline.Source) (names []string) {
	for _, table := range st.script.setup() {
		if slices.ContainsFunc(sources, func(src outline.Source) bool { return src.Table[0].Name() == table.name }) {
			for _, column := range table.definitions() {
				names = append(names, column[0].Name())
			}
		}
	}
	return names
}

// uses reports whether one of the names stands alone, or qualifies another.
func uses(s outline.Seq, names map[string]bool) bool {
	for i, n := range s {
		if n.Name() != "" && names[n.Name()] && !s.At(i-1).Is(".", "AS") || uses(n.Inner, names) {
			return true
		}
	}
	return false
}

// names inlines CTEs, and drops aliases and qualifiers.
func (st *statement) names() {
	st.sources(func(src outline.Source, scope outline.Scope) {
		if edits := st.dropCTE(src, scope); edits != nil {
			st.edit(append(edits, inlined(src, st.definition(src, scope)))...)
		}
	})
	st.queries(func(q *outline.Query, _ outline.Scope) {
		for _, arm := range q.Arms {
			list, _ := arm.Select()
			for _, item := range list.Split(",") {
				if expr, alias := item.Alias(); alias != "" && expr.Last().Name() != "" {
					st.edit(append([]outline.Edit{item.Replace(expr.String())}, rename(st.nodes, alias, expr.Last().Text)...)...)
				}
			}
		}
	})
	st.sources(func(src outline.Source, _ outline.Scope) {
		var bare []outline.Edit
		each(st.nodes, func(run outline.Seq, i int) {
			if run[i].Name() == src.Name() && src.Name() != "" && run.At(i+1).Is(".") {
				bare = append(bare, run[i:i+2].Replace(""))
			}
		})
		if table, alias := src.Table.Alias(); alias != "" {
			st.edit(append(bare, src.Table.Replace(table.String()))...)
		}
		st.edit(bare...)
	})
}

func rename(s outline.Seq, name, to string) (edits []outline.Edit) {
	each(s, func(run outline.Seq, i int) {
		if run[i].Name() == name {
			edits = append(edits, run[i:i+1].Replace(to))
		}
	})
	return edits
}

// each visits every node, at any depth.
func each(s outline.Seq, visit func(run outline.Seq, i int)) {
	for i := range s {
		visit(s, i)
		each(s[i].Inner, visit)
	}
}
