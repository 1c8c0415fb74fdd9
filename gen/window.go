package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (b *builder) window(in rel) rel {
	whole := b.chance(35)
	return b.over(in, b.windowCalls(in, oneOf(b.choices, 1, 1, 2, 2, 2, 3), whole), whole)
}

// windows computes many calls with many clauses, whose combinations would each be rare.
func (b *builder) windows(in rel) rel {
	b.ornate = true
	defer func() { b.ornate = false }()
	return b.over(in, b.windowCalls(in, b.between(3, 6), false), false)
}

func (b *builder) windowCalls(in rel, n int, whole bool) []plan.Agg {
	calls := make([]plan.Agg, n)
	for i := range calls {
		if !whole && b.chance(50) {
			calls[i] = b.windowFunction(in.own())
		} else {
			calls[i] = b.aggregateCall(in.own(), in.own(), true)
		}
	}
	return calls
}

// qualify keeps the first few rows of each partition.
func (b *builder) qualify(in rel) rel {
	if !b.on("window") {
		return in
	}
	call := b.named(plan.Agg{Func: plan.RowNumber})
	if b.chance(25) {
		call.Func = oneOf(b.choices, plan.Rank, plan.DenseRank)
	}
	calls := []plan.Agg{call}
	if b.may(besideRank) { // these need the rows that the filter drops
		calls = append(calls, b.windowCalls(in, 1, false)...)
	}
	r := b.over(in, calls, false)
	op := oneOf(b.choices, plan.OpLe, plan.OpEq, plan.OpLe, plan.OpLe, plan.OpLt, plan.OpEq, plan.OpGt)
	cond := plan.Call(op, plan.Ref(call.Col), bigint(oneOf(b.choices, 1, 1, 2, 2, 3)))
	if b.chance(20) {
		cond = plan.And(cond, b.predicate(r.scope, 1))
	}
	r = b.where(r, cond)
	if b.chance(40) {
		return projected(r, plan.Pass(slices.DeleteFunc(slices.Clone(r.cols), func(c plan.Column) bool { return c == call.Col })...))
	}
	return r
}

func bigint(n int) *plan.Expr { return plan.Lit(plan.Int(int64(n)), plan.BigInt) }

func (b *builder) windowFunction(s scope) plan.Agg {
	a := plan.Agg{Func: oneOf(b.choices, plan.RowNumber, plan.RowNumber, plan.Rank, plan.DenseRank, plan.Ntile,
		plan.Lag, plan.Lead, plan.FirstValue, plan.LastValue, plan.NthValue)}
	if b.on("double") && b.chance(12) {
		a.Func = oneOf(b.choices, plan.PercentRank, plan.CumeDist)
	}
	switch a.Func {
	case plan.Ntile:
		a.Args = []*plan.Expr{bigint(b.between(1, 3))}
	case plan.Lag, plan.Lead:
		arg := b.term(s, 1)
		a.Args = []*plan.Expr{arg, bigint(oneOf(b.choices, 1, 2, 0)), b.literal(arg.Type())}[:b.between(1, 3)]
	case plan.FirstValue, plan.LastValue:
		a.Args = []*plan.Expr{b.term(s, 1)}
	case plan.NthValue:
		a.Args = []*plan.Expr{b.term(s, 1), bigint(b.between(1, 3))}
	}
	stays := len(a.Args) > 1 && a.Args[1].Equal(bigint(0))
	if len(a.Args) > 0 && a.Func != plan.Ntile && !stays && b.g.offers("ignore_nulls") {
		a.IgnoreNulls = b.may(ignoringNulls)
	}
	return b.named(a)
}

// over gives the calls windows that are the same or nearly so. Windows that
// are whole partitions could be groups.
func (b *builder) over(in rel, calls []plan.Agg, whole bool) rel {
	s := in.own()
	var partition []*plan.Expr
	var order []plan.SortKey
	var hot []plan.Column
	for i := range calls {
		switch {
		case i == 0 && whole:
			partition = b.keys(s, oneOf(b.choices, 1, 1, 2, 2, 2, 0))
		case i == 0 || b.chance(15):
			partition = b.keys(s, oneOf(b.choices, 1, 0, 1, 0, 1, 2, 2))
		case b.chance(55):
			partition = b.varyKeys(s, partition)
		}
		if i == 0 || b.chance(30) {
			order = b.order(s, oneOf(b.choices, 1, 1, 1, 2))
		}
		a := &calls[i]
		a.Partition, a.Order = partition, order
		if whole || !a.Func.WindowOnly() && b.chance(35) || a.Func == plan.RowNumber && b.chance(8) {
			a.Order = nil
		}
		b.ownOrder(a, in)
		b.frame(a, in)
	}
	if b.aim.native || b.readLarge {
		calls = settled(in, calls)
	}
	for _, a := range calls {
		hot = append(hot, a.Col)
	}
	if b.chance(50) {
		hot = nil
	}
	for _, e := range partition {
		if e.Op() == plan.OpColumn {
			hot = append(hot, e.Column())
		}
	}
	return newRel(&plan.Window{Input: in.node, Aggs: calls}, in.rows, hot...)
}

// settled drops those of the later calls that would give a window several answers, and so cost the whole query.
func settled(in rel, calls []plan.Agg) []plan.Agg {
	kept := calls[:1:1]
	for _, a := range calls[1:] {
		if more := append(slices.Clip(kept), a); plan.Deterministic(&plan.Window{Input: in.node, Aggs: more}) {
			kept = more
		}
	}
	return kept
}

// frame may give a call a frame, and breaks ties if their order would show.
func (b *builder) frame(a *plan.Agg, in rel) {
	row := a.Func.Info()
	positional := row.Positional() && len(a.OwnOrder) == 0
	if row.Framed() && len(a.Order) > 0 && b.may(framedCall) {
		a.Frame = b.newFrame(a.Order)
		b.frameInDays(a, in)
		b.computedOffset(a.Frame, in)
		positional = positional || a.Frame.Unit == plan.Rows
	}
	if positional && (in.rows > 8 || !b.mayOpen(80)) {
		a.Order = b.total(a.Order, in.cols)
		if f := a.Frame; f != nil && f.Unit == plan.Range {
			f.Unit = plan.Rows
		}
	}
}

func (b *builder) newFrame(order []plan.SortKey) *plan.Frame {
	f := &plan.Frame{
		Unit:  oneOf(b.choices, plan.Rows, plan.Rows, plan.Range, plan.Range, plan.Groups),
		Start: oneOf[int64](b.choices, -plan.Unbounded, -plan.Unbounded, -1, 0, -2, 1),
		End:   oneOf[int64](b.choices, 0, plan.Unbounded, plan.Unbounded, 1, -1, 2),
	}
	if f.Start > f.End {
		f.Start, f.End = f.End, f.Start
	}
	if f.Unit == plan.Range && (len(order) > 1 || order[0].Expr.Type().Kind() != plan.KindInt || b.db.pool.extreme) {
		f.Start, f.End = oneOf[int64](b.choices, -plan.Unbounded, 0), oneOf[int64](b.choices, 0, plan.Unbounded)
	}
	if b.g.says("frame_exclusion") && b.may(excluding) {
		f.Exclude = oneOf(b.choices, "CURRENT ROW", "GROUP", "TIES")
	}
	return f
}

// frameInDays may order a window by a date or a timestamp, and make its frame's offsets intervals.
func (b *builder) frameInDays(a *plan.Agg, in rel) {
	if !a.Frame.HasOffset() || !b.g.offers("interval_frame_offset") || b.db.pool.extreme {
		return
	}
	c, ok := pickIf(b.choices, in.cols, func(c plan.Column) bool { return c.Type.Kind().Temporal() })
	if ok && b.may(intervalFrame) {
		a.Order, a.Frame.Unit = []plan.SortKey{b.sortKey(plan.Ref(c))}, plan.Range
	}
}

// varyKeys reorders a list of keys, or adds, drops or repeats one.
func (b *builder) varyKeys(s scope, keys []*plan.Expr) []*plan.Expr {
	keys = sample(b.choices, keys, len(keys))
	switch n := b.below(4); {
	case n == 0 || len(keys) == 0:
		return append(keys, b.keys(s, 1)...)
	case n == 1:
		return keys[1:]
	case n == 2:
		keys[0] = keys[len(keys)-1]
	}
	return keys
}

// keys returns about n expressions to partition or sort by. One may repeat another.
func (b *builder) keys(s scope, n int) []*plan.Expr {
	var keys []*plan.Expr
	for range b.moreKeys(n) {
		if e := b.key(s); !e.Free().Empty() && (!slices.ContainsFunc(keys, e.Equal) || b.chance(50)) {
			keys = append(keys, e)
		}
	}
	return keys
}

// offers reports whether the target is an engine that has a form of call. planfuzz's own rules never look at those.
func (g *Generator) offers(form plan.Feature) bool { return g.opt.Dialect != nil && g.says(form) }
