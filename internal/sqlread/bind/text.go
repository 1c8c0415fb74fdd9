package bind

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/planfuzz/planfuzz/plan"
)

// text returns an argument of a text function, without its collation.
func (b *binder) text(v value) value {
	if !isText(v.typ) && v.typ != nullType {
		refuse("a text function of %s", v.typ)
	}
	return b.cast(v, plan.Varchar, false)
}

// onText calls a function whose result keeps its first argument's collation.
func (b *binder) onText(op plan.Op, v value, rest ...value) value {
	result := apply(op, append([]value{b.text(v)}, rest...)...)
	if v.typ == plan.NoCase {
		return b.cast(result, plan.NoCase, false)
	}
	return result
}

func (b *binder) concat(x, y value) value {
	t := plan.Varchar
	for _, v := range []value{x, y} {
		switch {
		case v.typ == plan.NoCase:
			t = plan.NoCase
		case isNested(v.typ) || v.typ == plan.Variant:
			refuse("|| on %s", v.typ)
		case v.typ != plan.Varchar && v.typ != nullType:
			b.hostOnly("|| on %s", v.typ)
		}
	}
	return b.onText("concat", b.cast(x, t, false), b.cast(y, plan.Varchar, false))
}

// concatAll binds concat(), which skips NULLs in most dialects.
func (b *binder) concatAll(args []value) value {
	empty := typed(plan.Lit(plan.Text(""), plan.Varchar))
	result := empty
	for _, v := range args {
		if v = b.concat(v, empty); b.StrictConcat {
			b.differs("concat")
		} else {
			v = b.coalesce([]value{v, empty})
		}
		result = b.concat(result, v)
	}
	return result
}

func (b *binder) chr(code int64) value {
	if code < 1 || code > unicode.MaxRune || !utf8.ValidRune(rune(code)) || code > unicode.MaxASCII && b.Foreign {
		refuse("chr(%d)", code)
	}
	return typed(plan.Lit(plan.Text(string(rune(code))), plan.Varchar))
}

func (b *binder) like(name string, x, pattern value) value {
	args := []value{b.text(x), b.text(pattern)}
	if strings.HasSuffix(name, "*") || x.typ == plan.NoCase || pattern.typ == plan.NoCase {
		args = []value{apply("lower", args[0]), apply("lower", args[1])}
	}
	if strings.HasPrefix(name, "!") {
		return apply(plan.OpNot, apply(plan.OpLike, args...))
	}
	return apply(plan.OpLike, args...)
}
