package bind

import (
	"math"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// builtin returns the name of the built-in function that e calls.
func (b *binder) builtin(e *syntax.Expr) string {
	name := e.Function()
	// x.f(y) may be f(x, y), so no qualifier is passed over but the parser's own.
	if path := e.Name.Path; len(path) > 2 || len(path) == 2 && path[0] != "main" {
		refuse("the qualified call %s", strings.Join(path, "."))
	}
	if b.catalog.Redefines(name) {
		refuse("the macro %s", name)
	}
	if e.ExportState || name != "struct_pack" && slices.ContainsFunc(e.Arguments, func(a syntax.Argument) bool { return a.Name != "" }) {
		refuse("%s with named arguments or EXPORT_STATE", name)
	}
	return name
}

func (b *binder) call(e *syntax.Expr, f *frame) value {
	name, args := b.builtin(e), e.Args()
	switch {
	case isAggregate(e):
		return b.aggregate(e, f)
	case name == "unnest":
		return b.unnestItem(args, f)
	case name == "struct_pack":
		return b.structPack(e, f)
	case name == "struct_extract" || name == "variant_extract":
		return b.extract(args, f)
	case name == "if" && len(args) == 3:
		return b.conditional([]syntax.Check{{When: args[0], Then: args[1]}}, args[2], f)
	case (name == "date_part" || name == "datepart") && len(args) == 2 && args[0].Literal.Kind == "STRING":
		return b.datePart(lower(args[0].Literal.Text), b.expr(args[1], f))
	case name == "decode" && len(args) == 1 && args[0].Function() == "encode" && len(args[0].Arguments) == 1:
		b.hostOnly("decode")
		return b.text(b.expr(args[0].Args()[0], f)) // how the host drops a collation
	case (name == "+" || name == "-") && len(args) == 2 && intervalUnit(args[1]) != "":
		return b.addInterval(name, b.expr(args[0], f), args[1], f)
	}
	bind := b.scalar(name, len(args))
	if bind == nil {
		refuse("the function %s", name)
	}
	return bind(b.exprs(args, f))
}

// scalar returns how to bind a function of n plain arguments, or nil.
func (b *binder) scalar(name string, n int) func(a []value) value {
	is := func(arity int, names ...string) bool { return n == arity && slices.Contains(names, name) }
	switch {
	case is(2, "+", "-", "*", "/", "//", "%"):
		return func(a []value) value { return b.arithmetic(name, a[0], a[1]) }
	case is(2, "mod"):
		return func(a []value) value { return b.arithmetic("%", a[0], a[1]) }
	case is(1, "+", "-", "abs", "@"):
		return func(a []value) value { return b.sign(name, a[0]) }
	case is(1, "floor"):
		return func(a []value) value { return b.floor(a[0]) }
	case is(0, "random"):
		return func([]value) value { return apply(plan.OpRandom) }
	case is(2, "nullif"):
		return func(a []value) value { return b.nullIf(a[0], a[1]) }
	case name == "list_value" || name == "list_pack":
		return b.list
	case is(1, "year", "month", "day"):
		return func(a []value) value { return b.datePart(name, a[0]) }
	case is(2, "~~", "!~~", "~~*", "!~~*"):
		return func(a []value) value { return b.like(name, a[0], a[1]) }
	case is(2, "||"):
		return func(a []value) value { return b.concat(a[0], a[1]) }
	case name == "concat" && n > 0:
		return b.concatAll
	case is(1, "chr"):
		return func(a []value) value { return b.chr(a[0].whole("an argument of chr")) }
	case is(1, "upper", "ucase"):
		return func(a []value) value { return b.onText("upper", a[0]) }
	case is(1, "lower", "lcase"):
		return func(a []value) value { return b.onText("lower", a[0]) }
	case is(1, "length", "len", "char_length", "character_length"):
		return func(a []value) value { return apply("length", b.text(a[0])) }
	case is(2, "substring", "substr"), is(3, "substring", "substr"):
		return func(a []value) value {
			a = append(a, typed(bigint(math.MaxInt32)))
			return b.onText("substring", a[0], b.castAll(a[1:3], plan.BigInt)...)
		}
	}
	return b.native(name, n)
}

func (b *binder) structPack(e *syntax.Expr, f *frame) value {
	names := make([]string, len(e.Arguments))
	for i, a := range e.Arguments {
		if names[i] = a.Name; a.Name == "" {
			if names[i] = itemName(a.Expr); names[i] == "" {
				refuse("a struct with unnamed fields")
			}
		}
	}
	return b.structOf(names, b.exprs(e.Args(), f))
}

// nullIf keeps the type of x, whatever type the comparison has.
func (b *binder) nullIf(x, y value) value {
	if x.expr.Volatile() {
		refuse("a volatile operand of NULLIF")
	}
	pair := b.comparable(x, y)
	if pair[0].typ == x.typ {
		return apply(plan.OpNullIf, pair...).as(x.typ)
	}
	if !isInteger(x.typ) || !isInteger(pair[0].typ) {
		b.hostOnly("NULLIF of %s and %s", x.typ, y.typ)
	}
	again := value{expr: b.ids.CopyExpr(x.expr), typ: x.typ}
	return apply(plan.OpCase, apply(plan.OpEq, pair...), null(x.typ), again).as(x.typ)
}

// native binds, for [Options.Shared], the functions that a plan lacks and that
// The host computes as the dialect does.
func (b *binder) native(name string, n int) func([]value) value {
	var params []plan.Type
	result := plan.Varchar
	switch name {
	case "power", "pow":
		if b.OwnPower {
			return nil
		}
		params, result = []plan.Type{plan.Double, plan.Double}, plan.Double
	case "sqrt":
		params, result = []plan.Type{plan.Double}, plan.Double
	case "trim", "ltrim", "rtrim":
		params = []plan.Type{plan.Varchar}
	case "ascii":
		params, result = []plan.Type{plan.Varchar}, plan.Integer
	case "contains", "starts_with", "ends_with":
		params, result = []plan.Type{plan.Varchar, plan.Varchar}, plan.Boolean
	case "greatest", "least":
	default:
		return nil
	}
	if !b.Shared || n == 0 || params != nil && n != len(params) {
		return nil
	}
	return func(a []value) value {
		if params == nil {
			a = b.unify(a...)
			return typed(plan.Native(name, Stored(a[0].typ), exprs(a)...)).as(a[0].typ)
		}
		for i, t := range params {
			if b.combine(value{typ: t}, a[i], false) != t {
				refuse("the function %s of %s", name, a[i].typ)
			}
			a[i] = b.cast(a[i], t, false)
		}
		return typed(plan.Native(name, result, exprs(a)...))
	}
}
