package casetext

import (
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
)

// CutShort is what to say of a case whose shrinking did not end.
const CutShort = "shrinking was cut short, so the case may not be minimal"

// Evidence shows the reason, the expected and actual answers, and what is known of the cause.
func Evidence(f *corpus.File) string {
	var b strings.Builder
	field := func(name string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&b, "%-9s %s\n", name, Printable(line))
				name = ""
			}
		}
	}
	field("why:", f.Reason)
	if f.Verdict == oracle.LostError {
		field("expected:", "an error")
	} else if HasRows(f) || len(f.Expected) > 0 {
		field("expected:", Rows(f.Expected)...)
		if f.Open {
			field("", "or another legal answer")
		}
	}
	if f.Error != "" {
		field("error:", errtext.Cause(f.Error))
	} else if HasRows(f) {
		field("actual:", Rows(f.Actual)...)
	}
	field("step:", Step(f))
	field("needs:", f.Needs...)
	if len(f.FailsWith) > 0 {
		field("", "it fails with each of "+strings.Join(f.FailsWith, ", "))
	}
	field("baseline:", f.Baseline)
	field("nearest:", f.Nearest)
	if f.CutShort {
		field("note:", CutShort)
	}
	return b.String()
}

// Step says which step broke the plan, or where else the fault lies. It is empty if nothing is known.
func Step(f *corpus.File) string {
	switch {
	case f.StepBasis == "":
		return f.Step
	case f.Step == "":
		return f.StepBasis
	}
	return f.Step + " (" + f.StepBasis + ")"
}
