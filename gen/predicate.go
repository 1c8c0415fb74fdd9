package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// predicate builds a BOOLEAN expression with at most depth levels of connectives.
type predicate func(b *builder, s scope, depth int) *plan.Expr

var (
	comparisons  = []plan.Op{plan.OpEq, plan.OpNe, plan.OpLt, plan.OpLe, plan.OpGt, plan.OpGe}
	inequalities = comparisons[2:]
	truthTests   = []plan.Op{
		plan.OpIsNull, plan.OpIsNotNull, plan.OpIsTrue, plan.OpIsNotTrue, plan.OpIsFalse, plan.OpIsNotFalse,
	}
)

func predicates() []production[predicate] {
	return []production[predicate]{
		{36, "", (*builder).comparison},
		{11, "", (*builder).nullTest},
		{4, "", (*builder).distinctness},
		{7, "", (*builder).inList},
		{4, "", (*builder).inRange},
		{5, "like", (*builder).like},
		{4, "", (*builder).truthValue},
		{4, "cast", (*builder).castComparison},
		{1, "", (*builder).constant},
		{16, "", (*builder).compound},
		{10, "", (*builder).valueTests},
		{2, "", (*builder).chain},
		{3, "", (*builder).aspects},
		{6, "", (*builder).negation},
		{3, "", (*builder).logicTower},
		{3, "subquery", (*builder).subqueryPredicate},
	}
}

func (b *builder) predicate(s scope, depth int) *plan.Expr {
	if b.mayMix(25) {
		if e := b.mixedComparison(s); e != nil {
			return e
		}
	}
	if b.aim.native && b.chance(35) {
		if e := b.native(s, b.leaf(s)); e != nil {
			if e.Type() == plan.Boolean {
				return e
			}
			if s.terms = []*plan.Expr{e}; b.chance(40) {
				return b.comparison(s, 0)
			}
		}
	}
	return b.predicates.pick(b.choices)(b, s, depth)
}

func (b *builder) comparison(s scope, depth int) *plan.Expr {
	x := b.term(s, depth)
	y := b.comparand(s, x)
	op := oneOf(b.choices, plan.OpEq, plan.OpEq, plan.OpNe, plan.OpLt, plan.OpLe, plan.OpGt, plan.OpGe)
	if b.chance(12) {
		x, y = y, x
	}
	return plan.Call(op, x, y)
}

// comparand returns something to compare x with.
func (b *builder) comparand(s scope, x *plan.Expr) *plan.Expr {
	if !s.literals && (b.chance(35) || len(s.terms) > 1 && b.chance(40)) {
		if y := b.value(s, x.Type(), 1); !y.Equal(x) || b.chance(20) {
			return y
		}
	}
	return b.literalFor(x)
}

// literalFor returns a literal that is likely to lie among the values of x.
func (b *builder) literalFor(x *plan.Expr) *plan.Expr {
	if b.counters.Has(x.Column().ID) {
		return bigint(oneOf(b.choices, 1, 0, 2, 1, 3))
	}
	if x.Op() == plan.OpColumn && (b.aim.closeUp && b.chance(75) || b.may(heldLiteral)) {
		if e, ok := b.held(x.Column()); ok {
			return b.mayStep(e)
		}
	}
	if x.Op() == plan.OpCast && x.Type() == plan.Varchar && b.chance(90) { // the text of one of the data's values
		if text, err := plan.Convert(b.literal(x.Arg(0).Type()).Value(), plan.Varchar); err == nil {
			return plan.Lit(text, plan.Varchar)
		}
	}
	if len(x.Args()) > 0 && x.Deterministic() && !x.HasSubquery() && (b.aim.closeUp && b.chance(60) || b.may(valueOfCall)) {
		return b.valueOf(x)
	}
	return b.bound(x.Type())
}

// valueOf returns the value that a call has on a likely row. Few of the pool's own values are results of
// any call. What the evaluator cannot compute stays a call on constants, for the engine to fold.
func (b *builder) valueOf(x *plan.Expr) *plan.Expr {
	row := map[plan.ColumnID]*plan.Expr{}
	constant := x.Transform(func(e *plan.Expr) *plan.Expr {
		if e.Op() != plan.OpColumn {
			return e
		}
		if row[e.Column().ID] == nil {
			row[e.Column().ID] = b.likely(e.Column())
		}
		return row[e.Column().ID]
	})
	values := valuesOf(constant, &plan.Values{Rows: [][]*plan.Expr{{}}})
	switch {
	case len(values) == 1 && x.Type() != plan.Double: // a DOUBLE may be no small quarter
		return plan.Lit(values[0], x.Type())
	case b.calledNative && constant.Err() == nil:
		return constant
	}
	return b.bound(x.Type())
}

// valuesOf returns an expression's value on each row, or nil if it fails.
func valuesOf(e *plan.Expr, rows plan.Node) []plan.Value {
	o := soundRun(&plan.Project{Input: rows, Items: []plan.Item{{Col: plan.Column{Type: e.Type()}, Expr: e}}})
	if o == nil {
		return nil
	}
	return slices.Concat(o.Rows...)
}

// castComparison compares a cast with a literal, which may not fit the type below the cast.
func (b *builder) castComparison(s scope, _ int) *plan.Expr {
	x := b.leaf(s)
	if cast := b.cast(s, x, 0); cast != nil && (b.on("fallible") || !cast.Fallible()) {
		x = cast
	}
	y := b.bound(x.Type())
	if x.Type().Kind() == plan.KindInt && b.chance(30) {
		y = plan.Lit(edgeInt(b.choices, x.Type()), x.Type())
	}
	return plan.Call(pick(b.choices, comparisons), x, y)
}

func (b *builder) nullTest(s scope, depth int) *plan.Expr {
	op := oneOf(b.choices, plan.OpIsNull, plan.OpIsNotNull)
	if c, _ := b.column(s, anyColumn); s.terms == nil && !isScalar(c) && b.chance(75) {
		return plan.Call(op, plan.Ref(c))
	}
	return plan.Call(op, b.term(s, depth))
}

func (b *builder) distinctness(s scope, depth int) *plan.Expr {
	x := b.term(s, depth)
	return plan.Call(oneOf(b.choices, plan.OpIsDistinct, plan.OpIsNotDistinct), x, b.comparand(s, x))
}

// inList has from one to seven items, or to seventy: engines rewrite short, long and dense lists differently.
func (b *builder) inList(s scope, depth int) *plan.Expr {
	x := b.term(s, depth)
	args := []*plan.Expr{x}
	dense, from := x.Type().Kind() == plan.KindInt && b.chance(35), b.between(-2, 5)
	items := oneOf(b.choices, 2, 1, 2, 3, 4, 4, 7)
	if b.widely(35) {
		items = oneOf(b.choices, 6, 9, 11, 13, 17, 21, 33, 70)
	}
	for i := range items {
		switch {
		case b.chance(min(6, 50/items)):
			args = append(args, b.operand(s, x.Type()))
		case items > 7 && !dense && !b.chance(200/items): // a list that has all the rows' values tells little
			args = append(args, b.filler(x.Type(), i))
		case dense:
			args = append(args, plan.Lit(plan.Int(int64(from+i)), x.Type()))
		default:
			args = append(args, b.bound(x.Type()))
		}
	}
	return b.negated(plan.Call(plan.OpIn, args...), 30)
}

func (b *builder) inRange(s scope, depth int) *plan.Expr {
	x := b.term(s, depth)
	low, high := b.comparand(s, x), b.comparand(s, x)
	if plan.Compare(low.Value(), high.Value()) > 0 && b.chance(85) {
		low, high = high, low
	}
	return b.negated(plan.Call(plan.OpBetween, x, low, high), 20)
}

func (b *builder) like(s scope, depth int) *plan.Expr {
	x := b.typed(s, plan.Varchar)
	if x.Free().Empty() {
		return b.comparison(s, depth)
	}
	if b.chance(8) {
		return plan.Call(plan.OpLike, x, b.operand(s, plan.Varchar))
	}
	text := []rune(pick(b.choices, b.db.pool.texts).Text())
	part := string(text[:min(len(text), b.between(1, 2))])
	pattern := oneOf(b.choices, "", "", "%", "_") + part + oneOf(b.choices, "%", "%", "", "_", "%%", "_%", "%"+part)
	if b.chance(10) {
		pattern = oneOf(b.choices, "%", "", "_", "%%")
	}
	return b.negated(plan.Call(plan.OpLike, x, plan.Lit(plan.Text(pattern), plan.Varchar)), 25)
}

// truthValue uses a BOOLEAN column as it is, or tests it or a predicate.
func (b *builder) truthValue(s scope, depth int) *plan.Expr {
	e, ok := b.find(s, plan.Boolean)
	if ok && b.chance(50) {
		return e
	}
	if !ok {
		e = b.comparison(s, depth-1)
	}
	if b.chance(25) {
		return plan.Call(pick(b.choices, comparisons), e, b.literal(plan.Boolean))
	}
	return plan.Call(pick(b.choices, truthTests), e)
}

func (b *builder) constant(scope, int) *plan.Expr {
	if b.chance(50) {
		return plan.Call(pick(b.choices, comparisons), b.literal(plan.Integer), b.literal(plan.Integer))
	}
	return plan.Lit(b.db.pool.nullable(b.choices, plan.Boolean, 25), plan.Boolean)
}
