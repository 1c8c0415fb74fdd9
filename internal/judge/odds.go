package judge

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
)

// FalseAlarm bounds the chance that a statistical test convicts a sound engine.
const FalseAlarm = 1e-9

// conviction is the log of the likelihood ratio that convicts. The ratio is a
// martingale of mean 1 on a sound engine, so by Ville's inequality it ever
// reaches 1e9 with probability at most 1e-9, however often it is looked at.
var conviction = math.Log(1 / FalseAlarm)

// suspicion is enough for a [Question.Hasty] verdict, and takes under half as many runs.
var suspicion = math.Log(1e4)

// priorWeight is how many runs the expected odds count for in the alternative.
const priorWeight = 2

// oddsTest is a sequential test that answers come at their exact odds.
type oddsTest struct {
	views []*view
	runs  int
	// proof is the evidence that convicts.
	proof float64
}

// view sorts answers into classes. A coarse view convicts in fewer runs.
type view struct {
	classOf  func([]plan.Row) string
	odds     map[string]float64
	seen     map[string]int
	logRatio float64
}

func newOddsTest(l *legal) *oddsTest {
	t := &oddsTest{proof: conviction}
	for _, classOf := range []func([]plan.Row) string{rows.BagKey, rowCount, distinctCount} {
		v := &view{classOf: classOf, odds: oddsBy(l, classOf), seen: map[string]int{}}
		if len(v.odds) > 1 {
			t.views = append(t.views, v)
		}
	}
	return t
}

func oddsBy(l *legal, classOf func([]plan.Row) string) map[string]float64 {
	odds := map[string]float64{}
	for _, o := range l.Outcomes {
		odds[classOf(o.Rows)] += o.Probability
	}
	return odds
}

func rowCount(rows []plan.Row) string { return strconv.Itoa(len(rows)) }

func distinctCount(answer []plan.Row) string {
	return strconv.Itoa(len(slices.Compact(rows.Keys(answer))))
}

// convicts observes legal answers, and stops at the one with which the odds are surely wrong.
func (t *oddsTest) convicts(answers [][]plan.Row) bool {
	for _, answer := range answers {
		t.observe(answer)
		if t.evidence() >= t.proof {
			return true
		}
	}
	return false
}

// observe takes a legal answer. Each view bets on what it has seen so far: the
// predictive odds of a Dirichlet prior, against the exact ones.
func (t *oddsTest) observe(rows []plan.Row) {
	for _, v := range t.views {
		class := v.classOf(rows)
		exact := v.odds[class]
		learned := (float64(v.seen[class]) + priorWeight*exact) / float64(t.runs+priorWeight)
		v.logRatio += math.Log(learned / exact)
		v.seen[class]++
	}
	t.runs++
}

// evidence is the log of the views' mean likelihood ratio.
func (t *oddsTest) evidence() float64 {
	if len(t.views) == 0 {
		return math.Inf(-1)
	}
	var sum float64
	for _, v := range t.views {
		sum += math.Exp(v.logRatio)
	}
	return math.Log(sum / float64(len(t.views)))
}

// surplus describes the answer that came most in excess of its odds.
func (t *oddsTest) surplus(answers [][]plan.Row) (rows []plan.Row, reason string) {
	whole, most := t.views[0], math.Inf(-1)
	for _, answer := range answers {
		class := whole.classOf(answer)
		if excess := float64(whole.seen[class]) - whole.odds[class]*float64(t.runs); excess > most {
			most, rows = excess, answer
			reason = fmt.Sprintf("this answer has probability %.3g but came in %d of %d runs", whole.odds[class], whole.seen[class], t.runs)
		}
	}
	return rows, reason
}
