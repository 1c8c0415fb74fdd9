package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// store spreads a table's rows over Parquet files whose schemas drift from its
// own. It returns nil if the files cannot be read as the table.
func (s *schemer) store(t *plan.Table) *plan.Table {
	hive := -1
	if len(t.Rows) > 0 && s.may(hivePaths) {
		hive = s.partitionColumn(t)
	}
	for j := range t.Columns {
		if col := &t.Columns[j]; j > 0 && j != hive && col.Type.Kind().Scalar() && s.chance(15) {
			col.Default = s.pool.value(s.choices, col.Type)
		}
	}
	drift := oneOf(s.choices, 0, 25, 50, 50)
	var files []plan.File
	for _, rows := range s.split(t.Rows, hive) {
		files = append(files, s.file(t, rows, hive, drift))
	}
	stored, err := t.WithFiles(files...)
	if err != nil {
		return nil
	}
	return stored
}

// partitionColumn returns a column that a hive path can spell, or -1.
func (s *schemer) partitionColumn(t *plan.Table) int {
	col, ok := pickIf(s.choices, t.Columns, func(c plan.TableColumn) bool {
		return c.Type.Kind() == plan.KindInt || c.Type == plan.Date
	})
	if !ok || len(t.Columns) == 1 {
		return -1
	}
	return t.Index(col.Name)
}

func (s *schemer) split(rows []plan.Row, hive int) [][]plan.Row {
	by := max(hive, 0)
	if hive >= 0 || s.chance(40) {
		slices.SortStableFunc(rows, func(a, b plan.Row) int { return plan.Compare(a[by], b[by]) })
	}
	var parts [][]plan.Row
	start := 0
	for i := 1; i < len(rows); i++ {
		newPartition := hive >= 0 && !rows[i][by].Identical(rows[start][by])
		if newPartition || hive < 0 && len(parts) < s.g.usual(parquetCuts) && s.chance(25) {
			parts, start = append(parts, rows[start:i]), i
		}
	}
	return append(parts, rows[start:])
}

func (s *schemer) file(t *plan.Table, rows []plan.Row, hive, drift int) plan.File {
	f := plan.File{Rows: make([]plan.Row, len(rows)), RowGroup: oneOf(s.choices, 0, 0, 0, 1, 2, 3), NoStatistics: s.chance(15)}
	add := func(name string, typ plan.Type, values []plan.Value) {
		f.Columns = append(f.Columns, plan.Field{Name: name, Type: typ})
		for i, v := range values {
			f.Rows[i] = append(f.Rows[i], v)
		}
	}
	cols := t.Columns
	if s.chance(drift) {
		cols = sample(s.choices, cols, len(cols))
	}
	for _, col := range cols {
		j := t.Index(col.Name)
		keyed := len(t.Keys) > 0 && slices.Contains(t.Keys[0].Columns, col.Name)
		switch {
		case j == hive:
			f.Partition = []plan.PartitionValue{{Column: col.Name, Value: rows[0][j]}}
		case keyed || !s.chance(drift):
			add(col.Name, col.Type, columnOf(rows, j))
		case j > 0 && hive != 0 && !col.NotNull && s.chance(45): // the file lacks the column
		default:
			typ, values := s.drifted(col.Type, columnOf(rows, j))
			add(col.Name, typ, values)
		}
	}
	if s.chance(drift / 3) {
		add("extra", plan.Integer, slices.Repeat([]plan.Value{plan.Int(1)}, len(rows)))
	}
	for _, col := range f.Columns {
		for _, member := range variantMembers {
			if col.Type == plan.Variant && s.chance(65) {
				typ := oneOf(s.choices, plan.Integer, plan.SmallInt, plan.SmallInt, plan.BigInt)
				f.Shredded = append(f.Shredded, plan.Shredding{Column: col.Name, Member: member, Type: typ})
			}
		}
	}
	return f
}

func columnOf(rows []plan.Row, j int) []plan.Value {
	values := make([]plan.Value, len(rows))
	for i, row := range rows {
		values[i] = row[j]
	}
	return values
}

// drifted returns the values as an older writer might have stored them, or
// as they are if they do not fit that type.
func (s *schemer) drifted(t plan.Type, values []plan.Value) (plan.Type, []plan.Value) {
	older := s.olderType(t)
	if t.Kind() == plan.KindInt && s.on("varchar") && s.chance(50) {
		older = plan.Varchar
	}
	stored := make([]plan.Value, len(values))
	for i, v := range values {
		var err error
		if stored[i], err = plan.Convert(v, older); err != nil {
			return t, values
		}
		// Padding makes the order and the equality of texts differ from the numbers'.
		if older == plan.Varchar && v.Kind() == plan.KindInt && v.Int() >= 0 && s.chance(40) {
			stored[i] = plan.Text("0" + stored[i].Text())
		}
	}
	return older, stored
}

func (s *schemer) olderType(t plan.Type) plan.Type {
	switch t.Kind() {
	case plan.KindInt:
		if t == plan.BigInt && s.chance(70) {
			return plan.Integer
		}
		return plan.SmallInt
	case plan.KindDouble, plan.KindDecimal:
		return plan.Integer
	case plan.KindTimestamp:
		return plan.Date
	case plan.KindStruct:
		fields := t.Fields()
		fields = sample(s.choices, fields, len(fields)-s.below(2))
		for i, f := range fields {
			if s.chance(30) {
				fields[i].Type = s.olderType(f.Type)
			}
		}
		return plan.StructOf(fields...)
	}
	return t
}
