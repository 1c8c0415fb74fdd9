package judge

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// portable returns a case with the same answers that any engine can be a witness of. It is a SELECT, its tables have no past,
// and a value of an engine's own type is a text that sorts alike. It is nil if two such values are equal but not identical.
func portable(c *plan.Case) *plan.Case {
	e := eraser{texts: map[rankOf]string{}}
	out := &plan.Case{}
	if c.Query != nil {
		out.Query = e.node(c.Query)
	}
	out = out.WithTables(mapped(c.Tables, e.table)...)
	if e.twins {
		return nil
	}
	return out
}

func mapped[T any](s []T, f func(T) T) []T {
	out := make([]T, len(s))
	for i, v := range s {
		out[i] = f(v)
	}
	return out
}

// rankDigits is the width of the rank that an erased value starts with.
const rankDigits = 4

type rankOf struct {
	typ  plan.Type
	rank int64
}

// eraser turns an engine's own types into VARCHAR.
type eraser struct {
	texts map[rankOf]string
	twins bool
}

func isRanked(t plan.Type) bool { return t.Kind() == plan.KindRanked }

func erasedColumn(c plan.Column) plan.Column {
	if isRanked(c.Type) {
		c.Type = plan.Varchar
	}
	return c
}

func (e *eraser) value(v plan.Value, t plan.Type) plan.Value {
	if v.Kind() != plan.KindRanked {
		return v
	}
	key := rankOf{t, v.Int()}
	if text, seen := e.texts[key]; seen && text != v.Text() {
		e.twins = true
	}
	e.texts[key] = v.Text()
	return plan.Text(fmt.Sprintf("%0*d%s", rankDigits, v.Int(), v.Text()))
}

func (e *eraser) table(t *plan.Table) *plan.Table {
	if !slices.ContainsFunc(t.Columns, func(c plan.TableColumn) bool { return isRanked(c.Type) }) {
		fresh := *t
		fresh.Past, fresh.SortedBy = nil, ""
		return &fresh
	}
	out := &plan.Table{Name: t.Name, Columns: slices.Clone(t.Columns), Rows: mapped(t.Rows, slices.Clone), Repeat: t.Repeat}
	for j, c := range t.Columns {
		if isRanked(c.Type) {
			out.Columns[j] = plan.TableColumn{Name: c.Name, Type: plan.Varchar}
		}
		for _, row := range out.Rows {
			row[j] = e.value(row[j], c.Type)
		}
	}
	return out
}

func (e *eraser) node(n plan.Node) plan.Node {
	return plan.Map(n, plan.Mapper{Input: e.node, Expr: e.expr, Column: erasedColumn})
}

func (e *eraser) expr(x *plan.Expr) *plan.Expr {
	switch op := x.Op(); {
	case op == plan.OpColumn && isRanked(x.Type()):
		return plan.Ref(erasedColumn(x.Column()))
	case op == plan.OpLiteral && isRanked(x.Type()):
		return plan.Lit(e.value(x.Value(), x.Type()), plan.Varchar)
	case op != plan.OpCast && op != plan.OpTryCast, !isRanked(x.Arg(0).Type()):
		return x.MapArgs(e.expr).MapQueries(e.node)
	case isRanked(x.Type()):
		return e.expr(x.Arg(0))
	}
	const anyLength = 1000
	return plan.Call("substring", e.expr(x.Arg(0)), plan.Lit(plan.Int(rankDigits+1), plan.BigInt), plan.Lit(plan.Int(anyLength), plan.BigInt))
}
