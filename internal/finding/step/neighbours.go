package step

import (
	"context"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// maxNeighbours bounds the cases that are judged, and those whose steps are listed.
const maxNeighbours = 10

// neighbourSteps returns the steps of the passing neighbours whose plans differ from the case's.
// The others pass because of their data, which says nothing of a step.
func (s *search) neighbourSteps(ctx context.Context) (runs [][]engine.Step) {
	neighbours := s.nearest(s.neighbours)
	if len(neighbours) == 0 {
		neighbours = s.ownNeighbours(ctx)
	}
	for _, neighbour := range neighbours {
		steps := s.stepsOf(ctx, neighbour, s.off)
		if len(steps) > 0 && !slices.EqualFunc(steps, s.steps, sameStep) {
			runs = append(runs, steps)
		}
	}
	return runs
}

// ownNeighbours returns the shrinker's nearest candidates that pass.
func (s *search) ownNeighbours(ctx context.Context) (passing []*plan.Case) {
	for _, candidate := range s.nearest(slices.Collect(shrink.Plans(s.c))) {
		if s.err != nil {
			break
		}
		var got judge.Judgement
		got, s.err = s.judge.Ask(ctx, judge.Question{Case: candidate, Off: s.off, Effort: judge.Quick})
		if got.Verdict == judge.OK {
			passing = append(passing, candidate)
		}
	}
	return passing
}

// nearest returns a few of the cases with other queries or schemas: those that have lost the least.
func (s *search) nearest(cases []*plan.Case) []*plan.Case {
	type distant struct {
		c        *plan.Case
		distance int
	}
	own := outline(s.c)
	ownLines, seen := linesOf(own), map[string]bool{own: true}
	var others []distant
	for _, c := range cases {
		text := outline(c)
		if !seen[text] {
			seen[text] = true
			others = append(others, distant{c, len(without(ownLines, linesOf(text)))})
		}
	}
	slices.SortStableFunc(others, func(a, b distant) int { return a.distance - b.distance })
	var nearest []*plan.Case
	for _, other := range others[:min(len(others), maxNeighbours)] {
		nearest = append(nearest, other.c)
	}
	return nearest
}

// outline is what the optimizer goes by, as lines: the query, and the tables' constraints.
func outline(c *plan.Case) string {
	if c.Query == nil {
		return c.SQL
	}
	text := plan.Format(c.Query)
	for _, t := range c.Tables {
		text += fmt.Sprintf("\ntable %s %v %v", t.Name, t.Columns, t.Keys)
	}
	return text
}
