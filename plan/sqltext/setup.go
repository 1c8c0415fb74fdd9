package sqltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Setup returns the case's own statements if it has any, and else those that
// build its tables in an empty database. Parquet files go to relative paths.
// Storage that the engine's SQL cannot write is left out; the rows never change.
func (d *Dialect) Setup(c *plan.Case) ([]string, error) {
	if len(c.Setup) > 0 {
		return c.Setup, nil
	}
	p := &printer{syntax: d.syntax, c: c, prefix: d.prefix}
	statements := p.tables()
	if change, _ := c.Change(); change != nil && c.Form == plan.AsInsert { // Query reports the error
		statements = append(statements, d.table(p, change.Target.Table)...)
	}
	if p.pause == plan.Begun {
		statements = append(append(statements, "BEGIN"), p.paused...)
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

// tables spells the case's tables, each up to where its past pauses.
func (p *printer) tables() (statements []string) {
	if p.preamble != nil {
		statements = p.preamble(p.c.Tables)
	}
	for _, t := range p.c.Tables {
		switch {
		case len(t.Files) > 0 && p.parquet != nil:
			statements = append(statements, p.parquet(p, t, p.pathOf(t))...)
		case happened(t, plan.Reopened) && p.inFile != nil:
			statements = append(statements, p.inFile(p, t, p.pathOf(t))...)
		case t.View && !p.tablesAreViews:
			base := *t
			base.Name = fresh(t.Name+"_base", "", p.isTable)
			statements = append(append(statements, p.table(p, &base)...),
				"CREATE VIEW "+p.ident(t.Name)+" AS SELECT * FROM "+p.ident(base.Name))
		default:
			statements = append(statements, p.table(p, t)...)
		}
	}
	return statements
}

// pathOf returns what the paths of a table's files start with.
func (p *printer) pathOf(t *plan.Table) string {
	if !isPlain(t.Name) || t.Name[0] == '_' { // Readers skip folders that start with _.
		return p.prefix + "table-" + strconv.Itoa(slices.Index(p.c.Tables, t))
	}
	return p.prefix + t.Name
}

func fieldsOf(t *plan.Table) []plan.Field {
	fields := make([]plan.Field, len(t.Columns))
	for i, c := range t.Columns {
		fields[i] = plan.Field{Name: c.Name, Type: c.Type}
	}
	return fields
}

func (p *printer) fieldNames(fields []plan.Field) string {
	return joined(fields, func(f plan.Field) string { return p.ident(f.Name) })
}

func (p *printer) declaration(f plan.Field) string {
	return p.ident(f.Name) + " " + p.typeName(f.Type) + p.collation(f.Type)
}

// createTable spells CREATE TABLE with the constraints.
func (p *printer) createTable(t *plan.Table) string {
	parts := spelled(fieldsOf(t), p.declaration)
	for i, c := range t.Columns {
		parts[i] += when(c.NotNull, " NOT NULL")
	}
	primary := false
	for _, k := range t.Keys {
		indexable := p.declaresKeys && !slices.ContainsFunc(k.Columns, func(name string) bool {
			return !t.Columns[t.Index(name)].Type.Kind().Scalar()
		})
		if k.Source == plan.PrimaryKey && indexable && !primary {
			parts, primary = append(parts, "PRIMARY KEY ("+p.idents(k.Columns)+")"), true
		} else if indexable && (k.Source == plan.PrimaryKey || k.Source == plan.UniqueKey) {
			parts = append(parts, "UNIQUE ("+p.idents(k.Columns)+")")
		}
	}
	return "CREATE TABLE " + p.ident(t.Name) + " " + definitions(append(parts, p.checks(t)...))
}

func definitions(parts []string) string {
	if fits(parts, lineWidth-len(parts)-16) {
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return parenthesize(strings.Join(parts, ",\n"))
}

// cell spells a stored value.
func (p *printer) cell(v plan.Value, t plan.Type, as role) string {
	text := p.literal(v, t, as).text
	if p.castStoredText && as == typed && !v.IsNull() && strings.Contains(string(t), string(plan.Varchar)) {
		return p.castText("CAST", text, t)
	}
	return text
}

// valuesList spells rows. Those after the first have the role rest.
func (p *printer) valuesList(fields []plan.Field, rows []plan.Row, first, rest role) string {
	as := first
	return listed("VALUES", spelled(rows, func(row plan.Row) string {
		cells := make([]string, len(row))
		for i, v := range row {
			t := fields[i].Type
			if t == plan.NoCase && as == compared {
				t = plan.Varchar
			}
			cells[i] = p.cell(v, t, as)
		}
		as = rest
		return "(" + strings.Join(cells, ", ") + ")"
	}))
}

// selectRows spells a query that returns the rows, with the fields' names and types.
func (p *printer) selectRows(fields []plan.Field, rows []plan.Row) string {
	if len(rows) > 1 {
		return "SELECT * FROM " + parenthesize(p.valuesList(fields, rows, typed, beside)) + " AS v(" + p.fieldNames(fields) + ")"
	}
	items := make([]string, len(fields))
	for i, f := range fields {
		v := plan.Null()
		if len(rows) == 1 {
			v = rows[0][i]
		}
		items[i] = p.cell(v, f.Type, typed) + " AS " + p.ident(f.Name)
	}
	return listed("SELECT", items) + when(len(rows) == 0, " WHERE FALSE")
}

// selectChunks is selectRows with one UNION ALL branch for each run of rows.
func (p *printer) selectChunks(fields []plan.Field, rows []plan.Row, size int) string {
	if size <= 0 || size >= len(rows) {
		return p.selectRows(fields, rows)
	}
	chunks := spelled(slices.Collect(slices.Chunk(rows, size)), func(chunk []plan.Row) string { return p.selectRows(fields, chunk) })
	return strings.Join(chunks, "\nUNION ALL\n")
}

// repeated spells a query that returns each of the query's rows t.Repeat times
// in a run. series is a call that makes one row for each copy.
func (p *printer) repeated(t *plan.Table, query, series string) string {
	if t.Repeat <= 1 {
		return query
	}
	copies := fresh("copy", "", func(name string) bool { return t.Index(name) >= 0 })
	inner := stacked("SELECT *, "+series+" AS "+copies, "FROM "+parenthesize(query)+" AS v")
	return stacked("SELECT "+p.fieldNames(fieldsOf(t)), "FROM "+parenthesize(inner)+" AS v")
}
