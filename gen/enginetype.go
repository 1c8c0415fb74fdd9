package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// EngineType is a type that an engine has and the plan language lacks.
type EngineType struct {
	// Type comes from [plan.EngineType], and each of Values from [plan.Ranked].
	Type   plan.Type
	Values []plan.Value
	// Kin, if set, is a type of the plan language. The engine casts and compares
	// between any two types whose kin are numbers, or times, or the same.
	Kin plan.Type
	// Stored is set if a Parquet file gives back the same type and values.
	Stored bool
}

func isRanked(t plan.Type) bool { return t.Kind() == plan.KindRanked }

func (g *Generator) engineType(t plan.Type) EngineType {
	if i := slices.IndexFunc(g.opt.Types, func(e EngineType) bool { return e.Type == t }); i >= 0 {
		return g.opt.Types[i]
	}
	return EngineType{Type: t, Kin: t, Stored: true}
}

// related reports whether the engine converts between two types, of which at least one is its own.
func (g *Generator) related(a, b plan.Type) bool {
	x, y := g.engineType(a).Kin, g.engineType(b).Kin
	alike := x == y || x.Numeric() && y.Numeric() || x.Kind().Temporal() && y.Kind().Temporal()
	return a != b && (isRanked(a) || isRanked(b)) && x != "" && alike
}

// addEngineTypes gives the tables one of the engine's types, and sometimes a relative. It returns the first, or "".
func (s *schemer) addEngineTypes() plan.Type {
	if len(s.g.opt.Types) == 0 || !s.may(engineTyped) {
		return ""
	}
	t := pick(s.choices, s.g.opt.Types).Type
	// Most rules are about a type with operators of its own, or about a plan type, whose special values a namesake holds.
	ruled, ok := pickIf(s.choices, s.g.opt.Types, func(e EngineType) bool {
		return len(s.g.natives.scalars[e.Type]) > 0 || e.Type == plan.EngineType(string(e.Kin))
	})
	if ok && s.chance(30) {
		t = ruled.Type
	}
	other, ok := pickIf(s.choices, s.g.opt.Types, func(e EngineType) bool { return s.g.related(t, e.Type) })
	if ok && s.chance(50) {
		s.types = append(s.types, other.Type)
	}
	s.types = append(s.types, t)
	return t
}

func (s *schemer) storable() bool {
	return !slices.ContainsFunc(s.types, func(t plan.Type) bool { return !s.g.engineType(t).Stored })
}

// relative returns a type that t converts to, most often one of the database's.
func (b *builder) relative(t plan.Type) (plan.Type, bool) {
	types := slices.Concat(b.db.types, castTargets)
	if b.chance(30) {
		types = append(types, pick(b.choices, b.g.opt.Types).Type)
	}
	return pickIf(b.choices, types, func(other plan.Type) bool { return b.g.related(t, other) && b.onType(other) })
}

// engineCast is a cast whose result only the engine knows.
func (b *builder) engineCast(e *plan.Expr, t plan.Type) *plan.Expr {
	if b.g.says("try_cast") && b.chance(50) {
		return b.call("try_cast", t, e)
	}
	return b.call("cast", t, e)
}

// mayMix reports whether to convert to or from an engine's type.
func (b *builder) mayMix(percent int) bool {
	return b.aim.native && isRanked(b.db.theme) && b.on("fallible") && b.chance(percent)
}

var comparisonSigns = []string{"=", "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM"}

// mixedComparison compares values of two types, and leaves the cast to the engine. It may return nil.
func (b *builder) mixedComparison(s scope) *plan.Expr {
	x := b.leaf(s)
	t, ok := b.relative(x.Type())
	if !ok {
		return nil
	}
	y, found := b.find(s, t)
	if !found || b.chance(60) {
		y = b.bound(t)
	}
	return b.call("operator "+pick(b.choices, comparisonSigns), plan.Boolean, x, y)
}
