// Package title says in one line what a finding is.
package title

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
)

// Facts are the fields of a case file that a title is made of. Package corpus
// imports this one, so they cannot be passed as a file.
type Facts struct {
	Verdict                        oracle.Verdict
	Reason, Error, Step, StepBasis string
	Blame, Needs                   []string
}

// A title names only so many conditions, and so much of a message.
const (
	maxNeeds   = 3
	maxMessage = 120
)

// Of returns a title, such as "filter_pushdown loses a row with a LEFT JOIN and an OFFSET".
// Where an error is the evidence, it is that error's innermost message.
func Of(f Facts) string {
	if f.Error != "" && f.Verdict != oracle.Hang {
		return shorten(oneLine(errtext.Cause(f.Error)))
	}
	return oneLine(subject(f) + " " + symptom(f) + conditions(f))
}

func subject(f Facts) string {
	switch {
	case f.Step == "":
		return "The query"
	case f.StepBasis == "suspected":
		return f.Step + " (suspected)"
	}
	return f.Step
}

func symptom(f Facts) string {
	switch f.Verdict {
	case oracle.WrongResult, oracle.ReferenceDisagreement:
		return wrongRows(f.Reason)
	case oracle.WrongDistribution:
		return "changes the odds of random()"
	case oracle.Hang:
		return "does not end"
	case oracle.Crash:
		return "crashes"
	case oracle.InvalidPlan:
		return "gives an invalid plan"
	case oracle.NewError:
		return "raises an error"
	case oracle.LostError:
		return "loses an error"
	}
	return "is " + string(f.Verdict)
}

var rowCount = regexp.MustCompile(`(\d+) rows? (?:is|are) (missing|extra)`)

// wrongRows reads the reason, since a script's file keeps no rows.
func wrongRows(reason string) string {
	rows := map[string]string{}
	for _, match := range rowCount.FindAllStringSubmatch(reason, 2) {
		rows[match[2]] = "rows"
		if match[1] == "1" {
			rows[match[2]] = "a row"
		}
	}
	switch {
	case len(rows) == 2:
		return "changes " + rows["missing"]
	case rows["missing"] != "":
		return "loses " + rows["missing"]
	case rows["extra"] != "":
		return "adds " + rows["extra"]
	case strings.Contains(reason, "wrong order"):
		return "returns rows in the wrong order"
	}
	return "gives a wrong answer"
}

// conditions falls back on the blame, which is all that an older file has.
func conditions(f Facts) string {
	switch {
	case len(f.Needs) > 0:
		return " with " + list(f.Needs[:min(len(f.Needs), maxNeeds)])
	case f.Step == "" && len(f.Blame) > 0:
		return " under " + list(f.Blame)
	}
	return ""
}

func list(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func oneLine(text string) string {
	breaks := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, breaks), " ")
}

func shorten(message string) string {
	runes := []rune(message)
	if len(runes) <= maxMessage {
		return message
	}
	return string(runes[:maxMessage]) + "..."
}
