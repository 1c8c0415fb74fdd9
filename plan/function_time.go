package plan

import (
	"fmt"
	"time"
)

var timeFunctions = []*Function{
	datePart("year", "extract(year FROM {0})", time.Time.Year),
	datePart("month", "extract(month FROM {0})", func(t time.Time) int { return int(t.Month()) }),
	datePart("day", "extract(day FROM {0})", time.Time.Day),
	{Op: "add_days", Params: []Type{Date, Integer}, Result: Date, Strict: true, SQL: "{0} + {1}", fails: always,
		apply: func(_ *Expr, a []Value) (Value, error) {
			sum := Days(a[0].n + a[1].n)
			if year := sum.Time().Year(); year < 1600 || year > 9999 {
				return Value{}, fmt.Errorf("a date in the year %d: %w", year, ErrUndefined)
			}
			return sum, nil
		}},
}

// datePart takes a DATE or a TIMESTAMP.
func datePart(op Op, sql string, part func(time.Time) int) *Function {
	return &Function{Op: op, Strict: true, SQL: sql,
		infer: func(e *Expr) (Type, bool) {
			return BigInt, allOf(e.args, Date, 1, 1) || allOf(e.args, Timestamp, 1, 1)
		},
		apply: pure(func(a []Value) Value { return Int(int64(part(a[0].Time()))) })}
}
