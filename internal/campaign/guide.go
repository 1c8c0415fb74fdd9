package campaign

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// guide learns which features make rules fire, and has the generator favour them.
type guide struct {
	// rule is the one rule to reward. If it is empty, rare rules and pairs are.
	rule string

	mu       sync.Mutex
	all      mean
	features []plan.Feature
	reward   map[plan.Feature]*mean
	seen     map[[2]string]int
}

// mean is an average that forgets, since what is rare changes.
type mean struct{ sum, weight float64 }

func (m *mean) add(x float64) { m.sum, m.weight = m.sum*0.998+x, m.weight*0.998+1 }

func newGuide(rule string) *guide {
	return &guide{rule: rule, reward: map[plan.Feature]*mean{}, seen: map[[2]string]int{}}
}

func (g *guide) learn(r *result) {
	if g == nil || !r.traced && r.hits == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	reward := g.worth(r)
	g.all.add(reward)
	for _, f := range r.features {
		if g.reward[f] == nil {
			g.reward[f], g.features = &mean{}, append(g.features, f)
		}
		g.reward[f].add(reward)
	}
}

func (g *guide) worth(r *result) (reward float64) {
	if g.rule != "" {
		if slices.Contains(r.Fired, g.rule) {
			return 1
		}
		return 0
	}
	if r.hits != nil {
		return 0 // more of a bug that is already found
	}
	for _, a := range r.Fired {
		for _, b := range r.Fired {
			if pair := [2]string{a, b}; a <= b {
				g.seen[pair]++
				reward = max(reward, 1/float64(g.seen[pair]))
			}
		}
	}
	return reward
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
