package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// database is what consecutive cases share.
type database struct {
	seed, index uint64
	tables      []*plan.Table
	large       *plan.Table // one of tables, or nil
	settings    map[string]string
	pool        *pool
	mix         *mix
	hazard      plan.Type
}

func (db *database) with(query plan.Node) *plan.Case {
	return &plan.Case{Tables: db.tables, Settings: db.settings, Query: query}
}

// keyType is the integer type that every table has.
func (db *database) keyType() plan.Type { return db.tables[0].Columns[0].Type }

// schemer builds one database.
type schemer struct {
	*choices
	levels
	g      *Generator
	pool   *pool
	hazard plan.Type
	types  []plan.Type // the first is an integer type, which every table has
}

func (s *schemer) may(f plan.Feature, usual int) bool {
	return s.chance(s.share(f, usual)) || s.levels[f] == favoured
}

func (g *Generator) newDatabase(seed, index uint64) *database {
	c := seeded(seed, index, databaseStream)
	s := &schemer{choices: c, levels: g.levels, g: g, pool: newPool(c, g.speaks("duckdb"))}
	s.pool.extreme = s.pool.extreme && s.levels["native"] != favoured
	s.hazard = s.chooseHazard()
	s.chooseTypes()
	db := &database{seed: seed, index: index, pool: s.pool, hazard: s.hazard, settings: s.settings()}
	db.mix = newMix(seeded(seed, index, mixStream), g.levels, nil)
	parquet := s.may("parquet", 22) || s.hazard == plan.Variant && s.may("parquet", 35)
	for i, name := range []string{"t", "u", "v"}[:oneOf(c, 2, 1, 2, 2, 3, 3)] {
		stored := parquet && (i == 0 || s.may("parquet", 50))
		db.tables = append(db.tables, s.expressible(name, func() *plan.Table { return s.table(name, i == 0, stored) }))
	}
	// Only an engine has vectors and row groups to fill.
	if s.may("large", 3) && (g.opt.Dialect != nil || s.may("large", 5)) {
		db.large = s.expressible("big", s.largeTable)
		db.tables = append(db.tables, db.large)
	}
	return db
}

// expressible builds a table until the options allow it.
func (s *schemer) expressible(name string, build func() *plan.Table) *plan.Table {
	for range 30 {
		t := build()
		if t != nil && s.g.allows(&plan.Case{Tables: []*plan.Table{t}, Query: firstColumn(t)}) {
			return t
		}
	}
	return plainTable(name)
}

func firstColumn(t *plan.Table) plan.Node {
	scan := new(plan.IDs).Scan(t)
	return &plan.Project{Input: scan, Items: plan.Pass(scan.Cols[0])}
}

// plainTable has no feature, so all options allow it.
func plainTable(name string) *plan.Table {
	return &plan.Table{
		Name:    name,
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows:    []plan.Row{{plan.Int(1)}, {plan.Int(2)}, {plan.Null()}},
	}
}

func (s *schemer) settings() map[string]string {
	knobs, share := s.g.opt.Knobs, 85
	if len(knobs) > 2 {
		share = oneOf(s.choices, 0, 10, 25, 50)
	}
	var settings map[string]string
	for _, k := range knobs {
		if len(k.Values) > 0 && s.chance(share) {
			if settings == nil {
				settings = map[string]string{}
			}
			settings[k.Name] = pick(s.choices, k.Values)
		}
	}
	return settings
}

func (s *schemer) chooseTypes() {
	s.types = []plan.Type{oneOf(s.choices, plan.Integer, plan.Integer, plan.Integer, plan.BigInt, plan.BigInt, plan.SmallInt)}
	add := func(f plan.Feature, usual int, t plan.Type) {
		if s.hazard != "" {
			usual /= 3
		}
		if s.may(f, usual) {
			s.types = append(s.types, t)
		}
	}
	add("", 20, oneOf(s.choices, plan.BigInt, plan.SmallInt, plan.Integer))
	add("", 18, plan.Boolean)
	add("varchar", 30, plan.Varchar)
	// A focus on random() favours DOUBLE, and has no use for such columns.
	if s.levels["volatile"] != favoured || s.chance(25) {
		add("double", 25, plan.Double)
	}
	add("decimal", 14, oneOf(s.choices, plan.DecimalOf(9, 2), plan.DecimalOf(4, 1), plan.DecimalOf(12, 3)))
	add("date", 13, plan.Date)
	add("timestamp", 13, plan.Timestamp)
	scalars := s.types
	add("collation", 0, plan.NoCase)
	add("struct", 16, s.structType(scalars, true))
	add("list", 6, plan.ListOf(pick(s.choices, scalars)))
	add("variant", 0, plan.Variant)
}

func (s *schemer) structType(scalars []plan.Type, deep bool) plan.Type {
	fields := []plan.Field{{Name: "x", Type: scalars[0]}, {Name: "y", Type: pick(s.choices, scalars)}}
	if deep && s.chance(40) {
		fields = append(fields, plan.Field{Name: "z", Type: s.structType(scalars, false)})
	}
	return plan.StructOf(fields...)
}

// table builds a table. The first of a database has rows, and the rarest types.
func (s *schemer) table(name string, first, parquet bool) *plan.Table {
	t := &plan.Table{Name: name, Columns: s.columns(first)}
	rows := oneOf(s.choices, 3, 2, 3, 4, 4, 5, 5, 7)
	if !first && s.chance(22) {
		rows = s.below(2)
	}
	s.fill(t, rows)
	if (s.hazard == plan.Varchar || s.hazard == plan.Variant) && s.chance(65) {
		s.addOutlier(t)
	}
	if s.may("keys", 40) {
		s.addKey(t, parquet)
	}
	if parquet {
		return s.store(t)
	}
	t.View = s.g.opt.Dialect != nil && s.may("view", 6) || s.may("view", 1)
	if s.g.opt.Dialect != nil && !s.g.speaks("duckdb") && s.chance(30) {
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
		nulls, constant := oneOf(s.choices, 0, 0, 20, 25, 35), s.chance(6)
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
}

// addKey declares a key on the first columns, and drops the rows that break it.
func (s *schemer) addKey(t *plan.Table, parquet bool) {
	width := 1
	if len(t.Columns) > 1 && t.Columns[1].Type.Kind() < plan.KindStruct && t.Columns[1].Type.Exact() && s.chance(35) {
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
	if key.Source == plan.UniqueKey && !t.Columns[from].NotNull && len(t.Rows) > 2 && s.chance(60) {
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

// DuckDB's units of execution and of storage, in rows.
const (
	vectorRows   = 2048
	rowGroupRows = 122_880
)

func (s *schemer) largeTable() *plan.Table {
	t := &plan.Table{Name: "big", Columns: s.columns(false)}
	s.fill(t, s.between(3, 6))
	rows := vectorRows
	if s.g.opt.Dialect != nil && s.g.speaks("duckdb") && s.chance(12) {
		rows = rowGroupRows
	}
	t.Repeat = rows/(len(t.Rows)-s.below(2)) + 1
	return t
}
