package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

func (e *explained) print(w io.Writer) {
	indent := func(body string) string { return casetext.Indent(strings.TrimRight(body, "\n"), "  ") }
	section := func(title, body string) { fmt.Fprintf(w, "%s\n%s\n\n", title, indent(body)) }
	section("plan:", e.Plan)
	for i, s := range e.Steps {
		if s.Guilty {
			fmt.Fprintf(w, ">>> the guilty step (%s):\n", e.StepBasis)
		}
		if s.Guilty && s.Diff == "" {
			s.Diff = "(the text of the plan does not show the change)"
		}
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
		fmt.Fprintf(w, "optimized plan:\n%s\n", indent(e.Optimized))
	}
	if !e.Verdict.Faulty() {
		return
	}
	fmt.Fprintf(w, "\n%s on %s %s: %s\n", e.Verdict, e.Target, e.Version, e.Reason)
	marked := slices.IndexFunc(e.Steps, func(s explainedStep) bool { return s.Guilty })
	switch {
	case marked >= 0:
		fmt.Fprintf(w, "guilty step: %d. %s (%s)\n", marked+1, e.Step, e.StepBasis)
	case e.Step != "":
		fmt.Fprintf(w, "guilty step: %s (%s)\n", e.Step, e.StepBasis)
		if e.StepDiff != "" && e.Error == "" {
			fmt.Fprintf(w, "with only the blamed switches on, it does this:\n%s\n", indent(e.StepDiff))
		}
	case e.StepBasis != "":
		fmt.Fprintf(w, "guilty step: none; the fault lies %s\n", e.StepBasis)
	default:
		fmt.Fprintln(w, "guilty step: not known")
	}
}
