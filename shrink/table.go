package shrink

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// table offers the case with table i replaced.
func (p *proposer) table(i int, t *plan.Table) {
	if p.done {
		return
	}
	if t = derived(t); t != nil {
		p.offer(p.c.WithTables(with(p.c.Tables, i, t)...))
	}
}

// derived returns t with the rows of its files, or nil if they do not fit its schema.
func derived(t *plan.Table) *plan.Table {
	if len(t.Files) > 0 {
		t, _ = t.WithFiles(t.Files...)
	}
	return t
}

// file offers the case with a change to file j of table i.
func (p *proposer) file(i, j int, change func(*plan.File)) {
	p.table(i, changed(p.c.Tables[i], func(t *plan.Table) { t.Files = with(t.Files, j, *changed(&t.Files[j], change)) }))
}

// unused drops all that the answer does not seem to need, in few steps.
func (p *proposer) unused() {
	lean := p.c.WithQuery((&edit{dropped: unread(p.nodes, plan.Output(p.c.Query))}).apply(p.c.Query))
	p.offer(withScannedColumns(lean))
	p.offer(lean)
	p.offer(withScannedColumns(p.c))
	p.offer(p.c.WithTables(scannedTables(p.c.Tables, p.c.Query)...))
	p.inheritPast()
}

func withScannedColumns(c *plan.Case) *plan.Case {
	nodes := nodesOf(c.Query)
	return c.WithTables(each(scannedTables(c.Tables, c.Query), func(t *plan.Table) *plan.Table {
		return cmp.Or(derived(withColumns(t, func(name string) bool { return scans(nodes, t, name) })), t)
	})...)
}

func scannedTables(tables []*plan.Table, query plan.Node) []*plan.Table {
	scanned := map[*plan.Table]bool{}
	plan.Walk(query, func(n plan.Node) {
		if s, ok := n.(*plan.Scan); ok {
			scanned[s.Table] = true
		}
	})
	return pick(tables, indexes(tables, func(t *plan.Table) bool { return scanned[t] }))
}

func scans(nodes []plan.Node, t *plan.Table, column string) bool {
	return slices.ContainsFunc(nodes, func(n plan.Node) bool {
		s, ok := n.(*plan.Scan)
		return ok && s.Table == t && slices.Contains(s.Sources, column)
	})
}

// withColumns keeps some columns of a table and of its files, and the keys among them.
func withColumns(t *plan.Table, keep func(name string) bool) *plan.Table {
	out := *t
	at := indexes(t.Columns, func(c plan.TableColumn) bool { return keep(c.Name) })
	out.Columns, out.Rows = pick(t.Columns, at), pickColumns(t.Rows, at)
	out.Keys = slices.DeleteFunc(slices.Clone(t.Keys), func(k plan.Key) bool { return len(indexes(k.Columns, keep)) < len(k.Columns) })
	out.Files = each(t.Files, func(f plan.File) plan.File { return fileWithColumns(f, keep) })
	out.Past = pick(t.Past, indexes(t.Past, func(e plan.Event) bool { return e.Column == "" || keep(e.Column) }))
	if !keep(t.SortedBy) {
		out.SortedBy = ""
	}
	return &out
}

func fileWithColumns(f plan.File, keep func(name string) bool) plan.File {
	// A file needs a column, even if the table then ignores it.
	at := indexes(f.Columns, func(c plan.Field) bool { return keep(c.Name) })
	if len(at) == 0 {
		at = []int{0}
	}
	f.Columns, f.Rows = pick(f.Columns, at), pickColumns(f.Rows, at)
	f.Partition = pick(f.Partition, indexes(f.Partition, func(v plan.PartitionValue) bool { return keep(v.Column) }))
	f.Shredded = pick(f.Shredded, indexes(f.Shredded, func(s plan.Shredding) bool { return keep(s.Column) }))
	return f
}

func pickColumns(all []plan.Row, at []int) []plan.Row {
	return each(all, func(row plan.Row) plan.Row { return pick(row, at) })
}

// plainTables drops every idle table, file, view, constraint and past at once, and at first all copies of rows too.
// It comes ahead of the query's cuts, which then run several times as fast.
func (p *proposer) plainTables() {
	for _, keepCopies := range []bool{false, true} {
		p.offer(p.c.WithTables(each(scannedTables(p.c.Tables, p.c.Query), func(t *plan.Table) *plan.Table {
			columns := each(t.Columns, func(c plan.TableColumn) plan.TableColumn { return plan.TableColumn{Name: c.Name, Type: c.Type} })
			return &plan.Table{Name: t.Name, Columns: columns, Rows: t.Rows, Repeat: t.Repeat * count(keepCopies)}
		})...))
	}
}

// manyRows cuts the rows early only where they slow the search. Otherwise the query goes first: more of
// its cuts keep the fault while the rows are there, and an engine need not load its tables again for them.
func (p *proposer) manyRows() {
	const many = 32
	if _, n := p.c.Size(); n > many || slices.ContainsFunc(p.c.Tables, func(t *plan.Table) bool { return t.Repeat > 1 }) {
		p.rows()
	}
}

// rows drops files and rows, in large chunks first.
func (p *proposer) rows() {
	for i, t := range p.c.Tables {
		for _, repeat := range []int{0, 2, t.Repeat / 2, t.Repeat - t.Repeat/8} {
			if repeat < t.Repeat {
				p.table(i, changed(t, func(t *plan.Table) { t.Repeat = repeat }))
			}
		}
		if len(t.Files) == 0 {
			all := indexes(t.Rows, func(plan.Row) bool { return true })
			until(&p.done, shorter(all), func(kept []int) { p.table(i, withRows(t, kept)) })
		}
		for files := range shorter(t.Files) {
			// Without files, the table keeps its rows in memory.
			p.table(i, changed(t, func(t *plan.Table) {
				if t.Files = files; len(files) == 0 {
					t.SortedBy = ""
				}
			}))
		}
		for j, f := range t.Files {
			until(&p.done, shorter(f.Rows), func(fewer []plan.Row) { p.file(i, j, func(f *plan.File) { f.Rows = fewer }) })
		}
	}
	for _, n := range p.nodes {
		if v, ok := n.(*plan.Values); ok {
			until(&p.done, shorter(v.Rows), func(fewer [][]*plan.Expr) { p.swap(n, &plan.Values{Cols: v.Cols, Rows: fewer}) })
		}
	}
}

func (p *proposer) settings() {
	for names := range shorter(slices.Sorted(maps.Keys(p.c.Settings))) {
		p.offer(changed(p.c, func(c *plan.Case) {
			c.Settings = maps.Clone(c.Settings)
			maps.DeleteFunc(c.Settings, func(name, _ string) bool { return !slices.Contains(names, name) })
		}))
	}
}

// storage makes the way that each table is stored plainer.
func (p *proposer) storage() {
	for i, t := range p.c.Tables {
		if t.View {
			p.table(i, changed(t, func(t *plan.Table) { t.View = false }))
		}
		if t.SortedBy != "" {
			p.table(i, changed(t, func(t *plan.Table) { t.SortedBy = "" }))
		}
		p.past(i)
		if t.Partitions > 1 {
			p.table(i, changed(t, func(t *plan.Table) { t.Partitions = 0 }))
			p.table(i, changed(t, func(t *plan.Table) { t.Partitions = 2 }))
		}
		logical := t.Rows
		for j, f := range t.Files {
			p.file(i, j, func(f *plan.File) { f.Columns, f.Rows, f.Partition = fields(t), logical[:len(f.Rows)], nil })
			logical = logical[len(f.Rows):]
			p.file(i, j, func(f *plan.File) { f.RowGroup = 0 })
			p.file(i, j, func(f *plan.File) { f.NoStatistics = false })
			for fewer := range shorter(f.Shredded) {
				p.file(i, j, func(f *plan.File) { f.Shredded = fewer })
			}
			for _, c := range f.Columns {
				p.file(i, j, func(f *plan.File) { *f = fileWithColumns(*f, func(name string) bool { return name != c.Name }) })
			}
		}
	}
}

func fields(t *plan.Table) []plan.Field {
	return each(t.Columns, func(c plan.TableColumn) plan.Field { return plan.Field{Name: c.Name, Type: c.Type} })
}

func sameSchema(t *plan.Table, f plan.File) bool { return slices.Equal(f.Columns, fields(t)) }
