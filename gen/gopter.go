package gen

import (
	"slices"

	"github.com/leanovate/gopter"

	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// Cases returns a gopter generator of *[plan.Case]. Its shrinker keeps to the
// options' Without and Dialect.
func (g *Generator) Cases() gopter.Gen {
	return func(params *gopter.GenParameters) *gopter.GenResult {
		own := *g // gopter may run several workers
		return gopter.NewGenResult(own.Case(params.NextUint64(), 0), g.shrinker)
	}
}

func (g *Generator) shrinker(value any) gopter.Shrink {
	var candidates []*plan.Case
	if c, ok := value.(*plan.Case); ok {
		candidates = slices.Collect(shrink.Plans(c))
	}
	return func() (any, bool) {
		for len(candidates) > 0 {
			c := candidates[0]
			if candidates = candidates[1:]; g.allows(c) {
				return c, true
			}
		}
		return nil, false
	}
}
