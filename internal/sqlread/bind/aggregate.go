package bind

import (
	"reflect"
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// grouping collects the keys and calls of one query's aggregate.
type grouping struct {
	keys  []key
	sets  [][]int
	calls []plan.Agg
}

type key struct {
	written *syntax.Expr
	input   value
	col     plan.Column
}

func (k key) output() value { return refTo(k.col, k.input.typ) }

// lift returns what stands for an input column above the aggregate, if there is one.
func (g *grouping) lift(v value) (value, bool) {
	if g == nil {
		return v, true
	}
	for _, k := range g.keys {
		if k.written.Class == "COLUMN_REF" && k.input.expr.Equal(v.expr) {
			return k.output(), true
		}
	}
	return value{}, false
}

func (g *grouping) over(input plan.Node) plan.Node {
	n := &plan.Aggregate{Input: input, Sets: g.sets, Aggs: g.calls}
	for _, k := range g.keys {
		n.Keys = append(n.Keys, plan.Item{Col: k.col, Expr: k.input.expr})
	}
	return n
}

func (b *binder) keyIndex(e *syntax.Expr, f *frame) int {
	// Reading a constant key from the aggregate changes nothing, unless a grouping set leaves it out.
	if e.Class == "CONSTANT" && f.group.sets == nil {
		return -1
	}
	return slices.IndexFunc(f.group.keys, func(k key) bool { return b.same(e, k.written, f) })
}

// aggFunc returns the plan's name for an aggregate or window function, or "".
func aggFunc(name string) plan.AggFunc {
	switch f := plan.AggFunc(name); f {
	case plan.Count, plan.Sum, plan.Avg, plan.Min, plan.Max, plan.BoolAnd, plan.BoolOr, plan.StringAgg:
		return f
	case "count_star":
		return plan.Count
	case "mean":
		return plan.Avg
	case "group_concat":
		return plan.StringAgg
	case "rank_dense":
		return plan.DenseRank
	default:
		if f.WindowOnly() {
			return f
		}
	}
	return ""
}

func isAggregate(e *syntax.Expr) bool { return e.Class == "FUNCTION" && aggFunc(e.Function()) != "" }

// groupBy binds the keys, if the query aggregates; else it returns nil.
func (b *binder) groupBy(q *syntax.Query, m modifiers, f *frame) *grouping {
	written := q.GroupBy
	above := append([]*syntax.Expr{q.Qualify}, m.exprs()...)
	for _, it := range f.items {
		above = append(above, it.expr)
	}
	if q.Grouping == "FORCE_AGGREGATES" {
		written = b.groupByAll(f)
	}
	if len(written)+len(q.GroupSets) == 0 && q.Having == nil &&
		!slices.ContainsFunc(above, func(e *syntax.Expr) bool { return e.Contains(isAggregate) }) {
		return nil
	}
	g := &grouping{}
	if len(q.GroupSets) > 1 {
		g.sets = q.GroupSets
		for i, set := range g.sets {
			if slices.ContainsFunc(g.sets[:i], func(other []int) bool { return slices.Equal(set, other) }) {
				b.hostOnly("a repeated grouping set")
			}
		}
	}
	for _, e := range written {
		if q.Grouping != "FORCE_AGGREGATES" {
			e = b.groupKey(e, f)
		}
		if slices.ContainsFunc(g.keys, func(k key) bool { return b.same(e, k.written, f) }) {
			if g.sets != nil {
				refuse("one key written in two ways in grouping sets")
			}
			continue
		}
		v := b.expr(e, f.ungrouped())
		g.keys = append(g.keys, key{e, v, b.ids.Column(label(itemName(e), v), v.expr.Type())})
	}
	return g
}

// groupKey returns the select item that a key names by position or alias, or else the key.
func (b *binder) groupKey(e *syntax.Expr, f *frame) *syntax.Expr {
	if i := position(e, len(f.items)); i >= 0 && e.Class == "CONSTANT" {
		return f.items[i].expr
	}
	if e.Class == "COLUMN_REF" && len(e.Names) == 1 {
		if _, _, ok := b.local(e, f); !ok {
			if i := b.aliased(e, f); i >= 0 {
				return f.items[i].expr
			}
		}
	}
	return e
}

// groupByAll returns the select items that read a column outside any aggregate.
func (b *binder) groupByAll(f *frame) (keys []*syntax.Expr) {
	for _, it := range f.items {
		switch {
		case it.expr.Contains(func(e *syntax.Expr) bool { return e.Class == "SUBQUERY" || e.Function() == "random" }):
			refuse("GROUP BY ALL over a subquery or a volatile call")
		case !it.expr.Contains(isAggregate) && it.expr.Contains(func(e *syntax.Expr) bool { return e.Class == "COLUMN_REF" }):
			keys = append(keys, it.expr)
		}
	}
	if len(keys) == 0 && !slices.ContainsFunc(f.items, func(it item) bool { return it.expr.Contains(isAggregate) }) {
		refuse("GROUP BY ALL over constants")
	}
	return keys
}

func (b *binder) aggregate(e *syntax.Expr, f *frame) value {
	if f.group == nil {
		refuse("the aggregate %s outside its query's select list", e.Function())
	}
	inner := f.ungrouped()
	call, t := b.aggCall(e, inner)
	call.Filter, call.Order = b.predicate(e.Filter, inner), b.sortKeys(e.OrderBy.Orders, inner)
	var own plan.ColumnSet
	for _, c := range f.cols {
		if c.refusal == "" {
			own = own.Union(c.expr.Free())
		}
	}
	// SQL gives such a call to the enclosing query.
	outerOnly := func(es []*plan.Expr) bool {
		var free plan.ColumnSet
		for _, e := range es {
			free = free.Union(e.Free())
		}
		return !free.Empty() && !free.Intersects(own)
	}
	if outerOnly(call.Args) || outerOnly(callExprs(call)) {
		refuse("an aggregate of outer columns only")
	}
	return refTo(b.share(&f.group.calls, call), t)
}

// aggCall binds the function and arguments of a call, and returns the host's type for it.
func (b *binder) aggCall(e *syntax.Expr, f *frame) (plan.Agg, plan.Type) {
	name := b.builtin(e)
	call := plan.Agg{Func: aggFunc(name), Distinct: e.Distinct}
	if call.Func == "" {
		refuse("the function %s", name)
	}
	args := b.exprs(e.Args(), f)
	var t plan.Type
	if len(args) > 0 {
		args, t = b.aggArgs(&call, args)
	}
	call.Args = exprs(args)
	stored, err := call.Func.Type(call.Args...)
	if err != nil {
		refuse("a call where %v", err)
	}
	if call.Col.Type = stored; t == "" {
		t = stored
	}
	return call, t
}

// aggArgs casts the arguments, and returns the host's result type where the plan's is not it.
func (b *binder) aggArgs(call *plan.Agg, args []value) ([]value, plan.Type) {
	first := args[0]
	switch call.Func {
	case plan.Sum:
		if isInteger(first.typ) || first.typ == nullType {
			if b.Foreign {
				return args, plan.BigInt
			}
			return args, hugeInt
		}
	case plan.Avg:
		if isDecimal(first.typ) {
			b.hostOnly("avg of a DECIMAL")
		}
	case plan.BoolAnd, plan.BoolOr:
		args[0] = b.condition(first)
	case plan.StringAgg:
		if first.typ == plan.NoCase && call.Distinct || isNested(first.typ) || first.typ == plan.Variant {
			refuse("string_agg of %s", first.typ)
		}
		if len(args) == 1 || !isText(first.typ) {
			b.hostOnly("string_agg of %s or without a separator", first.typ)
		}
		if args[0] = b.cast(first, plan.Varchar, false); len(args) == 1 {
			args = append(args, typed(plan.Lit(plan.Text(","), plan.Varchar)))
		}
	case plan.Ntile:
		args[0] = typed(bigint(first.whole("a count of tiles")))
	case plan.Lag, plan.Lead, plan.NthValue:
		return b.offsetArgs(call, args), first.typ
	case plan.Min, plan.Max, plan.FirstValue, plan.LastValue:
		return args, first.typ
	}
	return args, ""
}

// share adds a call to the list, unless it is there, and returns its column.
func (b *binder) share(calls *[]plan.Agg, call plan.Agg) plan.Column {
	for _, old := range *calls {
		if old.Func == call.Func && old.Distinct == call.Distinct && reflect.DeepEqual(old.Frame, call.Frame) &&
			len(old.Args) == len(call.Args) && len(old.Partition) == len(call.Partition) &&
			slices.EqualFunc(old.Order, call.Order, func(x, y plan.SortKey) bool { return x.Desc == y.Desc && x.NullsFirst == y.NullsFirst }) &&
			slices.EqualFunc(callExprs(old), callExprs(call), (*plan.Expr).Equal) {
			if slices.ContainsFunc(callExprs(call), (*plan.Expr).Volatile) {
				refuse("one volatile call of %s written twice", call.Func)
			}
			return old.Col
		}
	}
	call.Col = b.ids.Column(string(call.Func), call.Col.Type)
	*calls = append(*calls, call)
	return call.Col
}

func callExprs(call plan.Agg) []*plan.Expr { return plan.Exprs(&plan.Window{Aggs: []plan.Agg{call}}) }
