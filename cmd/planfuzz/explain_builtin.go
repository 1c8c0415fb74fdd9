package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

type heldBack struct {
	Rule    string `json:"rule"`
	Guard   string `json:"guard"`
	Doc     string `json:"doc"`
	At      string `json:"at"`
	Faulted bool   `json:"faulted"`
}

// explainBuiltin asks the optimizer itself, which also tells what its guards held back.
func explainBuiltin(cmd *cobra.Command, r *replay.Replayer, path string) (*explained, error) {
	if r.Flags.Name == "" {
		noteOtherTarget(cmd, r, path)
	}
	c, opt, err := r.ForBuiltin(cmd.Context(), path)
	if err != nil {
		return nil, err
	}
	batches := rules.Batches()
	j := &judge.Judge{Target: judge.Builtin(batches, opt, nil)}
	e := newExplained(j.Target.Info())
	if c.Unbound != nil {
		e.Unsupported = c.Unbound.Error()
		return e, nil
	}
	opt.Trace = true
	result, failure := optimizer.Optimize(c.Query, batches, opt.ForCase(c.Case))
	steps := []engine.Step{{Plan: plan.Format(c.Query)}}
	for _, s := range result.Steps {
		steps = append(steps, engine.Step{Rule: s.Rule, Plan: plan.Format(s.After)})
	}
	if failure != nil {
		steps = append(steps, engine.Step{Plan: failure.Error(), Failed: true})
	}
	if err := e.addVerdict(cmd.Context(), j, c.Case); err != nil {
		return nil, err
	}
	e.addSteps(steps)
	e.Fired = append(e.Fired, result.Fired...)
	e.addHolds(result, batches, opt.Faults)
	return e, nil
}

// noteOtherTarget says that the file's own target is not the one shown. An unreadable file is reported later.
func noteOtherTarget(cmd *cobra.Command, r *replay.Replayer, path string) {
	f, err := r.Read(path)
	if err != nil || f.Target == "" || f.Target == "builtin" {
		return
	}
	flag := "--worker CMD"
	if slices.Contains(target.Names(), f.Target) {
		flag = "--target " + f.Target
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "planfuzz: this shows the builtin optimizer; for the file's own target, add", flag)
}

func (e *explained) addHolds(result optimizer.Result, batches []optimizer.Batch, faults []string) {
	docs := map[string]string{}
	for _, r := range optimizer.Rules(batches) {
		for _, g := range r.Guards {
			docs[r.Name+"/"+g.Name] = g.Doc
		}
	}
	for _, h := range result.Holds {
		at, _, _ := strings.Cut(plan.Format(h.Node), "\n")
		name := h.Rule + "/" + h.Guard
		e.Held = append(e.Held, heldBack{h.Rule, h.Guard, docs[name], at, slices.Contains(faults, name)})
	}
}
