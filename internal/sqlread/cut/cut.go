// Package cut offers smaller versions of a script's text, as sources for the
// shrinker. Many are no valid SQL: the engine rejects those.
package cut

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// Sources returns the sources for scripts that r reads. Cuts of the query come
// first, because they leave the engine its database.
func Sources(ctx context.Context, r *outline.Reader) []shrink.Source {
	source := func(passes ...func(*script)) shrink.Source {
		return func(c *plan.Case) iter.Seq[*plan.Case] {
			return func(yield func(*plan.Case) bool) {
				s := read(ctx, r, c)
				s.yield = yield
				for _, pass := range passes {
					if !s.done {
						pass(s)
					}
				}
			}
		}
	}
	inQuery := func(cuts func(*statement)) func(*script) { return func(s *script) { cuts(s.query()) } }
	inSetup := func(cuts func(*statement)) func(*script) {
		return func(s *script) {
			for _, st := range slices.Backward(s.setup()) {
				if st.rows() == nil && (st.body != nil || st.changesRows()) {
					cuts(st)
				}
			}
		}
	}
	return []shrink.Source{
		source((*script).unusedStatements, (*script).hoist),
		source(inQuery((*statement).structure)),
		source((*script).unusedStatements, (*script).mergeInserts, (*script).unusedColumns),
		source((*script).rows),
		source((*script).statements, (*script).inlineViews, inSetup((*statement).structure), (*script).columns),
		source(inQuery((*statement).expressions), inQuery((*statement).subtrees), inSetup((*statement).expressions), inSetup((*statement).subtrees)),
		source(inQuery((*statement).numbers), inSetup((*statement).numbers)),
		source(inQuery((*statement).names), inSetup((*statement).names), (*script).words),
		shrink.Plans, // for a case with no plan, it drops settings
	}
}

// script offers the candidates of one case.
type script struct {
	ctx    context.Context
	reader *outline.Reader
	c      *plan.Case
	// all holds the setup and then the query.
	all []*statement
	// first is the position of the first statement that is part of the case's SQL.
	first int
	yield func(*plan.Case) bool
	done  bool
}

type statement struct {
	script *script
	text   string
	nodes  outline.Seq
	// kind and name say what it creates or fills.
	kind, name string
	// head is what comes before body, its query.
	head, body outline.Seq
}

func read(ctx context.Context, r *outline.Reader, c *plan.Case) *script {
	s := &script{ctx: ctx, reader: r, c: c, first: len(c.Setup)}
	for _, text := range slices.Concat(c.Setup, sqlread.DialectOf(r.Dialect).Statements(c.SQL)) {
		st := &statement{script: s, text: text}
		st.nodes, _ = r.Read(ctx, text) // one that cannot be read can still be dropped
		kind, name := st.nodes.Object()
		st.kind, st.name = kind, name.Last().Name()
		st.head, st.body = st.nodes.Parts()
		s.all = append(s.all, st)
	}
	return s
}

func (s *script) query() *statement   { return s.all[len(s.all)-1] }
func (s *script) setup() []*statement { return s.all[:len(s.all)-1] }

func (st *statement) changesRows() bool {
	return st.kind == "UPDATE" || st.kind == "DELETE" || st.kind == "MERGE"
}

// change holds the new text of some statements. An empty one drops its statement.
type change map[*statement]string

func (s *script) changed(ch change) *plan.Case {
	out := &plan.Case{Settings: maps.Clone(s.c.Settings), Dir: s.c.Dir}
	var sql []string
	for i, st := range s.all {
		text, ok := ch[st]
		if !ok {
			text = st.text
		}
		switch {
		case text == "":
		case i >= s.first:
			sql = append(sql, text)
		default:
			out.Setup = append(out.Setup, text)
		}
	}
	out.SQL = strings.Join(sql, sqlread.Separator)
	return out
}

func (s *script) offer(ch change) {
	if !s.done && len(ch) > 0 {
		s.done = !s.yield(s.changed(ch))
	}
}

// edit offers the script with this statement edited.
func (st *statement) edit(edits ...outline.Edit) {
	if !st.script.done && len(edits) > 0 {
		st.script.offer(change{st: outline.Apply(st.text, edits...)})
	}
}

// chunks yields ranges of n things: halves, quarters and so on, down to single ones.
func chunks(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for size := (n + 1) / 2; size > 0; size = (size + 1) / 2 {
			for end := n; end > 0; end -= size {
				if !yield(max(0, end-size), end) {
					return
				}
			}
			if size == 1 {
				return
			}
		}
	}
}

func between(from, to int) func(int) bool { return func(i int) bool { return from <= i && i < to } }

// without returns the edits that take items out of a list with their separators,
// and whether any item is left.
func without(items []outline.Seq, drop func(i int) bool) (edits []outline.Edit, left bool) {
	for i, item := range items {
		switch {
		case !drop(i):
			left = true
		case left:
			edits = append(edits, outline.Edit{From: items[i-1].Last().To, To: item.Last().To})
		case i+1 < len(items):
			edits = append(edits, outline.Edit{From: item[0].Offset, To: items[i+1][0].Offset})
		default:
			edits = append(edits, item.Replace(""))
		}
	}
	return edits, left
}

// thin takes items out of a list, and puts empty in place of all of whole if none is left.
func thin(whole outline.Seq, items []outline.Seq, empty string, drop func(i int) bool) []outline.Edit {
	edits, left := without(items, drop)
	if !left && len(items) > 0 {
		return []outline.Edit{whole.Replace(empty)}
	}
	return edits
}
