package gen

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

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
	closeUps    *mix
	hazard      plan.Type
	types       []plan.Type
	// theme, if set, is the type whose columns queries prefer: the hazard's, or any other.
	theme     plan.Type
	landmarks []landmark
}

func (db *database) with(query plan.Node) *plan.Case {
	return &plan.Case{Tables: db.tables, Settings: db.settings, Query: query}
}

// long reports whether the large table has too many rows to return, or to build often.
func (db *database) long() bool {
	return db.large != nil && len(db.large.Rows)*db.large.Repeat > vectorRows/4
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
	wide   bool
}

func (s *schemer) may(w weight) bool { return s.mayWith(w.feature, s.g.usual(w)) }

func (s *schemer) mayWith(f plan.Feature, usual int) bool {
	return s.chance(s.share(f, usual)) || s.levels[f] == favoured
}

func (g *Generator) newDatabase(seed, index uint64) *database {
	c := seeded(seed, index, databaseStream)
	s := &schemer{choices: c, levels: g.levels, g: g, pool: newPool(c, g.keepsZeroSign())}
	s.pool.extreme = s.pool.extreme && s.levels["native"] != favoured
	s.pool.own = g.engineType
	s.hazard = s.chooseHazard()
	s.chooseTypes()
	extras := *s
	extras.choices = seeded(seed, index, extrasStream)
	s.wide = extras.may(wideDatabase)
	rare := extras.addEngineTypes()
	s.types = extras.types
	if s.wide {
		extras.widenPool()
	}
	if s.hazard == "" && s.on("double") && extras.may(inexactDoubles) {
		s.pool.addInexact(extras.choices)
		s.types, rare = append(s.types, plan.Double), cmp.Or(rare, plan.Double)
	}
	db := &database{seed: seed, index: index, pool: s.pool, hazard: s.hazard, types: s.types, settings: s.settings()}
	db.mix = g.newMix(seeded(seed, index, mixStream), nil, s.wide)
	parquet := (s.may(parquetDatabase) || s.hazard == plan.Variant && s.may(parquetVariants)) && s.storable()
	for i, name := range []string{"t", "u", "v"}[:oneOf(c, 2, 1, 2, 2, 3, 3)] {
		stored := parquet && (i == 0 || s.may(laterParquetTable))
		db.tables = append(db.tables, s.expressible(name, func() *plan.Table { return s.table(name, i == 0, stored) }))
	}
	if db.theme = s.hazard; s.hazard == "" && s.may(themed) {
		cols := db.tables[0].Columns
		db.theme = pick(c, cols[min(1, len(cols)-1):]).Type
	}
	db.theme = cmp.Or(rare, db.theme)
	// Only an engine has vectors and row groups to fill.
	if s.may(largeDatabase) && (g.opt.Dialect != nil || s.may(largeWithoutEngine)) {
		db.large = s.expressible("big", s.largeTable)
	} else if extras.may(middlingDatabase) && s.on("large") {
		db.large = s.expressible("big", s.middlingTable)
	}
	if db.large != nil {
		db.tables = append(db.tables, db.large)
	}
	for _, t := range db.tables {
		extras.age(t)
	}
	db.survey()
	db.closeUps = g.closeUpMix(extras.choices, db)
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
		if k.Always != "" {
			continue
		}
		percent := share
		// A setting that is named after a feature in focus is part of that focus.
		if slices.ContainsFunc(s.g.opt.Focus, func(f plan.Feature) bool { return strings.Contains(k.Name, string(f)) }) {
			percent = 60
		}
		if len(k.Values) > 0 && s.chance(percent) {
			if settings == nil {
				settings = map[string]string{}
			}
			settings[k.Name] = pick(s.choices, k.Values)
		}
	}
	return settings
}

// hasten adds the settings that make the case's features cheap.
func (g *Generator) hasten(c *plan.Case) *plan.Case {
	features := sync.OnceValue(func() []plan.Feature { return plan.Features(c) })
	for _, k := range g.opt.Knobs {
		if k.Always != "" && len(k.Values) > 0 && slices.Contains(features(), plan.Feature(k.Always)) {
			settings := map[string]string{k.Name: k.Values[0]}
			maps.Copy(settings, c.Settings)
			c.Settings = settings
		}
	}
	return c
}

func (s *schemer) chooseTypes() {
	s.types = []plan.Type{oneOf(s.choices, plan.Integer, plan.Integer, plan.Integer, plan.BigInt, plan.BigInt, plan.SmallInt)}
	add := func(w weight, t plan.Type) {
		usual := s.g.usual(w)
		if s.hazard != "" {
			usual /= 3
		}
		if s.mayWith(w.feature, usual) {
			s.types = append(s.types, t)
		}
	}
	add(secondInteger, oneOf(s.choices, plan.BigInt, plan.SmallInt, plan.Integer))
	add(booleanColumn, plan.Boolean)
	add(textColumn, plan.Varchar)
	// A focus on random() favours DOUBLE, and has no use for such columns.
	if s.levels["volatile"] != favoured || s.chance(25) {
		add(doubleColumn, plan.Double)
	}
	add(decimalColumn, oneOf(s.choices, plan.DecimalOf(9, 2), plan.DecimalOf(4, 1), plan.DecimalOf(12, 3)))
	add(dateColumn, plan.Date)
	add(timestampColumn, plan.Timestamp)
	scalars := s.types
	add(collatedColumn, plan.NoCase)
	add(structColumn, s.structType(scalars, true))
	add(listColumn, plan.ListOf(pick(s.choices, scalars)))
	add(variantColumn, plan.Variant)
}

func (s *schemer) structType(scalars []plan.Type, deep bool) plan.Type {
	fields := []plan.Field{{Name: "x", Type: scalars[0]}, {Name: "y", Type: pick(s.choices, scalars)}}
	if deep && s.chance(60) {
		fields = append(fields, plan.Field{Name: "z", Type: s.structType(scalars, false)})
	}
	return plan.StructOf(fields...)
}
