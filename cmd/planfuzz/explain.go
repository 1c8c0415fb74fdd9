package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// explained is what `explain --json` prints.
type explained struct {
	Fired       []string   `json:"fired"`
	Plan        string     `json:"plan"`
	Steps       []step     `json:"steps"`
	Optimized   string     `json:"optimized"`
	Held        []heldBack `json:"held"`
	Error       string     `json:"error,omitempty"`
	Unsupported string     `json:"unsupported,omitempty"`
}

type step struct {
	Rule string `json:"rule"`
	Diff string `json:"diff"`
}

type heldBack struct {
	Rule    string `json:"rule"`
	Guard   string `json:"guard"`
	Doc     string `json:"doc"`
	At      string `json:"at"`
	Faulted bool   `json:"faulted"`
}

func explainCommand() *cobra.Command {
	var f targetFlags
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show what the builtin optimizer does to a query, rule by rule",
		Args:  takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.Name != "" && f.Name != "builtin" {
				return errors.New("explain shows the rules of the builtin target only")
			}
			r, err := f.replayer(cmd)
			if err != nil {
				return err
			}
			defer r.Close()
			c, opt, err := r.ForBuiltin(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			e := explain(c, opt)
			if f.json {
				err = printJSON(cmd.OutOrStdout(), e)
			} else if c.Unbound == nil {
				e.print(cmd.OutOrStdout())
			}
			switch {
			case c.Unbound != nil:
				return fmt.Errorf("%s is unsupported: %w", args[0], c.Unbound)
			case err == nil && e.Error != "":
				return exitFindings
			}
			return err
		},
	}
	cmd.Flags().StringVar(&f.Name, "target", "", "only builtin can be explained")
	f.addRules(cmd)
	addJSON(cmd, &f.json)
	return cmd
}

func explain(c replay.Prepared, opt optimizer.Options) explained {
	e := explained{Fired: []string{}, Steps: []step{}, Held: []heldBack{}}
	if c.Unbound != nil {
		e.Unsupported = c.Unbound.Error()
		return e
	}
	opt.Trace = true
	batches := rules.Batches()
	result, err := optimizer.Optimize(c.Query, batches, opt.ForCase(c.Case))
	e.Plan, e.Fired = plan.Format(c.Query), append(e.Fired, result.Fired...)
	if err != nil {
		e.Error = err.Error()
	} else {
		e.Optimized = plan.Format(result.Plan)
	}
	for _, s := range result.Steps {
		diff := udiff.Unified("", "", plan.Format(s.Before), plan.Format(s.After))
		lines := strings.SplitAfter(diff, "\n")
		e.Steps = append(e.Steps, step{s.Rule, strings.Join(lines[min(2, len(lines)):], "")})
	}
	docs := map[string]string{}
	for _, r := range optimizer.Rules(batches) {
		for _, g := range r.Guards {
			docs[r.Name+"/"+g.Name] = g.Doc
		}
	}
	for _, h := range result.Holds {
		at, _, _ := strings.Cut(plan.Format(h.Node), "\n")
		name := h.Rule + "/" + h.Guard
		e.Held = append(e.Held, heldBack{h.Rule, h.Guard, docs[name], at, slices.Contains(opt.Faults, name)})
	}
	return e
}

func (e explained) print(w io.Writer) {
	section := func(title, body string) {
		fmt.Fprintf(w, "%s\n%s\n\n", title, casetext.Indent(strings.TrimRight(body, "\n"), "  "))
	}
	section("plan:", e.Plan)
	for i, s := range e.Steps {
		section(fmt.Sprintf("%d. %s", i+1, s.Rule), s.Diff)
	}
	for _, h := range e.Held {
		what := "held back by"
		if h.Faulted {
			what = "not held back, because of --fault, by"
		}
		section(fmt.Sprintf("%s %s/%s:", what, h.Rule, h.Guard), h.Doc+"\nat "+h.At)
	}
	switch {
	case e.Error != "":
		fmt.Fprintln(w, e.Error)
	case len(e.Steps) == 0:
		fmt.Fprintln(w, "no rule fired")
	default:
		fmt.Fprintf(w, "optimized plan:\n%s\n", casetext.Indent(strings.TrimRight(e.Optimized, "\n"), "  "))
	}
}
