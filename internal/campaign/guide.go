package campaign

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// guide learns which features make one rule fire, and has the generator favour them.
type guide struct {
	rule string

	mu       sync.Mutex
	all      mean
	features []plan.Feature
	reward   map[plan.Feature]*mean
}

// mean is an average that forgets, since steering changes which features meet.
type mean struct{ sum, weight float64 }

func (m *mean) add(x float64) { m.sum, m.weight = m.sum*0.998+x, m.weight*0.998+1 }

func newGuide(rule string) *guide {
	return &guide{rule: rule, reward: map[plan.Feature]*mean{}}
}

func (g *guide) learn(r *result) {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	reward := 0.0
	if slices.Contains(r.Fired, g.rule) {
		reward = 1
	}
	g.all.add(reward)
	for _, f := range r.features {
		if g.reward[f] == nil {
			g.reward[f], g.features = &mean{}, append(g.features, f)
		}
		g.reward[f].add(reward)
	}
}

func (g *guide) hasSeenItFire() bool {
	if g == nil {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.all.sum > 0
}

// favour picks up to two features, each by how far its reward exceeds the
// mean. A quarter of the cases stay unsteered, to go on learning.
func (g *guide) favour(salt uint64) (favour []plan.Feature) {
	if g == nil || salt%4 == 0 {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.all.sum == 0 {
		return nil
	}
	const doubt = 3 // cases' worth of belief that a feature is average
	average := g.all.sum / g.all.weight
	weights, total := make([]float64, len(g.features)), 0.0
	for i, f := range g.features {
		m := g.reward[f]
		lift := max(0, (m.sum+doubt*average)/(m.weight+doubt)/average-1)
		weights[i] = lift * lift
		total += weights[i]
	}
	random := rand.New(rand.NewPCG(salt, 0))
	for range 2 {
		at := random.Float64() * total
		for i, w := range weights {
			if at -= w; at < 0 {
				favour = append(favour, g.features[i])
				break
			}
		}
	}
	return slices.Compact(favour)
}
