package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// builder writes one attempt at a query. It chooses operators from the root
// down and builds them from the leaves up, so that each knows its input.
type builder struct {
	*choices
	*mix
	g   *Generator
	db  *database
	aim aim
	ids plan.IDs

	outer []scope // the enclosing queries, innermost last
	ctes  []*cte  // those in scope
	// correlate is set while the innermost subquery has yet to read an outer column.
	correlate bool
	onKeys    bool // set while a join should match hot columns
	ornate    bool // set while calls should have many clauses
	inStep    bool // of a recursive CTE
	fenced    int  // above 0 where the number of evaluations is open

	scans    []*plan.Scan   // for the values that their columns hold
	seen     []*plan.Expr   // for twins
	literals []*plan.Expr   // in a wide mix
	counters plan.ColumnSet // counts and ranks, which meet small literals

	sources, subqueryCount, openSites, drawn int
	recursed, calledNative, readLarge        bool
	// These end the recursion of the grammar even if every choice is to go deeper.
	built, twins, wrapping int
	// inexact is set once a DOUBLE may be such that its sums depend on their order.
	inexact bool
}

// scope is what an expression can read.
type scope struct {
	cols []plan.Column
	// hot are the columns that the input's top operator treats specially, such
	// as keys and results. A rule is likeliest to go wrong on those.
	hot []plan.Column
	// terms, if set, are the only operands, so that predicates overlap.
	terms []*plan.Expr
	// local rules out outer columns, and flat rules out subqueries.
	local, flat bool
	// literals is set where the terms are compared with constants alone.
	literals bool
	// keys is set where the values are grouped or sorted.
	keys bool
}

// rel is a plan under construction.
type rel struct {
	scope
	node plan.Node
	// rows bounds the number of rows, counting a large table's repeats once.
	rows int
}

// Limits on one query.
const (
	maxRows     = 400 // of any operator
	maxBuilt    = 20  // productions of operators
	maxTwins    = 2   // each may double the plan
	maxWrapping = 2   // calls that are under construction at once
)

func newRel(n plan.Node, rows int, hot ...plan.Column) rel {
	return rel{scope: scope{cols: n.Columns(), hot: hot}, node: n, rows: rows}
}

// under returns r below an operator that keeps its columns.
func (r rel) under(n plan.Node) rel {
	r.node = n
	return r
}

// short reports whether r has few rows, even if it reads a long table.
func (r rel) short() bool {
	top, limited := r.node.(*plan.Limit)
	return r.rows <= 1 || limited && top.Count >= 0 && top.Count <= maxRows
}

func (b *builder) readLong() bool { return b.readLarge && b.db.long() }

// own is the scope for the arguments of aggregates and windows and for keys:
// SQL gives an aggregate of outer columns to the outer query.
func (s scope) own() scope {
	s.local, s.flat = true, true
	return s
}

// sharp returns the scope of the hot columns alone, if there are any.
func (s scope) sharp() scope {
	if len(s.hot) > 0 {
		s.cols = s.hot
	}
	return s
}

func (b *builder) may(w weight) bool { return b.chance(b.share(w.feature, b.g.usual(w))) }

// mayOpen reports whether to leave a choice among ties to the engine.
func (b *builder) mayOpen(usual int) bool {
	if b.aim.native || b.readLarge || b.inStep || b.openSites >= 2 || (b.aim.volatile || len(b.outer) > 0) && !b.chance(25) {
		return false
	}
	if !b.chance(usual) {
		return false
	}
	b.openSites++
	return true
}

func (b *builder) query() plan.Node {
	var r rel
	switch {
	case b.aim.closeUp:
		r = b.closeUp()
	case b.aim.volatile && b.may(drawingCTE), b.levels["cte"] == favoured && b.chance(50):
		r = b.with(b.aim.size - 1)
	default:
		r = b.relation(b.aim.size)
	}
	if b.mayDraw(r, 100) {
		r = b.draw(r)
	}
	if b.readLong() && !r.short() && b.may(summedLargeTable) { // a long answer costs more than its query
		r = b.aggregate(r)
	}
	if b.aim.items > 0 && !b.readLong() {
		r = b.packed(r, b.aim.items, b.aim.subqueries)
	}
	if b.may(sortedResult) {
		r = r.under(&plan.Sort{Input: r.node, Order: b.order(r.own(), b.between(1, 2))})
	}
	_, projected := r.node.(*plan.Project)
	// Drivers cannot return a variant.
	if !allComparable(r.cols) || !projected && b.aim.items == 0 && !b.aim.closeUp && b.chance(15+10*len(r.cols)) {
		r = b.selectList(r, isComparable)
	}
	return b.returnable(r).node
}

// returnable casts the columns that the dialect cannot have in an answer.
func (b *builder) returnable(r rel) rel {
	items, changed := plan.Pass(r.cols...), false
	for i, c := range r.cols {
		switch {
		case c.Type == plan.Boolean && !b.g.says("boolean_result"):
			items[i], changed = b.item(plan.Cast(plan.Ref(c), plan.Integer)), true
		case isRanked(c.Type), c.Type.Kind().Temporal() && !b.g.says("date_or_timestamp_result"):
			items[i], changed = b.item(plan.Cast(plan.Ref(c), plan.Varchar)), true
		}
	}
	if !changed {
		return r
	}
	return projected(r, items)
}

func isComparable(c plan.Column) bool { return c.Type.Comparable() }

func isScalar(c plan.Column) bool { return c.Type.Kind().Scalar() }

func anyColumn(plan.Column) bool { return true }

func allComparable(cols []plan.Column) bool {
	return !slices.ContainsFunc(cols, func(c plan.Column) bool { return !isComparable(c) })
}

var computedNames = []string{"k", "m", "n", "p", "q", "r", "s", "w", "x", "y", "z"}

// newColumn returns a column for a computed value.
func (b *builder) newColumn(t plan.Type) plan.Column {
	c := b.ids.Column("", t)
	c.Name = computedNames[int(c.ID)%len(computedNames)]
	return c
}

func (b *builder) item(e *plan.Expr) plan.Item {
	if e.Op() == plan.OpColumn {
		return plan.Item{Col: b.ids.Column(e.Name(), e.Type()), Expr: e}
	}
	return plan.Item{Col: b.newColumn(e.Type()), Expr: e}
}

// column picks a column that passes the test, most often a hot one or one of the theme's type.
func (b *builder) column(s scope, test func(plan.Column) bool) (plan.Column, bool) {
	if b.aim.closeUp && b.chance(45) {
		if c, ok := pickIf(b.choices, s.hot, test); ok {
			return c, true
		}
	}
	if theme := b.db.theme; theme != "" && b.chance(30) {
		if c, ok := pickIf(b.choices, s.cols, func(c plan.Column) bool { return c.Type == theme && test(c) }); ok {
			return c, true
		}
	}
	if len(s.hot) > 0 && b.chance(50) {
		if c, ok := pickIf(b.choices, s.hot, test); ok {
			return c, true
		}
	}
	return pickIf(b.choices, s.cols, test)
}
