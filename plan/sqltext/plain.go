package sqltext

import (
	"math"

	"github.com/planfuzz/planfuzz/plan"
)

// omissions is what a query leaves out to read as a person's. The right answer
// stays the same, but the engine may plan it otherwise, or refuse it.
type omissions struct {
	// literalCasts are those of numbers, and casts to the type that a value has.
	literalCasts bool
	nullCasts    bool
	// callCasts are those of inexact results.
	callCasts bool
	// dataCasts are those of integers that a column's declared type makes needless, in a list or a struct too.
	dataCasts bool
	// textCasts are those of the texts that functions are given.
	textCasts bool
	// nullOrder is NULLS FIRST or NULLS LAST where that is the engine's default.
	nullOrder bool
	// integerTypes is set if no integer of the case is large enough for its type to matter.
	integerTypes bool
}

// PlainForms returns changes for [Dialect.With] that each make a query read
// more like a person's, and keep its right answers. A fault may need what one
// leaves out, so try them one by one.
func PlainForms() []string {
	return []string{
		`{"plain_literals":true}`,
		`{"plain_nulls":true}`,
		`{"plain_calls":true}`,
		`{"plain_data":true}`,
		`{"plain_texts":true}`,
		`{"default_null_order":true}`,
		`{"alias_computed":false}`,
	}
}

func (d *Dialect) omissionsFor(c *plan.Case) omissions {
	omit := d.plain
	if omit.literalCasts || omit.callCasts {
		// With nothing lacking, the checker sees the whole plan.
		k := checker{Dialect: &Dialect{syntax: d.syntax}}
		k.node(c.Query)
		// A bare number may be an INTEGER where the plan has a BIGINT.
		room := min(k.headroom, math.Sqrt(math.MaxInt32/4))
		omit.integerTypes = k.missing == "" && (k.headroom == 0 || k.largest <= room)
	}
	return omit
}

// intoColumns notes that values go into columns of declared types, until the function that it returns is called.
func (p *printer) intoColumns() (done func()) {
	p.bareIntegers = p.plain.dataCasts
	return func() { p.bareIntegers = false }
}

// direction spells the order of a sort key.
func (p *printer) direction(k plan.SortKey) string {
	text := when(k.Desc, " DESC")
	switch {
	case p.omit.nullOrder && p.sortsNullsByDefault(k):
		return text
	case k.NullsFirst:
		return text + " NULLS FIRST"
	}
	return text + " NULLS LAST"
}

func (d *syntax) sortsNullsByDefault(k plan.SortKey) bool {
	switch d.nulls {
	case "first":
		return k.NullsFirst
	case "last":
		return !k.NullsFirst
	case "smallest":
		return k.NullsFirst != k.Desc
	case "largest":
		return k.NullsFirst == k.Desc
	}
	return false
}
