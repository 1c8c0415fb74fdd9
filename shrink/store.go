package shrink

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// maxStoredRows bounds a table that stands for a part of the plan.
const maxStoredRows = 64

// results replaces each part of the plan by a table that holds its answer. A join may be there
// only to give its condition two columns, so that also becomes a filter on a table of all pairs.
func (p *proposer) results() {
	for _, n := range p.nodes[1:] {
		if _, scan := n.(*plan.Scan); !scan {
			p.storeResult(n, func(scan *plan.Scan) edit { return edit{old: n, replacement: scan} })
		}
	}
	for _, n := range p.nodes {
		if join, ok := n.(*plan.Join); ok && join.On != nil {
			pairs := &plan.Join{Kind: plan.CrossJoin, Left: join.Left, Right: join.Right}
			p.storeResult(pairs, func(scan *plan.Scan) edit {
				return edit{old: n, replacement: &plan.Filter{Input: scan, Cond: join.On}}
			})
		}
	}
}

// storeResult offers the case with n's answer in a new table, whose scan an edit puts in.
func (p *proposer) storeResult(n plan.Node, putIn func(*plan.Scan) edit) {
	if p.done || len(n.Columns()) == 0 || !plan.Free(n).Empty() {
		return
	}
	answer, err := eval.Run(closed(p.c.Query, n), eval.Options{MaxRows: 64 * maxStoredRows})
	if err != nil || answer.Failure > eval.MayFail || len(answer.Rows) > maxStoredRows {
		return
	}
	t := &plan.Table{Name: "t", Rows: answer.Rows}
	for i := 1; p.c.Table(t.Name) != nil; i++ {
		t.Name = "t" + strconv.Itoa(i)
	}
	scan := &plan.Scan{Table: t, Cols: slices.Clone(n.Columns())}
	for i, c := range scan.Cols {
		for suffix := 1; c.Name == "" || t.Index(scan.Cols[i].Name) >= 0; suffix++ {
			c.Name = cmp.Or(c.Name, "c")
			scan.Cols[i].Name = c.Name + strconv.Itoa(suffix)
		}
		t.Columns = append(t.Columns, plan.TableColumn{Name: scan.Cols[i].Name, Type: c.Type})
		scan.Sources = append(scan.Sources, scan.Cols[i].Name)
	}
	e := putIn(scan)
	c := p.c.WithQuery(e.apply(p.c.Query))
	tables := scannedTables(append(slices.Clip(c.Tables), t), c.Query)
	p.offer(c.WithTables(tables...))
	if at, known := slices.Index(tables, t), withFacts(scan, plan.Derive(n)); at >= 0 && known != nil {
		p.offer(c.WithTables(with(tables, at, known)...))
	}
}

// withFacts returns the scan's table with constraints for what is known of the part that it stands for, or nil if nothing is.
// That part may be there only to tell the optimizer that a column has no NULL, or no value twice.
func withFacts(scan *plan.Scan, facts plan.Props) *plan.Table {
	t := *scan.Table
	t.Columns = slices.Clone(t.Columns)
	for i, c := range scan.Cols {
		t.Columns[i].NotNull = facts.NotNull.Has(c.ID)
	}
	for _, key := range facts.Keys {
		at := indexes(scan.Cols, func(c plan.Column) bool { return key.Cols.Has(c.ID) })
		t.Keys = append(t.Keys, plan.Key{Columns: pick(scan.Sources, at), Source: plan.UniqueKey})
	}
	if len(t.Keys) == 0 && facts.NotNull.Empty() {
		return nil
	}
	return &t
}

// storeExpressions offers a new column of a table in the place of each expression. Many are there only as
// a value that the optimizer cannot see through, and a column is the plainest of those.
func (p *proposer) storeExpressions(n plan.Node) {
	for i, whole := range plan.Exprs(n) {
		whole.Walk(func(x *plan.Expr) {
			if p.done {
				return
			}
			for _, content := range contents(x) {
				column := plan.IDsAfter(p.c.Query).Column("x", x.Type())
				replacement := withExpr(n, i, replaceExpr(whole, x, plan.Ref(column)))
				p.store(content, column, false, n, replacement)
				if x.Volatile() && !content.Value().IsNull() { // a draw may be there only as a value that is never NULL
					p.store(content, column, true, n, replacement)
				}
			}
		})
	}
}

// contents returns what a column that stands for x could hold.
func contents(x *plan.Expr) []*plan.Expr {
	nested := func(arg *plan.Expr) bool { return slices.Contains(nestedKinds, arg.Type().Kind()) }
	switch {
	case x.Query() != nil, x.Volatile() && x.Op() != plan.OpRandom:
		return literals(x.Type())
	case len(x.Args()) == 0, !x.Deterministic(), x.HasSubquery():
		return nil
	case x.Type() == plan.Boolean && x.Op() != plan.OpNative && !slices.ContainsFunc(x.Args(), nested):
		return nil // a plain condition reads better than a column of its truth values, and shrinks further
	}
	return []*plan.Expr{x}
}

var nestedKinds = []plan.Kind{plan.KindStruct, plan.KindList, plan.KindVariant}

// store offers the case with n replaced, and x computed ahead as a column of a table.
func (p *proposer) store(x *plan.Expr, column plan.Column, notNull bool, n, replacement plan.Node) {
	scan := scanFor(x, n)
	if scan == nil && !x.Free().Empty() {
		scan = p.outerScan(x)
	}
	if scan == nil {
		return
	}
	answer, err := eval.Run(&plan.Project{Input: scan, Items: []plan.Item{{Col: column, Expr: x}}}, eval.Options{})
	if err != nil || answer.Failure != eval.NoFailure {
		return
	}
	wider := withColumn(scan, column, answer.Rows)
	wider.Table.Columns[len(scan.Table.Columns)].NotNull = notNull
	var rebuild func(plan.Node) plan.Node
	rebuild = func(old plan.Node) plan.Node {
		switch old {
		case scan:
			return wider
		case n:
			return plan.Map(replacement, plan.Mapper{Input: func(in plan.Node) plan.Node { return passing(rebuild(in), column) }})
		}
		inSubqueries := func(e *plan.Expr) *plan.Expr { return e.MapQueries(rebuild) }
		return plan.Map(old, plan.Mapper{Input: rebuild, Expr: inSubqueries})
	}
	tables := with(p.c.Tables, slices.Index(p.c.Tables, scan.Table), wider.Table)
	p.offer(p.c.WithQuery(rebuild(p.c.Query)).WithTables(tables...))
}

// scanFor returns the first scan below n that has all that x reads, and whose table can take a column.
func scanFor(x *plan.Expr, n plan.Node) *plan.Scan {
	scan, ok := n.(*plan.Scan)
	if ok && len(scan.Table.Files) == 0 && scan.Table.Repeat <= 1 && x.Free().SubsetOf(plan.Output(scan)) {
		return scan
	}
	for _, in := range plan.Inputs(n) {
		if scan := scanFor(x, in); scan != nil {
			return scan
		}
	}
	return nil
}

// outerScan returns the scan anywhere in the plan that x reads, as it does through a correlation.
func (p *proposer) outerScan(x *plan.Expr) *plan.Scan {
	for _, n := range p.nodes {
		if scan, ok := n.(*plan.Scan); ok && scanFor(x, scan) != nil {
			return scan
		}
	}
	return nil
}

// withColumn returns a scan of a copy of its table, with one more column. values has a row for each of the table's.
func withColumn(scan *plan.Scan, column plan.Column, values []plan.Row) *plan.Scan {
	table := *scan.Table
	name := "x"
	for i := 1; table.Index(name) >= 0; i++ {
		name = "x" + strconv.Itoa(i)
	}
	table.Columns = append(slices.Clip(table.Columns), plan.TableColumn{Name: name, Type: column.Type})
	table.Rows = slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i] = append(slices.Clip(row), values[i][0])
	}
	return &plan.Scan{Table: &table, Cols: append(slices.Clip(scan.Cols), column), Sources: append(slices.Clip(scan.Sources), name)}
}

// passing has the projections in n pass the column on.
func passing(n plan.Node, column plan.Column) plan.Node {
	n = plan.Map(n, plan.Mapper{Input: func(in plan.Node) plan.Node { return passing(in, column) }})
	if project, ok := n.(*plan.Project); ok && plan.Output(project.Input).Has(column.ID) {
		return &plan.Project{Input: project.Input, Items: append(slices.Clip(project.Items), plan.Pass(column)...)}
	}
	return n
}
