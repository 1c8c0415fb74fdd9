package sqlread

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/plan"
)

// table reads a stored table: its rows, collations, constraints and statistics.
func (c *catalog) table(o object) (*bind.Relation, error) {
	columns, err := c.describe("FROM " + o.path)
	if err != nil {
		return nil, err
	}
	// Only the table's definition shows collations.
	if strings.Contains(o.sql, "COLLATE") {
		tokens, err := Dialect{}.Tokens(o.sql)
		if err != nil {
			return nil, err
		}
		definitions, _ := bracketed(tokens)
		for i := range min(len(columns), len(definitions)) {
			collate(&columns[i], definitions[i][1:])
		}
	}
	r, err := c.load(o.name, o.path, columns)
	if err == nil && (strings.Contains(o.sql, "NOT NULL") || strings.Contains(o.sql, "PRIMARY KEY") || strings.Contains(o.sql, "UNIQUE")) {
		err = c.constrain(r.Table, o)
	}
	if err == nil && c.script.analyzes(o.name) {
		for _, column := range r.Table.Columns {
			addKey(r.Table, []string{column.Name}, plan.AnalyzedKey)
		}
	}
	return r, err
}

func collate(column *bind.Column, definition []Token) {
	switch {
	case !has(definition, "COLLATE"):
	case starts(definition, "VARCHAR", "COLLATE") && len(definition) > 2 && strings.EqualFold(definition[2].plain(), "nocase") && !starts(definition[3:], "."):
		column.Type = plan.NoCase
	default:
		column.Refusal = "a collation other than NOCASE on plain text"
	}
}

func (s *script) analyzes(table string) bool {
	return slices.ContainsFunc(s.setup, func(s Statement) bool {
		i := outermost(s.Tokens[:min(2, len(s.Tokens))], "ANALYZE", "ANALYSE")
		if i < 0 || !s.Tokens[0].Is("ANALYZE", "ANALYSE", "VACUUM") {
			return false
		}
		target := s.Tokens[i+1:]
		return len(target) == 0 || slices.ContainsFunc(target, func(t Token) bool { return strings.EqualFold(t.plain(), table) })
	})
}

func (c *catalog) constrain(t *plan.Table, o object) error {
	rows, err := c.rows(c.front.sql.Constraints(o.name, o.oid))
	for _, row := range rows {
		var names []string
		for _, name := range row[1].Items() {
			names = append(names, name.Text())
		}
		switch row[0].Text() {
		case "NOT NULL":
			if i := t.Index(names[0]); i >= 0 {
				t.Columns[i].NotNull = true
			}
		case "PRIMARY KEY":
			addKey(t, names, plan.PrimaryKey)
		case "UNIQUE":
			addKey(t, names, plan.UniqueKey)
		}
	}
	return err
}

// addKey gives t a key on the named columns, if it has them all and its rows
// allow it. A constraint's rows may not, as an index can ignore a collation.
func addKey(t *plan.Table, names []string, source plan.KeySource) {
	key := plan.Key{Source: source}
	for _, name := range names {
		i := slices.IndexFunc(t.Columns, func(c plan.TableColumn) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return
		}
		key.Columns = append(key.Columns, t.Columns[i].Name)
	}
	if !slices.ContainsFunc(t.Keys, func(k plan.Key) bool { return slices.Equal(k.Columns, key.Columns) }) && t.CheckKey(key) == nil {
		t.Keys = append(t.Keys, key)
	}
}

// load reads the rows of a FROM item. The table leaves out the columns that a plan cannot hold.
func (c *catalog) load(name, source string, columns []bind.Column) (*bind.Relation, error) {
	items := make([]string, len(columns))
	for i, column := range columns {
		if items[i] = fmt.Sprintf("#%d", i+1); column.Refusal != "" || column.Type == plan.Variant {
			items[i] = "NULL"
		}
	}
	limit := min(MaxRows, MaxValues/len(columns))
	rows, err := c.rows(fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(items, ", "), source, limit+1))
	if err != nil {
		return nil, err
	}
	if len(rows) > limit {
		return nil, bind.Unsupportedf("the table %s, which has more than %d rows or %d values", name, MaxRows, MaxValues)
	}
	t := &plan.Table{Name: name, Rows: rows}
	for i := range columns {
		column, stored := &columns[i], bind.Stored(columns[i].Type)
		if column.Type == plan.Variant {
			err := c.loadVariants(source, rows, i)
			if outside, ok := errors.AsType[*Unsupported](err); ok {
				column.Refusal = outside.Construct
			} else if err != nil {
				return nil, err
			}
		}
		if i := slices.IndexFunc(rows, func(row plan.Row) bool { return !holds(stored, row[i]) }); i >= 0 && column.Refusal == "" {
			column.Refusal = fmt.Sprintf("a value in row %d that a plan cannot hold", i+1)
		}
		if column.Refusal == "" {
			for _, row := range rows {
				row[len(t.Columns)] = row[i]
			}
			t.Columns = append(t.Columns, plan.TableColumn{Name: column.Name, Type: stored})
		}
	}
	if len(t.Columns) == 0 {
		return nil, bind.Unsupportedf("the column %s, which has %s", columns[0].Name, columns[0].Refusal)
	}
	for i, row := range rows {
		rows[i] = slices.Clip(row[:len(t.Columns)])
	}
	return &bind.Relation{Name: name, Columns: columns, Table: t}, nil
}

// holds is [plan.Type.Holds], less the infinite and far dates that a plan gives no meaning.
func holds(t plan.Type, v plan.Value) bool { return t.Holds(v) && inCalendar(v) }

func inCalendar(v plan.Value) bool {
	if v.Kind() == plan.KindDate || v.Kind() == plan.KindTimestamp {
		return v.Time().Year() >= 1 && v.Time().Year() <= 9999
	}
	return !slices.ContainsFunc(v.Items(), func(item plan.Value) bool { return !inCalendar(item) })
}
