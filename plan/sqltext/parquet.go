package sqltext

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// layout is a table's files as an engine can write them and read them back.
type layout struct {
	files []plan.File
	// hive lists the columns that every file has in its path.
	hive []plan.Field
}

// layoutOf keeps the drift that engines read as the plan does: columns and
// fields that are missing, extra or out of order, and narrower types. Any
// other column is stored with the table's type and values.
func (p *printer) layoutOf(t *plan.Table) layout {
	l := layout{hive: hiveColumns(t)}
	rows := t.Rows
	for _, f := range t.Files {
		own := rows[:len(f.Rows)]
		rows = rows[len(f.Rows):]
		for i, c := range t.Columns {
			stored, present := field(f.Columns, c.Name)
			_, inPath := field(l.hive, c.Name)
			filled := slices.ContainsFunc(own, func(row plan.Row) bool { return !row[i].IsNull() })
			if present && !p.widens(stored.Type, c.Type) || !present && !inPath && filled {
				f = withColumn(f, plan.Field{Name: c.Name, Type: c.Type}, func(row int) plan.Value { return own[row][i] })
			}
		}
		l.files = append(l.files, f)
	}
	return l
}

// withColumn returns f with a column replaced or added.
func withColumn(f plan.File, column plan.Field, value func(row int) plan.Value) plan.File {
	i := slices.IndexFunc(f.Columns, func(c plan.Field) bool { return c.Name == column.Name })
	end := i + 1
	if i < 0 {
		i, end = len(f.Columns), len(f.Columns)
	}
	f.Columns, f.Rows = slices.Replace(slices.Clone(f.Columns), i, end, column), slices.Clone(f.Rows)
	for j, row := range f.Rows {
		f.Rows[j] = slices.Replace(slices.Clone(row), i, end, value(j))
	}
	return f
}

func (p *printer) widens(from, to plan.Type) bool {
	if from == to || from.Kind() != to.Kind() {
		finer := from == plan.Integer && to == plan.Double || from == plan.Date && to == plan.Timestamp
		return from == to || finer && p.castsFiles
	}
	switch from.Kind() {
	case plan.KindInt:
		_, narrow := from.Range()
		_, wide := to.Range()
		return narrow <= wide
	case plan.KindDecimal:
		narrow, fromScale := from.Digits()
		wide, toScale := to.Digits()
		return fromScale == toScale && narrow <= wide
	case plan.KindStruct:
		shared := 0
		for _, f := range to.Fields() {
			if stored, ok := field(from.Fields(), f.Name); ok {
				if shared++; !p.widens(stored.Type, f.Type) {
					return false
				}
			}
		}
		return shared > 0
	}
	return from.Kind() == plan.KindText
}

// hiveColumns returns the partition columns, if all files agree on them and
// every engine reads each value back from a path.
func hiveColumns(t *plan.Table) []plan.Field {
	var columns []plan.Field
	for _, part := range t.Files[0].Partition {
		i := t.Index(part.Column)
		if i < 0 || !isPlain(part.Column) || !slices.Contains(pathTypes, t.Columns[i].Type) {
			return nil
		}
		columns = append(columns, plan.Field{Name: part.Column, Type: t.Columns[i].Type})
	}
	for _, f := range t.Files {
		if !slices.EqualFunc(f.Partition, columns, func(part plan.PartitionValue, c plan.Field) bool {
			_, stored := field(f.Columns, c.Name)
			text := pathText(part.Value)
			return !stored && part.Column == c.Name && c.Type.Holds(part.Value) &&
				isWords(text, "-") && (part.Value.IsNull() || !strings.EqualFold(text, "null"))
		}) {
			return nil
		}
	}
	if len(t.Rows) == 0 || len(columns) == len(t.Columns) {
		return nil
	}
	return columns
}

var pathTypes = []plan.Type{plan.Boolean, plan.SmallInt, plan.Integer, plan.BigInt, plan.Varchar, plan.Date}

func pathText(v plan.Value) string {
	switch v.Kind() {
	case plan.KindNull:
		return "__HIVE_DEFAULT_PARTITION__"
	case plan.KindText:
		return v.Text()
	}
	return v.String()
}

// folder returns the hive path of a file, with a closing slash.
func (l layout) folder(dir string, f plan.File) string {
	for i := range l.hive {
		dir += "/" + f.Partition[i].Column + "=" + pathText(f.Partition[i].Value)
	}
	return dir + "/"
}
