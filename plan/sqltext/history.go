package sqltext

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/plan"
)

// insertedTable spells CREATE TABLE, and then the inserts with the table's past among them.
func insertedTable(p *printer, t *plan.Table) []string { return p.history(t, nil) }

// history takes the statements that reopen the table's file. An event that the dialect cannot spell is left out.
// What follows a pause goes to [printer.paused], to run when all tables are there.
func (p *printer) history(t *plan.Table, reopen []string) []string {
	shape := p.firstShape(t)
	statements, inserted, pause := []string{p.createTable(shape)}, 0, 0
	for i, e := range t.Past {
		statements = append(statements, p.insert(shape, t.Rows[inserted:e.At]...)...)
		switch inserted = e.At; e.Kind {
		case plan.Reopened:
			statements = append(statements, reopen...)
		case plan.Updated:
			inserted++
		}
		if e.Kind == plan.Begun || e.Kind == plan.Prepared && p.c.Form == plan.AsPrepared {
			p.pause, pause = e.Kind, len(statements)
		}
		statements, shape = append(statements, p.event(t, i)...), t
	}
	statements = append(statements, p.insert(t, t.Rows[inserted:]...)...)
	if slices.ContainsFunc(t.Keys, func(k plan.Key) bool { return k.Source == plan.AnalyzedKey }) {
		statements = append(statements, p.upkeep(t, plan.Analyzed)...)
	}
	if pause == 0 {
		return statements
	}
	p.paused = append(p.paused, statements[pause:]...)
	return statements[:pause:pause]
}

func happened(t *plan.Table, kind plan.EventKind) bool {
	return slices.ContainsFunc(t.Past, func(e plan.Event) bool { return e.Kind == kind })
}

// lateColumn returns the event that adds or alters a column. It is always the first.
func lateColumn(t *plan.Table) (plan.Event, bool) {
	if happened(t, plan.Added) || happened(t, plan.Altered) {
		return t.Past[0], true
	}
	return plan.Event{}, false
}

// firstShape returns the table with the columns that it is created with.
func (p *printer) firstShape(t *plan.Table) *plan.Table {
	e, late := lateColumn(t)
	if !late || e.Kind == plan.Altered && !p.altersTypes {
		return t
	}
	shape, j := *t, t.Index(e.Column)
	if shape.Columns = slices.Clone(t.Columns); e.Kind == plan.Added {
		shape.Columns = shape.Columns[:j]
	} else {
		shape.Columns[j].Type = plan.DecimalOf(19, 0)
	}
	return &shape
}

// insert spells the rows' values for the columns that t has.
func (p *printer) insert(t *plan.Table, rows ...plan.Row) []string {
	if len(rows) == 0 {
		return nil
	}
	copies := 1
	if p.series == "" {
		copies = max(1, t.Repeat)
	}
	var cut []plan.Row
	for _, row := range rows {
		cut = append(cut, slices.Repeat([]plan.Row{row[:len(t.Columns)]}, copies)...)
	}
	defer p.intoColumns()()
	source := p.valuesList(fieldsOf(t), cut, compared, compared)
	if t.Repeat > copies {
		source = p.repeated(t, p.selectRows(fieldsOf(t), cut), fill(p.series, strconv.Itoa(t.Repeat)))
	}
	return []string{"INSERT INTO " + p.ident(t.Name) + " " + source}
}

func (p *printer) event(t *plan.Table, i int) []string {
	e := t.Past[i]
	name, column, j := p.ident(t.Name), p.ident(e.Column), t.Index(e.Column)
	switch e.Kind {
	case plan.Indexed:
		index := fresh(t.Name+"_index"+strconv.Itoa(i), "", p.isTable)
		return []string{"CREATE INDEX " + p.ident(index) + " ON " + name + " (" + column + ")"}
	case plan.Deleted, plan.Updated:
		return p.change(t, e)
	case plan.Added:
		add := "ALTER TABLE " + name + " ADD COLUMN " + p.declaration(fieldsOf(t)[j])
		if e.At > 0 && !t.Rows[0][j].IsNull() {
			add += " DEFAULT (" + p.cell(t.Rows[0][j], t.Columns[j].Type, compared) + ")"
		}
		return []string{add}
	case plan.Altered:
		if p.altersTypes {
			return []string{"ALTER TABLE " + name + " ALTER COLUMN " + column + " TYPE " + p.typeName(t.Columns[j].Type)}
		}
	}
	return p.upkeep(t, e.Kind)
}

func (p *printer) upkeep(t *plan.Table, kind plan.EventKind) []string {
	if template, ok := p.events[kind]; ok {
		return []string{fill(template, p.ident(t.Name))}
	}
	return nil
}

// change inserts a row with a former value, and deletes or mends it.
func (p *printer) change(t *plan.Table, e plan.Event) []string {
	j := t.Index(e.Column)
	column, typ := p.ident(e.Column), t.Columns[j].Type
	former := slices.Clone(t.Rows[e.At])
	former[j] = e.Value
	where := " WHERE " + column + " IS NULL"
	if !e.Value.IsNull() {
		where = " WHERE " + column + " = " + p.literal(e.Value, typ, compared).within(precSign)
	}
	if e.Kind == plan.Deleted {
		return append(p.insert(t, former), "DELETE FROM "+p.ident(t.Name)+where)
	}
	return append(p.insert(t, former), "UPDATE "+p.ident(t.Name)+" SET "+column+" = "+p.cell(t.Rows[e.At][j], typ, compared)+where)
}

// checks spells the CHECK constraints of a table's past.
func (p *printer) checks(t *plan.Table) (parts []string) {
	for _, e := range t.Past {
		if e.Kind != plan.Checked {
			continue
		}
		values, typ := everHeld(t, e.Column), t.Columns[t.Index(e.Column)].Type
		test := " IS NULL"
		if len(values) > 0 {
			bound := func(v plan.Value) string { return p.literal(v, typ, compared).within(precSign) }
			test = " BETWEEN " + bound(slices.MinFunc(values, typ.Compare)) + " AND " + bound(slices.MaxFunc(values, typ.Compare))
		}
		parts = append(parts, "CHECK ("+p.ident(e.Column)+test+")")
	}
	return parts
}

// everHeld returns the values that a column has or had, NULL aside.
func everHeld(t *plan.Table, column string) []plan.Value {
	var values []plan.Value
	for _, row := range t.Rows {
		values = append(values, row[t.Index(column)])
	}
	for _, e := range t.Past {
		if e.Column == column && (e.Kind == plan.Deleted || e.Kind == plan.Updated) {
			values = append(values, e.Value)
		}
	}
	return slices.DeleteFunc(values, plan.Value.IsNull)
}
