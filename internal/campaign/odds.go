package campaign

import (
	"math"

	"github.com/planfuzz/planfuzz/plan"
)

// odds is a logistic regression from a case's features to whether it fires a rule. It learns
// one case at a time, by AdaGrad, so that a rare feature takes large steps for longer.
type odds map[plan.Feature]weight

type weight struct{ value, squaredErrors float64 }

// always is the feature that each case has.
const always plan.Feature = ""

func (o odds) chance(features []plan.Feature) float64 {
	sum := o[always].value
	for _, f := range features {
		sum += o[f].value
	}
	return 1 / (1 + math.Exp(-sum))
}

// learn takes a case whose outcome is 0 or 1.
func (o odds) learn(features []plan.Feature, outcome float64) {
	const rate = 0.5
	miss := outcome - o.chance(features)
	for _, f := range append([]plan.Feature{always}, features...) {
		w := o[f]
		w.squaredErrors += miss * miss
		w.value += rate * miss / math.Sqrt(1+w.squaredErrors)
		o[f] = w
	}
}
