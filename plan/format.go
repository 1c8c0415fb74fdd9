package plan

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
)

// OperatorName returns the name of a node's operator, such as "filter" or "set_op".
func OperatorName(n Node) string {
	switch n.(type) {
	case nil:
		return "nothing"
	case *CTERef:
		return "cte_ref"
	}
	var name strings.Builder
	for i, r := range reflect.TypeOf(n).Elem().Name() {
		if i > 0 && unicode.IsUpper(r) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}

// Format shows a plan with one operator a line, and its inputs and subqueries
// indented below it. The text is for people, and may change between releases.
func Format(n Node) string {
	var b strings.Builder
	format(&b, n, "")
	return b.String()
}

func format(b *strings.Builder, n Node, indent string) {
	b.WriteString(indent + strings.ReplaceAll(strings.TrimSpace(describe(n)), "\n", "\n  "+indent) + "\n")
	if n == nil {
		return
	}
	for _, e := range Exprs(n) {
		e.MapQueries(func(q Node) Node {
			b.WriteString(indent + "  subquery\n")
			format(b, q, indent+"    ")
			return q
		})
	}
	for _, in := range Inputs(n) {
		format(b, in, indent+"  ")
	}
}

func describe(n Node) string {
	switch n := n.(type) {
	case *Scan:
		return fmt.Sprintf("scan %s (%s)", n.Table.Name, list(n.Cols))
	case *Values:
		return fmt.Sprintf("values (%s) %v", list(n.Cols), n.Rows)
	case *Filter:
		return "filter " + n.Cond.String()
	case *Project:
		return "project " + list(n.Items)
	case *Join:
		return string(n.Kind) + " join" + when(n.Lateral, " lateral") + when(n.On != nil, " on "+n.On.String())
	case *AsOfJoin:
		return fmt.Sprintf("asof%s join on %s nearest %s", when(n.Outer, " left"), n.On, n.Nearest)
	case *Aggregate:
		return "aggregate" + clause("", n.Aggs) + clause("by ", n.Keys) + when(n.Sets != nil, fmt.Sprint(" sets ", n.Sets))
	case *Window:
		return "window " + list(n.Aggs)
	case *DistinctOn:
		return "distinct on " + list(n.On) + clause("order by ", n.Order)
	case *SetOp:
		return fmt.Sprintf("%s%s (%s)", n.Kind, when(n.All, " all"), list(n.Cols))
	case *Sort:
		return "sort " + list(n.Order)
	case *Limit:
		return "limit" + when(n.Count != NoLimit, fmt.Sprint(" ", n.Count)) +
			when(n.Offset > 0, fmt.Sprint(" offset ", n.Offset)) + clause("order by ", n.Order)
	case *Unnest:
		return fmt.Sprintf("unnest %s as %s", n.List, n.Col)
	case *With:
		return fmt.Sprintf("with %s@%d %s", n.Name, n.ID, n.Mode)
	case *Recursive:
		return fmt.Sprintf("recursive %s@%d union%s (%s)", n.Name, n.ID, when(n.All, " all"), list(n.Cols))
	case *CTERef:
		return fmt.Sprintf("read @%d (%s)", n.ID, list(n.Cols))
	case interface{ describe() string }:
		return n.describe()
	}
	return OperatorName(n)
}

func when(ok bool, text string) string {
	if ok {
		return text
	}
	return ""
}

func list[T fmt.Stringer](items []T) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = item.String()
	}
	return strings.Join(parts, ", ")
}

func clause[T fmt.Stringer](word string, items []T) string {
	return when(len(items) > 0, " "+word+list(items))
}

func (c Column) String() string { return fmt.Sprintf("%s#%d", c.Name, c.ID) }

func (it Item) String() string {
	if it.Expr != nil && it.Passes() {
		return it.Col.String()
	}
	return fmt.Sprintf("%s as %s", it.Expr, it.Col)
}

func (k SortKey) String() string {
	return k.Expr.String() + when(k.Desc, " desc") + when(k.NullsFirst, " nulls first")
}

func (a Agg) String() string {
	name, form, _ := a.Func.Native()
	s := fmt.Sprintf("%s(%s%s%s)", name, when(a.Distinct, "distinct "), list(a.Args), clause("order by ", a.OwnOrder)) +
		when(form != AnyOrder, " "+string(form)) + when(a.IgnoreNulls, " ignore nulls") +
		when(a.Filter != nil, " filter "+a.Filter.String()) + clause("partition by ", a.Partition) + clause("order by ", a.Order)
	if f := a.Frame; f != nil {
		bound := func(n int64) string { return when(max(n, -n) != Unbounded, fmt.Sprint(n)) }
		s += strings.ToLower(fmt.Sprintf(" %s [%s:%s]%s", f.Unit, bound(f.Start), bound(f.End), when(f.Exclude != "", " exclude "+f.Exclude)))
		s += when(f.Offset != nil, " by "+f.Offset.String())
	}
	return s + " as " + a.Col.String()
}

// String shows e as [Format] does, with its subqueries left out.
func (e *Expr) String() string {
	if e == nil {
		return "?"
	}
	switch e.op {
	case OpColumn:
		return e.Column().String()
	case OpLiteral:
		return e.value.String()
	case OpScalar, OpExists:
		return string(e.op) + "(subquery)"
	case OpAny, OpAll:
		return fmt.Sprintf("(%s) %s %s(subquery)", list(e.args), e.name, e.op)
	case OpNative:
		return e.name + "(" + list(e.args) + ")"
	case OpCast, OpTryCast, OpVariantGet, OpTryVariantGet:
		return fmt.Sprintf("%s(%s%s as %s)", e.op, list(e.args), when(e.name != "", "."+e.name), e.typ)
	case OpField:
		return list(e.args) + "." + e.name
	}
	if !e.infix() {
		return string(e.op) + "(" + list(e.args) + ")"
	}
	parts := make([]string, len(e.args))
	for i, a := range e.args {
		if parts[i] = a.String(); a.infix() && (!a.op.IsComparison() || e.op != OpAnd && e.op != OpOr) {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, " "+string(e.op)+" ")
}

func (e *Expr) infix() bool {
	return e.op == OpAnd || e.op == OpOr || e.op != "" && !unicode.IsLetter(rune(e.op[0]))
}
