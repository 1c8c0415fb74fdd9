package gen

import "github.com/planfuzz/planfuzz/plan"

// idioms are stacks of operators that are common in real queries, so that
// engines have passes for them, and that the plain grammar seldom builds.
func idioms() []production[operator] {
	return []production[operator]{
		{3, "limit", (*builder).topRows},
		{2, "aggregate", (*builder).joinTotals},
		{2, "aggregate", (*builder).regrouped},
		{1, "union", (*builder).sharedJoins},
		{2, "outer_join", (*builder).unmatched},
		{2, "outer_join", (*builder).unreadJoin},
		{1, "lateral", (*builder).flattened},
		{1, "subquery_in_join", (*builder).subqueryJoin},
		{1, "window", (*builder).numbered},
		{1, "window", func(b *builder, size int) rel { return b.window(b.relation(size / 2)) }},
		{2, "qualify", func(b *builder, size int) rel { return b.qualify(b.relation(size / 2)) }},
	}
}

// topRows computes values from the few rows that a limit keeps, which an
// engine may fetch late or compute early.
func (b *builder) topRows(size int) rel {
	var in rel
	switch {
	case b.may(topOfOuterJoin):
		in = joinOf(b.outerKind(fullBelowTop))(b, size/3)
	case b.may(topOfUnion):
		return b.limit(setOpOf(plan.Union)(b, size/3))
	default:
		in = b.relation(size / 2)
	}
	in = b.limit(in)
	items := b.passSome(in.scope, b.below(3), anyColumn)
	for range b.between(1, 3) {
		items = append(items, b.item(b.term(in.own(), 1)))
	}
	return projected(in, items)
}

func (b *builder) outerKind(full weight) plan.JoinKind {
	if b.may(full) {
		return plan.FullJoin
	}
	return oneOf(b.choices, plan.LeftJoin, plan.LeftJoin, plan.RightJoin)
}

func (b *builder) mostlyInner(outer weight) plan.JoinKind {
	if b.may(outer) {
		return b.outerKind(fullAmongOuter)
	}
	return plan.InnerJoin
}

// joinTotals groups a join by its keys or by one side, and aggregates one
// side: some of that work can be done before the join.
func (b *builder) joinTotals(size int) rel {
	left, right := b.pair(size/2, 10)
	r := b.join(b.mostlyInner(outerBelowTotals), left, right, false)
	if _, ok := r.node.(*plan.Join); !ok || len(r.cols) != len(left.cols)+len(right.cols) {
		return b.aggregate(r)
	}
	keys := oneOf(b.choices, r.sharp(), r.sharp(), left.scope, right.scope)
	return b.groupOf(r, oneOf(b.choices, 1, 2, 2, 3), keys, oneOf(b.choices, left, right).scope)
}

// regrouped picks rows by the totals of their groups, and then computes the
// same totals again, or nearly the same.
func (b *builder) regrouped(size int) rel {
	facts := b.scan()
	facts.hot = facts.cols[:1] // every table has this type
	totals := b.group(facts, 1)
	first := totals.node.(*plan.Aggregate)
	if !b.mayRepeat() || len(first.Keys) == 0 {
		return totals
	}
	chosen, other := b.twin(totals), b.keyed(size/2)
	if b.chance(80) {
		chosen = b.lively(func() rel { return b.test(chosen, scope{cols: chosen.cols[len(chosen.cols)-1:]}) })
	}
	key := first.Keys[0].Expr
	link, rows := b.typed(other.own(), key.Type()), facts.rows*other.rows+facts.rows+other.rows
	if rows*max(1, chosen.rows) > 4*maxRows {
		return totals
	}
	on := plan.Call(plan.OpEq, link, key)
	var n plan.Node = &plan.Join{Kind: b.mostlyInner(outerInIdiom), Left: other.node, Right: facts.node, On: on}
	in, groupKey := oneOf(b.choices, link, link, key), chosen.cols[0]
	if b.may(semiJoinIdiom) {
		kind := oneOf(b.choices, plan.SemiJoin, plan.SemiJoin, plan.SemiJoin, plan.AntiJoin)
		n = &plan.Join{Kind: kind, Left: n, Right: chosen.node, On: plan.Call(oneOf(b.choices, plan.OpEq, plan.OpEq, plan.OpIsNotDistinct), in, plan.Ref(groupKey))}
	} else {
		b.subqueryCount++
		n = plan.Where(n, plan.Any(plan.OpEq, projected(chosen, plan.Pass(groupKey)).node, in))
	}
	again := &plan.Aggregate{Input: n, Aggs: first.Aggs}
	if again.Keys = b.groupKeys(other.own(), b.between(1, 2)); len(again.Keys) == 0 {
		again.Keys = first.Keys
	}
	return newRel(again, min(rows, maxRows))
}

// sharedJoins reads the same joins twice, mostly of one table with itself, and
// takes other columns each time.
func (b *builder) sharedJoins(int) rel {
	r := b.scan()
	first, plain := r.node.(*plan.Scan)
	for range b.between(1, 2) {
		if plain && !b.readLarge && b.chance(70) {
			r = b.join(b.mostlyInner(outerInIdiom), r, b.scanOf(first.Table), false)
		} else {
			r = b.join(b.mostlyInner(outerInIdiom), r, b.scan(), false)
		}
	}
	if !b.mayRepeat() {
		return r
	}
	return b.setOp(plan.Union, r, b.twin(r))
}

// unmatched tests the padded side of an outer join, often for NULL, which may make it
// an anti join or an inner join.
func (b *builder) unmatched(size int) rel {
	left, right := b.pair(size/2, 10)
	r := b.join(b.outerKind(fullUnmatched), left, right, false)
	j, ok := r.node.(*plan.Join)
	if !ok || len(r.cols) != len(left.cols)+len(right.cols) {
		return r
	}
	if j.Kind == plan.RightJoin {
		left, right = right, left
	}
	right.hot = b.columnsOf(right.scope, j.On)
	cond := plan.Call(oneOf(b.choices, plan.OpIsNull, plan.OpIsNull, plan.OpIsNull, plan.OpIsNotNull), b.term(right.sharp().own(), 1))
	if b.chance(50) {
		cond = b.logicTower(right.scope, 1)
	}
	if b.chance(25) {
		cond = oneOf(b.choices, plan.And, plan.And, plan.Or)(cond, b.predicate(r.scope, 1))
	}
	if r = b.where(r, cond); b.chance(65) {
		return projected(r, plan.Pass(left.cols...))
	}
	return r
}

// unreadJoin reads only the preserved side of an outer join. The join can go if
// no row has two partners, or if a DISTINCT above it hides that.
func (b *builder) unreadJoin(size int) rel {
	left, right := b.pair(size/2, 10)
	distinct := b.may(distinctAboveUnread)
	if !distinct {
		if b.may(distinctUnreadSide) {
			right = b.distinct(b.narrow(right, 1))
			right.hot = right.cols
		} else if b.on("aggregate") {
			right = b.group(right, 1)
		}
		if b.chance(35) {
			right = b.disturbed(right)
		}
	}
	b.onKeys = b.chance(85)
	defer func() { b.onKeys = false }()
	r := b.join(plan.LeftJoin, left, right, false)
	if len(r.cols) != len(left.cols)+len(right.cols) {
		return r
	}
	if r = projected(r, plan.Pass(left.cols...)); distinct {
		return b.distinct(r)
	}
	return r
}

// flattened pairs each row with the elements of a list of its own.
func (b *builder) flattened(size int) rel {
	in := b.relation(size / 2)
	if !b.mayNest() || b.readLarge || !b.on("unnest") || !b.on("cross_join") {
		return in
	}
	elements := b.nested(in.scope, correlatedUnnest, func() rel { return b.elements(in.scope) })
	return b.join(plan.CrossJoin, in, elements, true)
}

// subqueryJoin has a subquery about one side in the condition of any kind of join.
func (b *builder) subqueryJoin(size int) rel {
	left, right := b.pair(size/2, 0)
	rows := left.rows*right.rows + left.rows + right.rows
	if rows > maxRows {
		return left
	}
	return b.lively(func() rel {
		side := oneOf(b.choices, left, right).scope
		side.local = true
		on := b.subqueryPredicate(side, 1)
		if b.chance(45) {
			on = oneOf(b.choices, plan.And, plan.And, plan.Or)(b.link(left.scope, right.scope), on)
		}
		kind := plan.InnerJoin
		if b.may(outerSubqueryJoin) {
			kind = b.outerKind(fullSubqueryJoin)
		}
		return newRel(&plan.Join{Kind: kind, Left: left.node, Right: right.node, On: on}, rows)
	})
}

// numbered numbers rows in no order, which an engine may take from their place in storage.
func (b *builder) numbered(size int) rel {
	in := b.relation(size / 3)
	if in.rows > 4 { // too many orders to list
		return b.window(in)
	}
	call := b.named(plan.Agg{Func: plan.RowNumber})
	b.frame(&call, in)
	return newRel(&plan.Window{Input: in.node, Aggs: []plan.Agg{call}}, in.rows, call.Col)
}
