package report

import (
	"strings"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/plan"
)

// DiffLine is one row of a diff. Kind is "missing", "extra" or "same".
type DiffLine struct{ Kind, Text string }

// maxSame is how many rows that both answers have are shown, and maxChanged how many of each other kind.
const (
	maxSame    = 10
	maxChanged = 50
)

// Diff compares the expected rows with the actual ones: as bags, or, if they
// differ only in order, place by place.
func (f *Finding) Diff() (lines []DiffLine) {
	expected, actual := f.Case.Expected, f.Case.Actual
	key := func(row plan.Row) string { return string(plan.AppendKey(nil, row...)) }
	shown := map[string]int{}
	add := func(kind string, row plan.Row) {
		if shown[kind]++; shown[kind] <= maxSame || kind != "same" && shown[kind] <= maxChanged {
			lines = append(lines, DiffLine{kind, casetext.Row(row)})
		}
	}
	spare := map[string]int{}
	for _, row := range actual {
		spare[key(row)]++
	}
	for _, row := range expected {
		if spare[key(row)]--; spare[key(row)] < 0 {
			add("missing", row)
		} else {
			add("same", row)
		}
	}
	for _, row := range actual {
		if spare[key(row)]--; spare[key(row)] >= 0 {
			add("extra", row)
		}
	}
	if shown["missing"]+shown["extra"] == 0 && f.Case.Ordered {
		lines, shown = nil, map[string]int{}
		for i, row := range expected {
			if key(row) == key(actual[i]) {
				add("same", row)
			} else {
				add("missing", row)
				add("extra", actual[i])
			}
		}
	}
	if hidden := shown["same"] + shown["missing"] + shown["extra"] - len(lines); hidden > 0 {
		lines = append(lines, DiffLine{"same", "and " + count(hidden, "more row")})
	}
	return lines
}

// StepDiff returns the lines of the plan's unified diff, without their marks.
func (f *Finding) StepDiff() (lines []DiffLine) {
	for line := range strings.Lines(f.Case.StepDiff) {
		line = strings.TrimRight(line, "\n")
		switch {
		case strings.HasPrefix(line, "@@"):
			if len(lines) > 0 {
				lines = append(lines, DiffLine{"same", "..."})
			}
		case strings.HasPrefix(line, "-"):
			lines = append(lines, DiffLine{"missing", line[1:]})
		case strings.HasPrefix(line, "+"):
			lines = append(lines, DiffLine{"extra", line[1:]})
		default:
			lines = append(lines, DiffLine{"same", strings.TrimPrefix(line, " ")})
		}
	}
	return lines
}
