package cut

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// unusedStatements drops at once all that builds what the query does not name, even indirectly.
func (s *script) unusedStatements() {
	needed, unused := []*statement{s.query()}, change{}
	for _, st := range s.setup() {
		if unused[st] = ""; st.name == "" && !st.nodes.IsQuery() {
			needed = append(needed, st)
			delete(unused, st)
		}
	}
	for i := 0; i < len(needed); i++ {
		names := map[string]bool{}
		needed[i].nodes.Count(func(n outline.Node) bool { names[n.Name()] = true; return false })
		for _, st := range s.setup() {
			if _, open := unused[st]; open && st.name != "" && names[st.name] {
				needed = append(needed, st)
				delete(unused, st)
			}
		}
	}
	s.offer(unused)
}

func (s *script) statements() {
	for from, to := range chunks(len(s.setup())) {
		ch := change{}
		for _, st := range s.all[from:to] {
			ch[st] = ""
		}
		s.offer(ch)
	}
}

// rows returns the rows of an INSERT of VALUES.
func (st *statement) rows() []outline.Seq {
	if st.kind != "INSERT" || !st.body.At(0).Is("VALUES") {
		return nil
	}
	return st.body[1:].Split(",")
}

// mergeInserts makes one statement of those that add rows to the same columns.
func (s *script) mergeInserts() {
	ch, first, rows := change{}, map[string]*statement{}, map[*statement][]string{}
	for _, st := range s.all[:s.first] {
		if st.rows() == nil {
			continue
		}
		if into := first[st.head.String()]; into != nil {
			ch[st], rows[into] = "", append(rows[into], st.body[1:].String())
		} else {
			first[st.head.String()] = st
		}
	}
	for st, more := range rows {
		ch[st] = st.text + ", " + strings.Join(more, ", ")
	}
	s.offer(ch)
}

// rows drops rows from each list of VALUES: coarsely from all, before finely from any.
func (s *script) rows() {
	type list struct {
		*statement
		rows []outline.Seq
	}
	var lists []list
	longest := 0
	for _, st := range s.all {
		st.queries(func(q *outline.Query, _ outline.Scope) {
			for _, arm := range q.Arms {
				rows := arm.Clause("VALUES").Body.Split(",")
				lists, longest = append(lists, list{st, rows}), max(longest, len(rows))
			}
		})
	}
	for parts := 1; parts < 2*longest; parts *= 2 {
		for _, l := range lists {
			n := len(l.rows)
			for part := min(parts, n); part > 0 && parts < 2*n && !s.done; part-- {
				if edits, left := without(l.rows, between((part-1)*n/min(parts, n), part*n/min(parts, n))); left {
					l.edit(edits...)
				} else if l.kind == "INSERT" {
					s.offer(change{l.statement: ""})
				}
			}
		}
	}
}

// definitions returns the columns and constraints of a CREATE TABLE that lists them.
func (st *statement) definitions() []outline.Seq {
	if i := st.head.Index("("); st.kind == "TABLE" && i > 0 && st.body == nil {
		return st.head[i].Inner.Split(",")
	}
	return nil
}

// unusedColumns drops at once the columns that no query names.
func (s *script) unusedColumns() {
	ch := change{}
	for _, table := range s.setup() {
		columns := table.definitions()
		used := func(i int) bool {
			return slices.ContainsFunc(s.all, func(st *statement) bool {
				return st.definitions() == nil && st.rows() == nil && st.nodes.Mentions(columns[i][0].Name()) > 0
			})
		}
		s.dropColumns(ch, table, func(i int) bool { return i < len(columns) && !used(i) })
	}
	s.offer(ch)
}

func (s *script) columns() {
	for _, table := range s.setup() {
		for from, to := range chunks(len(table.definitions())) {
			ch := change{}
			s.dropColumns(ch, table, between(from, to))
			s.offer(ch)
		}
	}
}

// dropColumns takes columns out of a table and out of what is inserted into it.
func (s *script) dropColumns(ch change, table *statement, drop func(i int) bool) {
	columns := table.definitions()
	edits, left := without(columns, drop)
	if !left || len(edits) == 0 || s.done {
		return
	}
	ch[table] = outline.Apply(table.text, edits...)
	for _, st := range s.setup() {
		if st.kind != "INSERT" || st.name != table.name || st.body == nil {
			continue
		}
		var names []outline.Seq
		dropped := make([]bool, len(columns))
		for i := range dropped {
			dropped[i] = drop(i)
		}
		gone := func(i int) bool { return i < len(dropped) && dropped[i] }
		if st.head.Last().Is("(") {
			names = st.head.Last().Inner.Split(",")
			gone = func(i int) bool {
				at := slices.IndexFunc(columns, func(c outline.Seq) bool { return i < len(names) && c[:1].Same(names[i]) })
				return at >= 0 && dropped[at]
			}
		}
		edits, _ := without(names, gone)
		ch[st] = outline.Apply(st.text, append(edits, dropOutputs(st.body.Query(), gone)...)...)
	}
}

// inlineViews puts a view that is read once in the place of its name.
func (s *script) inlineViews() {
	for _, view := range s.setup() {
		if view.kind != "VIEW" {
			continue
		}
		s.query().sources(func(src outline.Source, _ outline.Scope) {
			if src.Table[0].Name() == view.name {
				s.offer(change{view: "", s.query(): outline.Apply(s.query().text, inlined(src, view.body))})
			}
		})
	}
}

func inlined(src outline.Source, query outline.Seq) outline.Edit {
	return src.Table[:1].Replace("(" + query.String() + ")" + aliasIfNone(src))
}

func aliasIfNone(src outline.Source) string {
	if len(src.Table) > 1 || src.Table[0].Is("(") {
		return ""
	}
	return " " + src.Table.String()
}

// maxWordCuts is the longest statement, in bytes, in which every short run of tokens is tried.
const maxWordCuts = 1500

// words drops one, two or three nodes in a row, which reaches the syntax that nothing else knows.
func (s *script) words() {
	for _, st := range slices.Backward(s.all) {
		if len(st.text) > maxWordCuts || st.rows() != nil {
			continue
		}
		var runs func(outline.Seq)
		runs = func(run outline.Seq) {
			for i := range run {
				for n := min(3, len(run)-i); n > 0; n-- {
					if optional(run, i, n) {
						st.edit(run[i : i+n].Replace(""))
					}
				}
				runs(run[i].Inner)
			}
		}
		runs(st.nodes)
	}
}

// optional spares the engine cuts that cannot be valid, and the reader those that only make SQL cryptic.
func optional(run outline.Seq, i, n int) bool {
	part := run[i : i+n]
	needed := slices.ContainsFunc(part, func(node outline.Node) bool {
		return node.Is("SELECT", "FROM", "CREATE", "TABLE", "VIEW", "INSERT", "INTO", "WHERE", "JOIN", "ON", ".", ",", "*")
	})
	alias := part.Last().Is("AS") || part.Last().Is("(") && len(part.Last().Inner) == 0
	return !needed && !alias && !run.At(i-1).Is(".") && !run.At(i+n).Is(".") && (!run.At(i+n).Is("(") || run.At(i+n).Offset > part.Last().To) &&
		n < len(run)
}
