package duckinfo

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
	"github.com/planfuzz/planfuzz/plan"
)

// estimates match the row counts in a plan, which change when its shape does not.
var estimates = regexp.MustCompile(`(?i),?\s*"_*Estimated.Cardinality_*": *"?\d+"?`)

// tracer finds the passes without which a plan would differ. DuckDB does not
// say, so it compares plans: passes that often matter are tried alone, and
// the rest in groups that are halved only if they matter.
type tracer struct {
	traces int
	hits   map[string]int
}

// fired returns the passes that change the request's plan.
func (t *tracer) fired(passes []string, req engine.Request, run runner) ([]string, error) {
	fired := []string{}
	if req.Unoptimized {
		return fired, nil
	}
	if t.hits == nil {
		t.hits = map[string]int{}
	}
	without := func(group []string) (string, error) {
		rows, err := run("EXPLAIN (FORMAT JSON) "+lexical.First(req.SQL), slices.Concat(req.Off, group))
		return estimates.ReplaceAllString(planText(rows), ""), err
	}
	full, err := without(nil)
	if err != nil {
		return nil, err
	}
	if req.Watch != "" {
		// One pass says nothing of how often the others matter.
		t, passes = &tracer{hits: map[string]int{}}, []string{req.Watch}
	}
	for groups := t.groups(passes, req.Off); len(groups) > 0; groups = groups[1:] {
		group := groups[0]
		text, err := without(group)
		// A plan that cannot be made without the group is a plan that it changes.
		var failure *engine.Error
		switch {
		case err != nil && (!errors.As(err, &failure) || failure.Kind != engine.Rejected && failure.Kind != engine.Failed):
			return nil, err
		case text == full:
		case len(group) == 1:
			fired = append(fired, group[0])
			t.hits[group[0]]++
		default:
			groups = append(groups, group[:len(group)/2], group[len(group)/2:])
		}
	}
	t.traces++
	slices.SortFunc(fired, func(a, b string) int { return slices.Index(passes, a) - slices.Index(passes, b) })
	return fired, nil
}

func (t *tracer) groups(passes, off []string) (groups [][]string) {
	var rare []string
	for _, pass := range passes {
		switch {
		case slices.Contains(off, pass):
		case 4*t.hits[pass] > t.traces:
			groups = append(groups, []string{pass})
		default:
			rare = append(rare, pass)
		}
	}
	return slices.AppendSeq(groups, slices.Chunk(rare, 10))
}

// planText returns the plan in the rows of an EXPLAIN.
func planText(rows []plan.Row) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row[len(row)-1].Text())
	}
	return text.String()
}
