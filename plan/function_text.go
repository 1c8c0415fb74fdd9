package plan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OpLike matches text against a pattern with % and _, and no escape character.
const OpLike Op = "like"

var textFunctions = []*Function{
	textRow(OpLike, Boolean, 2, "{0} LIKE {1}", func(a []Value) Value {
		return Bool(like([]rune(a[0].Text()), []rune(a[1].Text())))
	}),
	textRow("concat", Varchar, 2, "{0} || {1}", func(a []Value) Value { return Text(a[0].Text() + a[1].Text()) }),
	caseMapping("upper", strings.ToUpper),
	caseMapping("lower", strings.ToLower),
	textRow("length", BigInt, 1, "length({0})", func(a []Value) Value {
		return Int(int64(utf8.RuneCountInString(a[0].Text())))
	}),
	{Op: "substring", Params: []Type{Varchar, BigInt, BigInt}, Result: Varchar, Strict: true,
		SQL: "substring({0}, {1}, {2})", apply: applySubstring,
		fails: func(e *Expr) bool { return !smallLiteral(e.args[1]) || !smallLiteral(e.args[2]) }},
}

func textRow(op Op, result Type, arity int, sql string, f func(a []Value) Value) *Function {
	params := make([]Type, arity)
	for i := range params {
		params[i] = Varchar
	}
	return &Function{Op: op, Params: params, Result: result, Strict: true, SQL: sql, apply: pure(f)}
}

// caseMapping is undefined where engines differ: on ß, and on cased letters past Latin-1.
func caseMapping(op Op, f func(string) string) *Function {
	disputed := func(r rune) bool {
		return r == 'ß' || r > unicode.MaxLatin1 && unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt)
	}
	return &Function{Op: op, Params: []Type{Varchar}, Result: Varchar, Strict: true, SQL: string(op) + "({0})",
		apply: func(_ *Expr, a []Value) (Value, error) {
			if strings.ContainsFunc(a[0].Text(), disputed) {
				return Value{}, fmt.Errorf("the case of the letters in %s: %w", a[0], ErrUndefined)
			}
			return Text(f(a[0].Text())), nil
		}}
}

// smallLiteral reports whether e is a constant that no engine finds out of range.
func smallLiteral(e *Expr) bool { return e.op == OpLiteral && e.value.n >= 0 && e.value.n < 1<<16 }

func applySubstring(_ *Expr, a []Value) (Value, error) {
	s, start, length := []rune(a[0].Text()), a[1].n, a[2].n
	if start < 1 || length < 0 || start >= 1<<31 || length >= 1<<31 {
		return Value{}, fmt.Errorf("substring from %d for %d: %w", start, length, ErrUndefined)
	}
	from := min(start-1, int64(len(s)))
	return Text(string(s[from:min(from+length, int64(len(s)))])), nil
}

// like backtracks to the last % only, so it takes quadratic time at worst.
func like(s, pattern []rune) bool {
	i, p, star, resume := 0, 0, -1, 0
	for i < len(s) {
		switch {
		case p < len(pattern) && pattern[p] == '%':
			star, resume = p, i
			p++
		case p < len(pattern) && (pattern[p] == '_' || pattern[p] == s[i]):
			i, p = i+1, p+1
		case star >= 0:
			resume++
			i, p = resume, star+1
		default:
			return false
		}
	}
	return strings.Trim(string(pattern[p:]), "%") == ""
}
