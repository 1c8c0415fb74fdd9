package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// explained is what `explain --json` prints.
type explained struct {
	Target      string          `json:"target"`
	Version     string          `json:"version"`
	Fired       []string        `json:"fired"`
	Plan        string          `json:"plan"`
	Steps       []explainedStep `json:"steps"`
	Optimized   string          `json:"optimized"`
	Held        []heldBack      `json:"held"`
	Error       string          `json:"error,omitempty"`
	Unsupported string          `json:"unsupported,omitempty"`
	Verdict     judge.Verdict   `json:"verdict,omitempty"`
	Reason      string          `json:"reason,omitempty"`
	Step        string          `json:"step"`
	StepBasis   string          `json:"step_basis"`
	StepDiff    string          `json:"step_diff,omitempty"`
}

type explainedStep struct {
	Rule   string `json:"rule"`
	Diff   string `json:"diff"`
	Guilty bool   `json:"guilty,omitempty"`
}

func explainCommand() *cobra.Command {
	var f targetFlags
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show what an optimizer does to a query, step by step, and which step broke it",
		Args:  takes("one file", 1, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return explainFile(cmd, &f, args[0]) },
	}
	f.addTarget(cmd, "builtin")
	f.addRules(cmd)
	cmd.Flags().DurationVar(&f.Timeout, "timeout", 0, "the time that one query may take on an engine")
	addJSON(cmd, &f.json)
	return cmd
}

func explainFile(cmd *cobra.Command, f *targetFlags, path string) error {
	r, err := f.replayer(cmd)
	if err != nil {
		return err
	}
	defer r.Close()
	var e *explained
	if cmp.Or(f.Name, "builtin") == "builtin" && f.Worker == "" && f.Python == "" {
		e, err = explainBuiltin(cmd, r, path)
	} else {
		e, err = explainEngine(cmd.Context(), r, path)
	}
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(cmd.OutOrStdout(), e)
	} else if e.Unsupported == "" {
		e.print(cmd.OutOrStdout())
	}
	switch {
	case e.Unsupported != "":
		return fmt.Errorf("%s is unsupported: %s", path, e.Unsupported)
	case err == nil && e.Error != "":
		return exitFindings
	}
	return err
}

func newExplained(info engine.Info) *explained {
	return &explained{
		Target: info.Name, Version: info.Version,
		Fired: []string{}, Steps: []explainedStep{}, Held: []heldBack{},
	}
}

// addSteps takes the plans from a listing, whose first step is the plan that the optimizer was given.
// It follows addVerdict, since a guilty step is shown even if the plan's text hides what it did.
func (e *explained) addSteps(steps []engine.Step) {
	guilty := step.Result{Rule: e.Step, Diff: e.StepDiff}.Among(steps)
	for at, s := range steps {
		switch {
		case s.Failed:
			e.Optimized, e.Error = "", s.Plan
		case at == 0:
			e.Plan, e.Optimized = s.Plan, s.Plan
		case s.Plan != steps[at-1].Plan || at == guilty || e.Target == "builtin":
			e.Steps = append(e.Steps, explainedStep{s.Rule, step.Change(steps, at), at == guilty})
			e.Optimized = s.Plan
		}
	}
}

// addVerdict judges the case, and if it fails, finds the guilty step.
func (e *explained) addVerdict(ctx context.Context, j *judge.Judge, c *plan.Case) error {
	got, err := finding.Retry(ctx, j, c)
	e.Verdict, e.Reason = got.Verdict, got.Reason
	if err != nil || !got.Verdict.Faulty() {
		return err
	}
	blame, err := j.Blame(ctx, c, got, judge.Thorough)
	if err != nil {
		return err
	}
	guilty, err := step.Find(ctx, j, c, got, blame.Switches, nil)
	e.Step, e.StepBasis, e.StepDiff = guilty.Rule, guilty.Basis, guilty.Diff
	return err
}
