package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// table builds a table. The first of a database has rows, and the rarest types.
func (s *schemer) table(name string, first, parquet bool) *plan.Table {
	t := &plan.Table{Name: name, Columns: s.columns(first)}
	rows := oneOf(s.choices, 3, 2, 3, 4, 4, 5, 5, 7)
	if s.wide && s.chance(35) {
		rows = s.between(7, 10)
	}
	if !first && s.chance(22) {
		rows = s.below(2)
	}
	s.fill(t, rows)
	if !first && rows > 1 && !s.hazard.Exact() && s.may(oneSpelling) {
		s.keepOneSpelling(t)
	}
	if (s.hazard == plan.Varchar || s.hazard == plan.Variant) && s.chance(65) {
		s.addOutlier(t)
	}
	if s.may(keyedTable) {
		s.addKey(t, parquet)
	}
	if parquet {
		return s.store(t)
	}
	t.View = s.g.opt.Dialect != nil && s.may(engineView) || s.may(anyView)
	if s.g.has(trait.Partitions) && s.may(partitioned) {
		t.Partitions = s.between(2, 3)
	}
	return t
}

func (s *schemer) columns(first bool) []plan.TableColumn {
	types := []plan.Type{s.types[0]}
	if first {
		types = append(types, s.types[max(1, len(s.types)-2-len(s.g.opt.Focus)):]...)
	}
	if s.hazard != "" && !slices.Contains(types, s.hazard) {
		types = append(types, s.hazard)
	}
	for n := oneOf(s.choices, 2, 2, 3, 3, 1, 4); len(types) < n || first && len(types) < 2; {
		types = append(types, oneOf(s.choices, pick(s.choices, s.types), pick(s.choices, s.types), s.types[0]))
	}
	cols := make([]plan.TableColumn, len(types))
	for i, t := range types {
		cols[i] = plan.TableColumn{Name: string(rune('a' + i)), Type: t}
	}
	return cols
}

// fill gives each column its own share of NULLs, from none to all, and
// sometimes one value only: statistics tell these apart.
func (s *schemer) fill(t *plan.Table, rows int) {
	t.Rows = make([]plan.Row, rows)
	for i := range t.Rows {
		t.Rows[i] = make(plan.Row, len(t.Columns))
	}
	for j := range t.Columns {
		col := &t.Columns[j]
		nulls, constant := oneOf(s.choices, 0, s.g.usual(extraNulls), 20, 25, 35), s.chance(6)
		if j > 0 && s.chance(4) {
			nulls = 100
		}
		if col.Type.Kind() == plan.KindStruct { // a NULL struct is not a struct of NULLs
			nulls = max(nulls, oneOf(s.choices, 0, 30, 30))
		}
		col.NotNull = nulls == 0 && s.chance(50)
		v := s.pool.value(s.choices, col.Type)
		for _, row := range t.Rows {
			if !s.chance(nulls) {
				row[j] = v
			}
			if !constant {
				v = s.pool.value(s.choices, col.Type)
			}
		}
	}
	if rows > 1 && s.chance(20) {
		t.Rows[rows-1] = slices.Clone(t.Rows[0])
	}
	if rows > 1 && !s.hazard.Exact() {
		s.addLookalikes(t)
	}
}

// addKey declares a key on the first columns, and drops the rows that break it.
func (s *schemer) addKey(t *plan.Table, parquet bool) {
	width := 1
	if len(t.Columns) > 1 && t.Columns[1].Type.Kind().Scalar() && t.Columns[1].Type.Exact() && s.chance(35) {
		width = 2
	}
	from := s.below(width) * s.below(2)
	key := plan.Key{Source: oneOf(s.choices, plan.AnalyzedKey, plan.HintedKey)}
	if !parquet && s.chance(80) {
		key.Source = oneOf(s.choices, plan.PrimaryKey, plan.UniqueKey)
	}
	for j := from; j < width; j++ {
		key.Columns = append(key.Columns, t.Columns[j].Name)
		t.Columns[j].NotNull = t.Columns[j].NotNull || key.Source == plan.PrimaryKey
	}
	if key.Source == plan.UniqueKey && len(t.Rows) > 2 && s.chance(65) {
		t.Columns[from].NotNull = false
		t.Rows[0][from], t.Rows[1][from] = plan.Null(), plan.Null() // UNIQUE lets NULL repeat
	}
	seen := map[string]bool{}
	t.Rows = slices.DeleteFunc(t.Rows, func(row plan.Row) bool {
		if slices.ContainsFunc(row[from:width], plan.Value.IsNull) {
			return key.Source != plan.UniqueKey
		}
		k := string(plan.AppendKey(nil, row[from:width]...))
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
	t.Keys = []plan.Key{key}
}

// A vectorized engine's units of execution and of storage, in rows.
const (
	vectorRows   = 2048
	rowGroupRows = 122_880
)

// middlingTable passes the sizes at which a tree gets a second level, a mask a second word, or a sort another method.
func (s *schemer) middlingTable() *plan.Table {
	t := &plan.Table{Name: "big", Columns: s.columns(true)}
	s.fill(t, s.between(3, 6))
	t.Repeat = oneOf(s.choices, 32, 64, 128, 128)/len(t.Rows) + 1
	return t
}

func (s *schemer) largeTable() *plan.Table {
	t := &plan.Table{Name: "big", Columns: s.columns(false)}
	s.fill(t, s.between(3, 6))
	rows := vectorRows
	if s.g.has(trait.RowGroups) && s.may(pastRowGroup) {
		rows = rowGroupRows
	}
	t.Repeat = rows/(len(t.Rows)-s.below(2)) + 1
	if rows == rowGroupRows && s.may(disjointGroups) {
		// A column of one value has no ranges to tell apart.
		for try := 0; try < 3 && t.Rows[0][0].Identical(t.Rows[1][0]); try++ {
			s.fill(t, 3)
		}
		t.Rows, t.Repeat = t.Rows[:3], rows/oneOf(s.choices, 1, 1, 1, 2)
		slices.SortStableFunc(t.Rows, func(a, b plan.Row) int { return plan.Compare(a[0], b[0]) })
	}
	return t
}
