// Package gen writes random cases: small databases, and well-typed queries on
// them that end and mostly have rows.
package gen

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// Options says which cases to write. The zero value gives all of the plan
// language but native calls.
type Options struct {
	// Focus lists features that most cases should have, all at once.
	Focus []plan.Feature
	// Without lists features that no case may have.
	Without []plan.Feature
	// Dialect, if set, limits cases to those that it can express.
	Dialect *sqltext.Dialect
	// Restores is the engine's [engine.Info.Restores]. Without it, each case is one SELECT on committed rows.
	Restores bool
	// Knobs are the settings for databases to vary.
	Knobs []engine.Knob
	// Functions are the engine's own. They are called only if Dialect is set.
	// Those that [plan.NativeAgg] has named are aggregates and window functions.
	Functions []engine.Function
	// Types are the engine's own. Each must have values.
	Types []EngineType
	// PerDatabase is how many cases in a row share tables and settings; 0 means 32.
	PerDatabase int
}

const defaultPerDatabase = 32

// Generator writes cases. It keeps the last database, so give each goroutine its own.
type Generator struct {
	opt     Options
	levels  levels
	natives natives
	db      *database
	slow    bool // the trait, which every weight asks for
}

// New returns a generator. It fails on a feature that is unknown, or that the
// options both focus on and rule out.
func New(opt Options) (*Generator, error) {
	if opt.PerDatabase < 0 {
		return nil, fmt.Errorf("the number of cases per database is negative: %d", opt.PerDatabase)
	}
	if opt.PerDatabase == 0 {
		opt.PerDatabase = defaultPerDatabase
	}
	for _, t := range opt.Types {
		foreign := func(v plan.Value) bool { return v.Kind() != plan.KindRanked }
		if !isRanked(t.Type) || len(t.Values) == 0 || slices.ContainsFunc(t.Values, foreign) {
			return nil, fmt.Errorf("%s is no engine's type with ranked values: see plan.EngineType and plan.Ranked", t.Type)
		}
	}
	l, err := resolve(opt)
	if err != nil {
		return nil, err
	}
	g := &Generator{opt: opt, levels: l, natives: indexNatives(opt.Functions)}
	g.slow = g.has(trait.Slow)
	return g, nil
}

// PerDatabase returns n such that cases 0 to n-1 share a database, as do the next n.
func (g *Generator) PerDatabase() int { return g.opt.PerDatabase }

// Case returns case number index of a seed. It depends on those and on the options alone.
func (g *Generator) Case(seed, index uint64) *plan.Case { return g.Steered(seed, index, nil) }

// Steered returns a case on the same database as [Generator.Case], whose query
// leans to the given features as far as the options and the tables allow.
func (g *Generator) Steered(seed, index uint64, favour []plan.Feature) *plan.Case {
	db := g.database(seed, index/uint64(g.opt.PerDatabase))
	m := db.mix
	if len(favour) > 0 {
		m = g.newMix(seeded(db.seed, db.index, mixStream), favour, m.wide)
	}
	return g.search(seeded(seed, index, queryStream), db, m, g.chooseForm(seeded(seed, index, formStream), db, m))
}

// FromBytes returns the case that any bytes stand for, for "go test -fuzz".
// The first four choose the database, and each later one makes one choice in the query.
func (g *Generator) FromBytes(data []byte) *plan.Case {
	var head [4]byte
	n := copy(head[:], data)
	db := g.database(uint64(binary.LittleEndian.Uint32(head[:])), 0)
	return g.search(&choices{data: data[n:], fromBytes: true}, db, db.mix, "")
}

func (g *Generator) database(seed, index uint64) *database {
	if g.db == nil || g.db.seed != seed || g.db.index != index {
		g.db = g.newDatabase(seed, index)
	}
	return g.db
}

// allows is the last filter, for what the grammar does not rule out by itself.
func (g *Generator) allows(c *plan.Case) bool {
	if len(g.opt.Without) > 0 && common(plan.Features(c), g.opt.Without) > 0 {
		return false
	}
	if _, err := c.Change(); err != nil {
		return false
	}
	return g.opt.Dialect == nil || g.opt.Dialect.Check(c) == nil
}

// common counts the wanted features that are present.
func common(present, wanted []plan.Feature) (n int) {
	for _, f := range wanted {
		if slices.Contains(present, f) {
			n++
		}
	}
	return n
}
