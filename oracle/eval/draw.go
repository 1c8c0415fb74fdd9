package eval

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// maxParts is the most outcomes that one draw may have.
const maxParts = 100

// draws knows where a plan cuts the range of random(). Between two cuts, one
// number stands for all.
type draws struct {
	// calls holds the cuts of each call.
	calls map[*plan.Expr][]float64
	// The stored calls fill the columns, which all share the kept cuts.
	stored  []*plan.Expr
	columns plan.ColumnSet
	kept    []float64
	ctes    map[plan.CTEID]plan.Node
	// escape names a use of a draw that has endless outcomes.
	escape error
}

func (m *machine) draw(call *plan.Expr) plan.Value {
	if m.draws == nil {
		m.draws = findDraws(m.root, m.opt.Buckets)
	}
	cuts := m.draws.calls[call]
	low, high := 0.0, 1.0
	part := m.decide(len(cuts) + 1)
	if part > 0 {
		low = cuts[part-1]
	}
	if part < len(cuts) {
		high = cuts[part]
	}
	m.odds *= high - low
	return plan.Float((low + high) / 2)
}

// Buckets returns the fewest equal parts of the range of random() within which
// the plan cannot tell draws apart, or 0 if there is no such number up to 100.
func Buckets(root plan.Node) int {
	d := findDraws(root, 0)
	var cuts []float64
	for _, more := range d.calls {
		cuts = merge(cuts, more)
	}
	for n := 1; n <= maxParts && d.escape == nil; n++ {
		if len(merge(equalParts(n), cuts)) == n-1 {
			return n
		}
	}
	return 0
}

func equalParts(n int) []float64 {
	cuts := make([]float64, n-1)
	for i := range cuts {
		cuts[i] = float64(i+1) / float64(n)
	}
	return cuts
}

func merge(a, b []float64) []float64 {
	cuts := slices.DeleteFunc(slices.Concat(a, b), func(c float64) bool { return !(c > 0 && c < 1) })
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

func findDraws(root plan.Node, buckets int) *draws {
	d := &draws{calls: map[*plan.Expr][]float64{}, ctes: map[plan.CTEID]plan.Node{}}
	d.kept = equalParts(max(1, buckets))
	d.node(root)
	d.hide(root, "the answer")
	for _, call := range d.stored {
		d.calls[call] = merge(d.calls[call], d.kept)
	}
	return d
}

func (d *draws) node(n plan.Node) {
	if with, ok := n.(*plan.With); ok {
		d.ctes[with.ID] = with.Def
	}
	inputs := plan.Inputs(n)
	for _, in := range inputs {
		d.node(in)
	}
	switch n := n.(type) {
	case *plan.Project:
		for _, it := range n.Items {
			d.item(it.Expr, it.Col)
		}
		return
	case *plan.Values:
		for _, row := range n.Rows {
			for i, e := range row {
				d.item(e, n.Cols[i])
			}
		}
		return
	case *plan.CTERef:
		if def := d.ctes[n.ID]; def != nil {
			d.rename(def, n.Cols)
		}
	case *plan.SetOp:
		for _, in := range inputs {
			if d.rename(in, n.Cols); n.Kind != plan.Union || !n.All {
				d.hide(in, "a set operation")
			}
		}
	case *plan.Distinct, *plan.Recursive:
		for _, in := range inputs {
			d.hide(in, "DISTINCT or a recursive CTE")
		}
	}
	for _, e := range plan.Exprs(n) {
		d.expr(e)
	}
}

func (d *draws) isDraw(e *plan.Expr) bool {
	return e.Op() == plan.OpRandom || e.Op() == plan.OpColumn && d.columns.Has(e.Column().ID)
}

func (d *draws) item(e *plan.Expr, col plan.Column) {
	if !d.isDraw(e) {
		d.expr(e)
		return
	}
	d.columns = d.columns.With(col.ID)
	if e.Op() == plan.OpRandom {
		d.stored = append(d.stored, e)
	}
}

func (d *draws) rename(from plan.Node, to []plan.Column) {
	for i, c := range from.Columns() {
		if d.columns.Has(c.ID) {
			d.columns = d.columns.With(to[i].ID)
		}
	}
}

// hide notes an escape if a column of n holds a draw.
func (d *draws) hide(n plan.Node, where string) {
	if plan.Output(n).Intersects(d.columns) {
		d.escape = fmt.Errorf("the value of random() reaches %s", where)
	}
}

func (d *draws) expr(e *plan.Expr) {
	if draw, cuts := d.test(e); draw != nil {
		if draw.Op() == plan.OpRandom {
			d.calls[draw] = merge(d.calls[draw], cuts)
		} else {
			d.kept = merge(d.kept, cuts)
		}
		return
	}
	if d.isDraw(e) {
		d.escape = errors.New("the value of random() is used, and not only compared with constants")
		d.stored = append(d.stored, e)
	}
	for _, a := range e.Args() {
		d.expr(a)
	}
	if query := e.Query(); query != nil {
		if d.node(query); e.Op() != plan.OpExists {
			d.hide(query, "the result of a subquery")
		}
	}
}

// test recognises a draw that is compared with constants, tested for NULL, or
// scaled and rounded down. It returns the draw and its cuts.
func (d *draws) test(e *plan.Expr) (*plan.Expr, []float64) {
	switch op := e.Op(); {
	case op.IsComparison() || op == plan.OpBetween || op == plan.OpIsNull || op == plan.OpIsNotNull:
		return d.amongConstants(e.Args())
	case op == plan.OpFloor && e.Arg(0).Op() == plan.OpMul:
		draw, factor := d.amongConstants(e.Arg(0).Args())
		if draw != nil && factor[0] >= 1 && factor[0] <= maxParts && factor[0] == math.Floor(factor[0]) {
			return draw, equalParts(int(factor[0]))
		}
	}
	return nil, nil
}

// amongConstants returns the one draw in args, if all the others are constants.
func (d *draws) amongConstants(args []*plan.Expr) (*plan.Expr, []float64) {
	at := slices.IndexFunc(args, d.isDraw)
	if at < 0 {
		return nil, nil
	}
	var constants []float64
	for i, a := range args {
		if i == at {
			continue
		}
		v, ok := constant(a)
		if !ok {
			return nil, nil
		}
		constants = append(constants, v.Float())
	}
	return args[at], constants
}

func constant(e *plan.Expr) (plan.Value, bool) {
	if e.Op() == plan.OpLiteral {
		return e.Value(), true
	}
	args := make([]plan.Value, len(e.Args()))
	for i, a := range e.Args() {
		var ok bool
		if args[i], ok = constant(a); !ok {
			return plan.Null(), false
		}
	}
	v, err := e.Apply(args)
	return v, err == nil
}
