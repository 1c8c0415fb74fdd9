package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (b *builder) aggregate(in rel) rel {
	keys := oneOf(b.choices, 1, 0, 1, 1, 0, 0, 1, 2, 2, 3)
	if b.levels["grouping_sets"] == favoured {
		keys = max(keys, 1)
	}
	return b.group(in, b.moreKeys(keys))
}

// groupKeys returns up to n different keys.
func (b *builder) groupKeys(s scope, n int) (keys []plan.Item) {
	for i := range n {
		e := b.key(s)
		if i == 0 && b.chance(40) {
			e = b.key(s.sharp())
		}
		repeated := slices.ContainsFunc(keys, func(k plan.Item) bool { return k.Expr.Equal(e) })
		if !e.Free().Empty() && !repeated {
			keys = append(keys, b.item(e))
		}
	}
	return keys
}

func (b *builder) group(in rel, keys int) rel { return b.groupOf(in, keys, in.scope, in.scope) }

// groupOf takes the keys from one part of the input, and the calls' arguments from another.
func (b *builder) groupOf(in rel, keys int, by, of scope) rel {
	s := of.own()
	n := &plan.Aggregate{Input: in.node, Keys: b.groupKeys(by.own(), keys)}
	if len(n.Keys) > 0 && len(n.Keys) <= 3 && b.may(groupedBySets) && in.rows*8 <= maxRows {
		n.Sets = b.groupingSets(len(n.Keys))
	}
	if b.chance(35) { // calls on one value can share work, or be derived from each other
		s.terms = []*plan.Expr{b.term(s, 1)}
	}
	for calls := oneOf(b.choices, 1, 1, 1, 2, 2, 0, 3); calls > 0 || len(n.Keys)+len(n.Aggs) == 0; calls-- {
		n.Aggs = append(n.Aggs, b.aggregateCall(s, in.own(), false))
	}
	r := newRel(n, max(1, in.rows)*max(1, len(n.Sets)))
	if len(n.Keys) == 0 {
		r.rows = 1
	}
	if r.hot = r.cols[:len(n.Keys)]; len(n.Aggs) > 0 && b.chance(30) {
		r.hot = r.cols[len(n.Keys):]
	}
	return r
}

// key returns an expression to group, partition or sort by.
func (b *builder) key(s scope) *plan.Expr {
	s.keys = b.chance(80)
	if hazard := b.db.hazard; !hazard.Exact() && b.chance(60) {
		if e, ok := b.find(s, hazard); ok {
			return e
		}
	}
	return b.term(s, 1)
}

func (b *builder) groupingSets(keys int) [][]int {
	all := []int{0, 1, 2}[:keys:keys]
	sets := [][]int{all}
	switch b.below(3) {
	case 0: // ROLLUP
		for n := keys - 1; n >= 0; n-- {
			sets = append(sets, all[:n:n])
		}
	case 1: // CUBE
		for mask := 1<<keys - 2; mask >= 0; mask-- {
			sets = append(sets, subset(all, mask))
		}
	default:
		if keys > 1 && b.chance(50) {
			return [][]int{all[:1:1], all[1:]}
		}
		sets = append(sets, subset(all, b.below(1<<keys)))
	}
	return sets
}

func subset(of []int, mask int) []int {
	set := []int{}
	for i, k := range of {
		if mask>>(len(of)-1-i)&1 == 1 {
			set = append(set, k)
		}
	}
	return set
}

// aggregateCall takes its argument from args, and its FILTER and ORDER BY from all.
func (b *builder) aggregateCall(args, all scope, window bool) plan.Agg {
	if a, ok := b.nativeCall(args, all, window); ok {
		return a
	}
	a := plan.Agg{Func: plan.Count}
	switch n := b.below(100); {
	case n < 18:
	case n < 22:
		c, _ := b.column(all, anyColumn)
		a.Args = []*plan.Expr{plan.Ref(c)}
	default:
		arg := b.term(args, 1)
		if b.chance(10) {
			arg = b.wrap(args, arg, 1)
		} else if arg.Type().Kind() == plan.KindInt && b.on("fallible") && b.may(offsetArgument) {
			arg = plan.Call(oneOf(b.choices, plan.OpAdd, plan.OpAdd, plan.OpSub, plan.OpMul), arg, b.literal(arg.Type()))
		}
		a.Func, a.Args = b.aggregateFor(arg.Type()), []*plan.Expr{arg}
		a.Distinct = b.mayDistinguish(window)
	}
	if b.mayAdorn(filteredCall) {
		a.Filter = b.predicate(all, 0)
	}
	switch {
	case window && a.Func == plan.StringAgg:
		a.Func = plan.Max
	case a.Func == plan.StringAgg:
		// Tied rows then hold the same text, so their order cannot show.
		a.Order = []plan.SortKey{b.sortKey(a.Args[0])}
		if !a.Distinct && b.chance(50) {
			a.Order = append(b.order(all, 1), a.Order...)
		}
		a.Args = append(a.Args, plan.Lit(plan.Text(oneOf(b.choices, ",", "")), plan.Varchar))
	case !window && !a.Distinct && len(a.Args) > 0 && b.may(orderedCall):
		a.Order = b.order(all, 1)
	}
	return b.named(a)
}

// mayAdorn reports whether to give a call a clause.
func (b *builder) mayAdorn(w weight) bool {
	return b.may(w) || b.ornate && b.on(w.feature) && b.chance(b.g.usual(w))
}

// mayDistinguish reports whether to give a call DISTINCT, which windows seldom have.
func (b *builder) mayDistinguish(window bool) bool {
	if b.ornate {
		return b.g.levels.on(distinctCall.feature) && b.may(ornateCall)
	}
	return b.may(distinctCall) && (!window || b.chance(30))
}

func (b *builder) aggregateFor(t plan.Type) plan.AggFunc {
	switch {
	case t == plan.Boolean && b.chance(70):
		return oneOf(b.choices, plan.BoolAnd, plan.BoolOr)
	case isRanked(t) && !b.g.says("min_or_max_of_an_engine_type"):
		return plan.Count
	case t == plan.Varchar && b.may(joinedText):
		return plan.StringAgg
	case t.Numeric() && (t != plan.Double || !b.inexact && b.evaluable()) && b.chance(45):
		if b.on("double") && !b.db.pool.extreme && b.evaluable() && b.chance(22) {
			return plan.Avg
		}
		return plan.Sum
	}
	return oneOf(b.choices, plan.Min, plan.Max, plan.Count, plan.Min, plan.Max)
}

// evaluable reports whether the evaluator will judge the query. Without it, the
// oracle cannot know that a sum of DOUBLEs is exact.
func (b *builder) evaluable() bool { return !b.aim.native && !b.readLarge }

// named gives a call its column.
func (b *builder) named(a plan.Agg) plan.Agg {
	t, _ := a.Func.Type(a.Args...) // the validator reports a call without a type
	a.Col = b.newColumn(t)
	row := a.Func.Info()
	if row.Quotient {
		b.inexact = true
	} else if row.NeverNull {
		b.counters = b.counters.With(a.Col.ID)
	}
	return a
}
