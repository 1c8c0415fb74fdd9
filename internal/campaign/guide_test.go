package campaign

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
)

func TestChoosingAmongCasesHelpsARuleThatNeedsSeveralFeatures(t *testing.T) {
	g, err := gen.New(gen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	hits := func(tries int) (n int) {
		guide := &guide{rule: "rule", tries: tries, reward: map[plan.Feature]*mean{}, odds: odds{}}
		for index := range uint64(600) {
			c := guide.steer(mix(index), func(favour []plan.Feature) *plan.Case { return g.Steered(1, index, favour) })
			r := &result{features: plan.Features(c)}
			has := func(f plan.Feature) bool { return slices.Contains(r.features, f) }
			if has("correlated") && has("aggregate") && has("outer_join") {
				r.Fired = []string{guide.rule}
				n++
			}
			guide.learn(r)
		}
		return n
	}
	favoured, chosen := hits(1), hits(engineTries)
	if favoured == 0 || chosen < 2*favoured {
		t.Errorf("%d cases fire it by favour alone, and %d by choice; want twice as many", favoured, chosen)
	}
}
