package eval

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// reduce computes an aggregate function of the first value of each input's
// row. None of them is NULL.
func (m *machine) reduce(call *plan.Agg, inputs []entry) plan.Value {
	m.spend(len(inputs))
	if m.err != nil {
		if i := slices.IndexFunc(inputs, func(e entry) bool { return poisoned(e.row[0]) }); i >= 0 {
			return inputs[i].row[0]
		}
	}
	if call.Func == plan.Count {
		return plan.Int(int64(len(inputs)))
	}
	if len(inputs) == 0 {
		return plan.Null()
	}
	switch call.Func {
	case plan.Min, plan.BoolAnd:
		return m.extreme(inputs, call.Col.Type, 1)
	case plan.Max, plan.BoolOr:
		return m.extreme(inputs, call.Col.Type, -1)
	case plan.Sum:
		return m.sum(inputs)
	case plan.Avg:
		return m.average(m.sum(inputs), len(inputs))
	case plan.StringAgg:
		parts := make([]string, len(inputs))
		for i := range inputs {
			parts[i] = inputs[i].row[0].Text()
		}
		return plan.Text(strings.Join(parts, call.Args[1].Value().Text()))
	}
	panic(undefined("the aggregate " + string(call.Func)))
}

// extreme returns the least value if direction is 1, and the greatest if it is -1.
func (m *machine) extreme(inputs []entry, t plan.Type, direction int) plan.Value {
	best := append(m.entries.take(2)[:0], inputs[0])
	for _, in := range inputs[1:] {
		if order := direction * t.Compare(in.row[0], best[0].row[0]); order < 0 {
			best = append(best[:0], in)
		} else if order == 0 && !in.row[0].Identical(best[0].row[0]) {
			best = append(best, in)
		}
	}
	return m.representative(best, 0)
}

// sum is undefined wherever the order of the additions could matter.
func (m *machine) sum(inputs []entry) plan.Value {
	first := inputs[0].row[0]
	if first.Kind() == plan.KindDouble {
		return m.floatSum(inputs)
	}
	var gains, losses int64
	for i := range inputs {
		n := inputs[i].row[0].Int()
		gains, losses = gains+max(n, 0), losses+min(n, 0)
		if gains < 0 || losses > 0 || n < 0 && losses == 0 {
			panic(undefined("a sum beyond 64 bits"))
		}
	}
	if first.Kind() == plan.KindInt {
		return plan.Int(gains + losses)
	}
	return plan.Decimal(gains+losses, first.Scale())
}

func (m *machine) floatSum(inputs []entry) plan.Value {
	sum, size := math.Copysign(0, -1), 0.0
	lowestBit, terms := math.MaxInt, 0
	for i := range inputs {
		f := inputs[i].row[0].Float()
		sum += f
		if f != 0 && !math.IsNaN(f) && !math.IsInf(f, 0) {
			fraction, exponent := math.Frexp(math.Abs(f))
			lowestBit = min(lowestBit, exponent-53+bits.TrailingZeros64(uint64(fraction*(1<<53))))
			size, terms = size+math.Abs(f), terms+1
		}
	}
	// No partial sum is rounded if the bits of all terms fit in one mantissa.
	if terms > 2 && size >= math.Ldexp(1, lowestBit+53) || math.IsInf(size, 0) {
		panic(undefined("a DOUBLE sum that depends on the order of its terms"))
	}
	// An engine may start from the first term, or from a positive zero.
	if sum == 0 && math.Signbit(sum) && m.used().zeroSign && m.choose(2) == 0 {
		sum = 0
	}
	return m.portable(plan.Float(sum))
}

func (m *machine) average(sum plan.Value, count int) plan.Value {
	if sum.Kind() == plan.KindDouble {
		return plan.Float(sum.Float() / float64(count))
	}
	divisor := float64(count) * math.Pow10(sum.Scale())
	quotient := float64(sum.Int()) / divisor
	if sum.Int() > 1<<53 || sum.Int() < -1<<53 || divisor > 1<<53 {
		panic(undefined("an average beyond the precision of a DOUBLE"))
	}
	// Dividing in extended precision rounds twice. With a large divisor, that
	// can change the last bit.
	if divisor > 1<<10 {
		extended, _ := new(big.Float).SetPrec(64).Quo(big.NewFloat(float64(sum.Int())), big.NewFloat(divisor)).Float64()
		if extended != quotient && m.choose(2) == 1 {
			quotient = extended
		}
	}
	return plan.Float(quotient)
}
