package gen

import (
	"math"

	"github.com/planfuzz/planfuzz/plan"
)

// pool holds the few values that a database's rows and its queries' literals
// share, so that they often meet. Fractions are quarters: their sums are exact
// in any order.
type pool struct {
	ints    []int64
	doubles []float64
	texts   []plan.Value
	days    []int64
	// extreme is set if rows hold the ends of their types' ranges.
	extreme bool
	// inexact is set if some doubles are no small quarters, so that their sums depend on their order.
	inexact bool
	// mixed is set if a variant member's type differs from row to row.
	mixed bool
	// own has the values of an engine's type.
	own func(plan.Type) EngineType
}

var (
	digitTexts = textValues("1", "01", "2", "100", "0", "x")
	wordTexts  = textValues("a", "ab", "b", "", "abc", "B", "a%", "a_", "ba", " a", "é", "it's", "a long text past the prefix")
	caseTexts  = textValues("a", "A", "a", "A", "b", "B")
	// Both sides of the epoch, of a year's end, of a month's end, of a leap day and of a leap year's end.
	edgeDays = []int64{18262, 18261, 18263, 18292, 18293, 18321, 18322, 18627, 18628, 0, -1}
	// Around the ends of the integer types and of the integers that a DOUBLE holds.
	edgeInts = []int64{
		1<<15 - 1, -1 << 15, 1 << 15, 1 << 16, 1<<16 + 1, 127, 128, 255, 256, 1<<31 - 1, -1 << 31, 1 << 31,
		1 << 32, 1<<32 + 1, 1<<53 + 1, 1 << 53, 1<<63 - 1, -1 << 63, 1<<63 - 2,
	}
)

func textValues(texts ...string) []plan.Value {
	values := make([]plan.Value, len(texts))
	for i, s := range texts {
		values[i] = plan.Text(s)
	}
	return values
}

func newPool(c *choices, signedZero bool) *pool {
	p := &pool{extreme: c.chance(12), mixed: c.chance(55), days: sample(c, edgeDays, 3)}
	p.ints = append([]int64{1, 2}, sample(c, []int64{0, 0, 3, 3, -1, 4, 10, -2}, c.between(0, 3))...)
	p.doubles = append([]float64{1}, sample(c, []float64{0, 2, 1.5, 0.5, -1, 2.5, 1.25, -0.5}, 2)...)
	if c.chance(55) {
		p.doubles = append(p.doubles, math.NaN())
	}
	if c.chance(12) {
		p.doubles = append(p.doubles, math.Inf(oneOf(c, 1, -1)))
	}
	if signedZero && c.chance(30) {
		p.doubles = append(p.doubles[2:], 0, math.Copysign(0, -1))
	}
	switch c.below(5) {
	case 0, 1:
		p.texts = append(sample(c, wordTexts, 3), wordTexts[0])
	case 2:
		p.texts = digitTexts[:c.between(3, 5)]
	default:
		p.texts = append(sample(c, digitTexts[:5], 3), digitTexts[5])
	}
	return p
}

// addInexact adds doubles on which arithmetic rounds.
func (p *pool) addInexact(c *choices) {
	p.doubles = append(p.doubles, sample(c, []float64{0.1, 0.3, 1 << 53, -1 << 53}, 2)...)
	p.inexact = true
}

// value returns a value of type t that is not NULL.
func (p *pool) value(c *choices, t plan.Type) plan.Value {
	switch t.Kind() {
	case plan.KindBool:
		return plan.Bool(c.chance(50))
	case plan.KindInt:
		if p.extreme && c.chance(25) {
			return edgeInt(c, t)
		}
		return plan.Int(pick(c, p.ints))
	case plan.KindDouble:
		return plan.Float(pick(c, p.doubles))
	case plan.KindDecimal:
		return quarters(4*pick(c, p.ints)+oneOf[int64](c, 0, 0, 2, 1), t)
	case plan.KindText:
		if t == plan.NoCase {
			return pick(c, caseTexts)
		}
		return pick(c, p.texts)
	case plan.KindRanked:
		return pick(c, p.own(t).Values)
	case plan.KindDate:
		return plan.Days(pick(c, p.days))
	case plan.KindTimestamp:
		const hour = 3_600_000_000
		return plan.Micros(pick(c, p.days)*24*hour + oneOf[int64](c, 0, 0, 10*hour, 24*hour-1))
	}
	return p.nested(c, t)
}

// quarters returns n/4 as a decimal, cut to a half or a whole if the scale asks for it.
func quarters(n int64, t plan.Type) plan.Value {
	_, scale := t.Digits()
	if scale < 2 {
		n -= n % (4 >> scale)
	}
	return plan.Decimal(n*int64(math.Pow10(min(scale, 12)))/4, scale)
}

func edgeInt(c *choices, t plan.Type) plan.Value {
	n, _ := pickIf(c, edgeInts, func(n int64) bool { return t.Holds(plan.Int(n)) })
	return plan.Int(n)
}

func (p *pool) nullable(c *choices, t plan.Type, nulls int) plan.Value {
	if c.chance(nulls) {
		return plan.Null()
	}
	return p.value(c, t)
}

func (p *pool) nested(c *choices, t plan.Type) plan.Value {
	var names []string
	var items []plan.Value
	switch t.Kind() {
	case plan.KindList:
		for range oneOf(c, 1, 2, 2, 0, 3) {
			items = append(items, p.nullable(c, t.Elem(), 15))
		}
		return plan.List(items...)
	case plan.KindStruct:
		for _, f := range t.Fields() {
			names, items = append(names, f.Name), append(items, p.nullable(c, f.Type, 15))
		}
		return plan.Struct(names, items)
	}
	for _, name := range variantMembers {
		if !c.chance(15) {
			names, items = append(names, name), append(items, p.member(c))
		}
	}
	if len(names) == 0 || c.chance(25) {
		names, items = append(names, "r"), append(items, plan.Struct([]string{"p"}, []plan.Value{p.member(c)}))
	}
	return plan.Wrap(plan.Struct(names, items))
}

var variantMembers = []string{"p", "q"}

// member returns a variant's member: mostly a small integer, which every
// extraction can read.
func (p *pool) member(c *choices) plan.Value {
	if p.mixed && c.chance(40) {
		return oneOf(c, plan.Float(1.25), plan.Float(-3.25), plan.Int(100_000))
	}
	return plan.Int(pick(c, p.ints))
}
