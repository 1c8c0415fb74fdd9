package judge

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

func TestMinimalFindsExactlyTheNeededSwitches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var all, needed []string
		for i := range 1 + random.IntN(60) {
			if all = append(all, strconv.Itoa(i)); random.IntN(15) == 0 {
				needed = append(needed, all[i])
			}
		}
		if needed == nil {
			needed = all[:1]
		}
		got := minimal(all, func(on []string) bool {
			return !slices.ContainsFunc(needed, func(s string) bool { return !slices.Contains(on, s) })
		})
		if !slices.Equal(got, needed) {
			t.Fatalf("of %d switches: got %v, want %v", len(all), got, needed)
		}
	}
}

// convictions counts the series in which three rows, each kept with
// probability keep, are convicted of not being kept with probability 1/2.
func convictions(keep float64, series int) (n int) {
	answer := func(mask int) (rows []plan.Row) {
		for i := range 3 {
			if mask>>i&1 == 1 {
				rows = append(rows, plan.Row{plan.Int(int64(i))})
			}
		}
		return rows
	}
	l := &legal{Answers: &eval.Answers{}}
	for mask := range 8 {
		l.Outcomes = append(l.Outcomes, eval.Outcome{Rows: answer(mask), Probability: 1.0 / 8})
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range series {
		for test := newOddsTest(l); test.runs < 256; {
			mask := 0
			for i := range 3 {
				if random.Float64() < keep {
					mask |= 1 << i
				}
			}
			if test.observe(answer(mask)); test.evidence() >= conviction {
				n++
				break
			}
		}
	}
	return n
}

func TestOddsTestConvictsOnlyWrongOdds(t *testing.T) {
	if n := convictions(0.5, 500); n != 0 {
		t.Errorf("%d fair series were convicted", n)
	}
	if n := convictions(0.25, 100); n != 100 {
		t.Errorf("only %d of 100 series with a filter applied twice were convicted", n)
	}
}
