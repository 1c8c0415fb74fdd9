package gen

import "github.com/planfuzz/planfuzz/plan"

func setOpOf(kind plan.SetKind) operator {
	return func(b *builder, size int) rel {
		left, right := b.pair(size, 40)
		return b.setOp(kind, left, right)
	}
}

func (b *builder) setOp(kind plan.SetKind, left, right rel) rel {
	all := b.chance(60)
	switch kind {
	case plan.Intersect:
		all = b.may(intersectAll)
	case plan.Except:
		all = b.may(exceptAll)
	}
	left = b.narrow(left, oneOf(b.choices, 1, 1, 2, 3, 4))
	if b.chance(15) { // a constant that tells the branches apart, or a computed column
		left = b.selectList(left, isComparable)
	}
	if left.rows+right.rows > maxRows {
		return left
	}
	build := func() rel {
		n := &plan.SetOp{Kind: kind, All: all, Left: left.node, Right: b.fit(right, left.cols).node, Cols: b.ids.Columns(left.cols)}
		return newRel(n, left.rows+right.rows, b.hazards(n.Cols)...)
	}
	if kind != plan.Union {
		return b.lively(build)
	}
	r := build()
	if b.chance(15) && r.rows <= maxRows/2 { // a third branch
		left, right, all = r, b.source(), all != b.chance(25)
		return build()
	}
	return r
}
