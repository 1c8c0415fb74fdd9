package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/plan"
)

// allRules names the one step of an engine that shows only its first plan and its last.
const allRules = "all rules at once"

func explainEngine(ctx context.Context, r *replay.Replayer, path string) (*explained, error) {
	f, err := r.Read(path)
	if err != nil {
		return nil, err
	}
	spec, err := r.Spec(path, f)
	if err != nil {
		return nil, err
	}
	session, err := spec.Opener(r.TextReference)(ctx)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	j, info := session.Judge, session.Judge.Target.Info()
	prepared, err := r.Prepare(ctx, path, f, spec, info.Dialect)
	if err != nil {
		return nil, err
	}
	c := finding.Pin(prepared.Case, spec.Pinned())

	steps, err := j.Steps(ctx, c, nil)
	if err != nil {
		return nil, err
	}
	e := newExplained(info)
	if err := e.addVerdict(ctx, j, c); err != nil {
		return nil, err
	}
	e.addSteps(steps)
	for _, s := range e.Steps {
		if !slices.Contains(e.Fired, s.Rule) {
			e.Fired = append(e.Fired, s.Rule)
		}
	}
	switch {
	case len(steps) > 0:
		return e, nil
	case e.Verdict == judge.Unsupported:
		e.Unsupported = e.Reason
		return e, nil
	}
	return e, e.addEnds(ctx, j, c)
}

// addEnds is for an engine that does not list its steps.
func (e *explained) addEnds(ctx context.Context, j *judge.Judge, c *plan.Case) error {
	before, after, err := j.Target.Plans(ctx, c)
	if err != nil {
		return err
	}
	if before == "" && after == "" {
		return fmt.Errorf("%s sends neither `steps` nor a `plan`; see the worker protocol in docs/engines.md", e.Target)
	}
	steps := []engine.Step{{Plan: before}}
	if after != before {
		steps = append(steps, engine.Step{Rule: allRules, Plan: after})
	}
	e.addSteps(steps)
	return nil
}
