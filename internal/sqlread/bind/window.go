package bind

import (
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// lateCalls collects what a select list computes after HAVING: window calls,
// and after QUALIFY an UNNEST.
type lateCalls struct {
	windows []plan.Agg
	unnest  *plan.Unnest
}

func (b *binder) window(e *syntax.Expr, f *frame) value {
	if f.late == nil {
		refuse("a window function outside the select list, QUALIFY and ORDER BY")
	}
	if e.IgnoreNulls {
		refuse("IGNORE NULLS")
	}
	inner := *f
	inner.late = nil
	call, t := b.aggCall(e, &inner)
	call.Filter, call.Order = b.predicate(e.WindowFilter, &inner), b.sortKeys(e.Orders, &inner)
	if len(e.Partitions) > 0 {
		call.Partition = exprs(b.exprs(e.Partitions, &inner))
	}
	call.Frame = b.frame(e, &inner)
	return refTo(b.share(&f.late.windows, call), t)
}

func (b *binder) offsetArgs(call *plan.Agg, args []value) []value {
	if len(args) > 1 {
		n := args[1].whole("an offset of " + string(call.Func))
		if n < 0 && call.Func != plan.NthValue {
			n, call.Func = -n, map[plan.AggFunc]plan.AggFunc{plan.Lag: plan.Lead, plan.Lead: plan.Lag}[call.Func]
		}
		args[1] = typed(bigint(n))
	}
	if len(args) > 2 {
		if t := args[0].typ; args[2].typ != t && args[2].typ != nullType && (!args[2].bare || !isInteger(args[2].typ)) {
			b.hostOnly("a default of type %s for a value of type %s", args[2].typ, t)
		}
		args[2] = b.cast(args[2], args[0].typ, false)
	}
	return args
}

// frame returns nil for SQL's default frame.
func (b *binder) frame(e *syntax.Expr, f *frame) *plan.Frame {
	frame := plan.Frame{Unit: plan.Range}
	bound := func(kind string, offset *syntax.Expr) int64 {
		var n int64
		if strings.HasPrefix(kind, "UNBOUNDED") {
			n = plan.Unbounded
		} else {
			frame.Unit = plan.FrameUnit(kind[strings.LastIndex(kind, "_")+1:])
		}
		if offset != nil {
			if n = b.expr(offset, f).whole("a frame offset"); n < 0 || n >= plan.Unbounded {
				refuse("the frame offset %d", n)
			}
		}
		if strings.Contains(kind, "PRECEDING") {
			return -n
		}
		return n
	}
	frame.Start, frame.End = bound(e.Start, e.StartOffset), bound(e.End, e.EndOffset)
	if e.Exclusion != "NO_OTHER" {
		frame.Exclude = strings.ReplaceAll(e.Exclusion, "_", " ")
	}
	if frame == (plan.Frame{Unit: plan.Range, Start: -plan.Unbounded}) {
		return nil
	}
	return &frame
}

// unnestItem binds UNNEST in a select list.
func (b *binder) unnestItem(args []*syntax.Expr, f *frame) value {
	if f.late == nil || f.late.unnest != nil {
		refuse("two UNNESTs in one select list, or one outside it")
	}
	f.late.unnest = &plan.Unnest{}
	return b.unnest(f.late.unnest, args, f)
}

// unnest fills in n, but for its input, and returns the element.
func (b *binder) unnest(n *plan.Unnest, args []*syntax.Expr, f *frame) value {
	if len(args) != 1 {
		refuse("UNNEST with %d arguments", len(args))
	}
	list := b.expr(args[0], f)
	if list.typ.Kind() != plan.KindList {
		refuse("UNNEST of %s", list.typ)
	}
	n.List, n.Col = list.expr, b.ids.Column("unnest", list.expr.Type().Elem())
	return refTo(n.Col, list.typ.Elem())
}
