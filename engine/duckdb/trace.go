package duckdb

import (
	"context"
	"regexp"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
)

// estimates match the row counts in a plan, which change when its shape does not.
var estimates = regexp.MustCompile(`(?i),?\s*"Estimated.Cardinality": *"?\d+"?`)

// tracer finds the passes without which a plan would differ. DuckDB does not
// say, so it compares plans: passes that often matter are tried alone, and
// the rest in groups that are halved only if they matter.
type tracer struct {
	passes []string
	traces int
	hits   map[string]int
}

func (t *tracer) fired(ctx context.Context, s *session, req engine.Request) (fired []string, err error) {
	fired = []string{}
	if req.Unoptimized {
		return fired, nil
	}
	if t.passes == nil {
		if t.passes, err = passes(ctx, s); err != nil {
			return nil, err
		}
		t.hits = map[string]int{}
	}
	without := func(group []string) (string, error) {
		if err := s.configure(ctx, req.Settings, slices.Concat(req.Off, group), false); err != nil {
			return "", err
		}
		text, err := s.explain(ctx, "EXPLAIN (FORMAT JSON) ", req.SQL)
		return estimates.ReplaceAllString(text, ""), err
	}
	full, err := without(nil)
	if err != nil {
		return nil, err
	}
	for groups := t.groups(req.Off); len(groups) > 0; groups = groups[1:] {
		group := groups[0]
		text, err := without(group)
		switch {
		case err != nil && (ctx.Err() != nil || !s.alive(ctx)):
			// The query's answer stands; only its trace is lost.
			s.scripted, s.changed = true, true
			return nil, nil
		case text == full:
		case len(group) == 1:
			fired = append(fired, group[0])
			t.hits[group[0]]++
		default:
			groups = append(groups, group[:len(group)/2], group[len(group)/2:])
		}
	}
	t.traces++
	slices.SortFunc(fired, func(a, b string) int { return slices.Index(t.passes, a) - slices.Index(t.passes, b) })
	return fired, nil
}

func (t *tracer) groups(off []string) (groups [][]string) {
	var rare []string
	for _, pass := range t.passes {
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

func (s *session) alive(ctx context.Context) bool { return s.exec(ctx, "SELECT 1") == nil }
