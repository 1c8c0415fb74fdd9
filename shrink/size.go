package shrink

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// The measures of a case, in order of weight. A step may raise later ones if
// it lowers an earlier one, so the search ends.
const (
	forms = iota // any SELECT is plainer than another statement
	operators
	clauses   // calls, keys and other parts of operators, with rarer kinds weighing more
	functions // expressions that have arguments
	columns   // also leaves, tables, constraints, storage and settings
	rows
	oddities // functions, leaves and types other than the plainest
	magnitude
	measures
)

// subqueryClauses puts a subquery after an inner or a left join.
const subqueryClauses = 3

type size struct {
	// text comes before all measures: engines run it in place of the plan.
	text string
	of   [measures]float64
}

func (s size) less(t size) bool {
	return cmp.Or(cmp.Compare(len(s.text), len(t.text)), strings.Compare(s.text, t.text), slices.Compare(s.of[:], t.of[:])) < 0
}

// parts is roughly proportional to the number of a case's big cuts.
func (s size) parts() float64 {
	return 1 + float64(len(s.text))/8 + 4*s.of[operators] + s.of[clauses] + s.of[functions] + s.of[columns]/2
}

func measure(c *plan.Case) size {
	s := size{text: c.SQL + strings.Join(c.Setup, ";")}
	s.add(forms, count(c.Form != ""))
	s.add(columns, len(c.Settings))
	for _, t := range c.Tables {
		s.table(t)
	}
	if c.Query != nil {
		plan.Walk(c.Query, s.node)
	}
	return s
}

func (s *size) add(measure, n int) { s.of[measure] += float64(n) }

func count(conditions ...bool) int {
	n := 0
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func (s *size) table(t *plan.Table) {
	s.add(columns, 1+len(t.Keys)+len(t.Past)+count(t.Repeat > 1, t.Partitions > 1, t.View, t.SortedBy != ""))
	s.add(magnitude, t.Repeat+t.Partitions)
	for _, e := range t.Past {
		s.of[magnitude] += weigh(e.Value) + float64(len(t.Rows)-e.At)
	}
	for _, k := range t.Keys {
		s.add(columns, len(k.Columns)-1)
	}
	for _, c := range t.Columns {
		s.add(columns, 1+count(c.NotNull, !c.Default.IsNull()))
		s.typ(c.Type)
	}
	if len(t.Files) == 0 {
		s.rows(t.Rows)
	}
	for _, f := range t.Files {
		s.add(columns, 1+2*len(f.Partition)+len(f.Shredded)+count(f.RowGroup > 0, f.NoStatistics, !sameSchema(t, f)))
		for _, c := range f.Columns {
			s.add(columns, count(t.Index(c.Name) < 0))
		}
		s.rows(f.Rows)
	}
}

func (s *size) rows(all []plan.Row) {
	s.add(rows, len(all))
	for _, row := range all {
		for _, v := range row {
			s.of[magnitude] += weigh(v)
		}
	}
}

func (s *size) typ(t plan.Type) {
	s.add(oddities, count(t != plan.Integer, t == plan.NoCase, t.Kind() == plan.KindRanked))
	if t.Kind() == plan.KindList {
		s.typ(t.Elem())
	}
	for _, f := range t.Fields() {
		s.add(oddities, 1)
		s.typ(f.Type)
	}
}

func (s *size) node(n plan.Node) {
	s.add(operators, 1)
	plan.Map(n, plan.Mapper{
		Column: func(c plan.Column) plan.Column { s.add(columns, 1); s.typ(c.Type); return c },
		Expr:   func(e *plan.Expr) *plan.Expr { e.Walk(s.expr); return e },
	})
	switch n := n.(type) {
	case *plan.Filter:
		// Optimizers have code of their own for a constant condition, where a search would meet other bugs.
		s.add(clauses, count(n.Cond.Free().Empty() && n.Cond.Deterministic() && !n.Cond.HasSubquery()))
	case *plan.Values:
		s.add(clauses, 1)
		s.add(rows, len(n.Rows))
	case *plan.Join:
		s.add(clauses, slices.Index(joinKinds, n.Kind)+count(n.Lateral))
	case *plan.AsOfJoin:
		s.add(clauses, len(joinKinds)+count(n.Outer))
	case *plan.Aggregate:
		s.add(clauses, 2+len(n.Keys)+len(n.Sets)+len(slices.Concat(n.Sets...)))
		s.calls(n.Aggs)
	case *plan.Window:
		s.calls(n.Aggs)
	case *plan.Distinct:
		s.add(clauses, 1)
	case *plan.DistinctOn:
		s.add(clauses, 2+len(n.On))
		s.order(n.Order)
	case *plan.SetOp:
		s.add(clauses, 2*slices.Index(setKinds, n.Kind)+count(!n.All))
	case *plan.Sort:
		s.order(n.Order)
		s.computedOrder(n.Order)
	case *plan.Limit:
		s.add(clauses, 1+count(n.Offset > 0, n.Count == plan.NoLimit))
		s.of[magnitude] += weigh(plan.Int(n.Count)) + weigh(plan.Int(n.Offset))
		s.order(n.Order)
		s.computedOrder(n.Order)
	case *plan.With:
		s.add(clauses, count(n.Mode != plan.PlainCTE))
	case *plan.Recursive:
		s.add(clauses, 2+count(!n.All))
	}
}

func (s *size) order(keys []plan.SortKey) {
	s.add(clauses, len(keys))
	for _, k := range keys {
		s.add(oddities, count(k.Desc, k.NullsFirst))
	}
}

// computedOrder puts a sort by a computed key after a window with that key.
func (s *size) computedOrder(keys []plan.SortKey) {
	s.add(clauses, 2*count(slices.ContainsFunc(keys, func(k plan.SortKey) bool { return len(k.Expr.Args()) > 0 })))
}

func (s *size) calls(calls []plan.Agg) {
	for _, a := range calls {
		s.add(clauses, 1+callRank(a.Func)+len(a.Partition)+count(a.Distinct, a.Filter != nil, a.IgnoreNulls, a.Native()))
		s.add(oddities, len(a.Partition)) // after the same keys in the window's order
		s.order(a.Order)
		s.order(a.OwnOrder)
		if f := a.Frame; f != nil {
			s.add(clauses, 1+count(f.Exclude != "", f.Unit != plan.Rows, f.Start != -plan.Unbounded, f.End != 0, f.Offset != nil))
		}
	}
}

// callRank makes hits of one bug settle on the same function.
func callRank(f plan.AggFunc) int {
	if rank := slices.Index([]plan.AggFunc{plan.Count, plan.RowNumber, plan.Min}, f); rank >= 0 {
		return rank
	}
	return 3
}

func (s *size) expr(e *plan.Expr) {
	switch e.Op() {
	case plan.OpLiteral:
		s.add(columns, 1)
		s.typ(e.Type())
		s.of[magnitude] += weigh(e.Value())
	case plan.OpColumn:
		s.add(columns, 1)
		s.add(oddities, 3)
		s.add(magnitude, int(e.Column().ID))
	default:
		s.add(functions, 1)
		s.add(operators, count(e.Query() != nil)) // an engine makes a join of it
		s.add(clauses, subqueryClauses*count(e.Query() != nil))
		s.add(oddities, opRank(e.Op()))
		if len(e.Args()) == 1 && e.Type().Numeric() && e.Arg(0).Type() == e.Type() && opRank(e.Op()) > 0 {
			s.expr(plan.Lit(plan.Null(), e.Type())) // as if it had a literal too, so that it comes after a sum with one
		}
		s.add(oddities, count(e.Op() == plan.OpEq && e.Arg(0).Op() == plan.OpLiteral)) // people write a = 1
		if e.Op() == plan.OpAny || e.Op() == plan.OpAll {
			s.add(oddities, opRank(e.Comparison()))
		}
	}
}

func opRank(op plan.Op) int {
	switch op {
	case plan.OpEq, plan.OpAnd, plan.OpAdd, plan.OpIsNull, plan.OpExists, plan.OpCast, plan.OpVariantGet:
		return 0
	case plan.OpLt, plan.OpAny:
		return 1
	}
	return 2
}

// weigh is 0 for the plainest value of each kind. Weights are whole numbers, so
// that their sum does not depend on its order.
func weigh(v plan.Value) float64 {
	number := func(f float64) float64 {
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return 1 << 14
		}
		odd := count(math.Signbit(f), f != math.Trunc(f), f != math.Trunc(f), 2*f != math.Trunc(2*f))
		return math.Ceil(4*math.Log2(1+math.Abs(f))) + float64(4*odd)
	}
	switch v.Kind() {
	case plan.KindNull:
		return 6 // so that a NULL stays only where it matters
	case plan.KindBool:
		return float64(count(v.IsFalse()))
	case plan.KindDate, plan.KindTimestamp:
		return number(v.Time().Sub(plan.Days(plainDay).Time()).Hours() / 24)
	case plan.KindRanked:
		return float64(min(len(v.Text()), 5))
	case plan.KindText:
		if i := slices.Index(plainTexts, v.Text()); i >= 0 {
			return float64(i)
		}
		return float64(6 + len(v.Text()))
	case plan.KindStruct, plan.KindList, plan.KindVariant:
		sum := 0.0
		for _, item := range v.Items() {
			sum += 1 + weigh(item)
		}
		return sum
	}
	return number(v.Float())
}
