package finding

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// Symptom is how a fault shows.
type Symptom string

// The symptoms.
const (
	missingRows  Symptom = "missing rows"
	extraRows    Symptom = "extra rows"
	wrongValues  Symptom = "wrong values"
	wrongOrder   Symptom = "wrong order"
	errorSymptom Symptom = "error"
	hangSymptom  Symptom = "hang"
	// These come with no message of the target's.
	newError    Symptom = "new error"
	lostError   Symptom = "lost error"
	invalidPlan Symptom = "invalid plan"
)

// family joins the symptoms that one bug has on different data.
func (s Symptom) family() Symptom {
	if s == missingRows || s == extraRows || s == wrongOrder {
		return wrongValues
	}
	return s
}

// opposes reports whether one fault loses rows and the other adds some.
func (s Symptom) opposes(t Symptom) bool {
	return s == missingRows && t == extraRows || s == extraRows && t == missingRows
}

// Cause is what is known of why a shrunk case fails. It tells whether two findings are one bug.
type Cause struct {
	// Edition is that of the symptoms and conditions. Causes of two editions do not compare.
	Edition int     `json:"edition,omitempty"`
	Symptom Symptom `json:"symptom"`
	// Step is the guilty step, if one can be named, and Basis is what is known of it.
	Step  string   `json:"step,omitempty"`
	Basis string   `json:"basis,omitempty"`
	Blame []string `json:"blame,omitempty"`
	// Narrow is set if the step does one thing only, so that the conditions merely lead the planner there.
	Narrow bool `json:"narrow,omitempty"`
	// Conditions names those of the case's conditions that the fault needs.
	Conditions []string `json:"conditions,omitempty"`
	// FailsWith names the functions with which the case fails alike, its own among them.
	FailsWith []string `json:"fails_with,omitempty"`
	// Message is an error's innermost message, without names and numbers, and Frames is where it arose.
	Message string   `json:"message,omitempty"`
	Frames  []string `json:"frames,omitempty"`
	// Faults are the planted faults that the case needs. They are its true cause, so they identify it alone.
	Faults []string `json:"faults,omitempty"`
}

// edition goes up when a case gets another symptom, message, step or conditions than before.
const edition = 10

// Current reports whether there is a cause, and this release would give its case the same one.
func (a *Cause) Current() bool { return a != nil && a.Edition == edition }

// causeOf returns what a judgement alone tells of its cause.
func causeOf(j judge.Judgement, faults []string) Cause {
	cause := Cause{Edition: edition, Symptom: wrongValues}
	// A fault that the second engine would not confirm is not the planted one.
	if j.Verdict != judge.ReferenceDisagreement && len(faults) > 0 {
		cause.Faults = sorted(faults)
	}
	difference := rows.Exact().Difference(j.Actual, j.Expected)
	switch {
	case j.Verdict == judge.Hang:
		cause.Symptom = hangSymptom
	case j.Error != "":
		cause.Symptom = errorSymptom
		cause.Message, cause.Frames = errtext.Crash(j.Error)
	case j.Verdict == judge.NewError:
		cause.Symptom = newError
	case j.Verdict == judge.LostError:
		cause.Symptom = lostError
	case j.Verdict == judge.InvalidPlan:
		cause.Symptom = invalidPlan
	case j.Open && (difference != rows.Difference{} || !j.Ordered):
		// Against another legal answer, other rows would differ.
	case difference == rows.Difference{} && j.Ordered:
		cause.Symptom = wrongOrder
	case difference.Missing > 0 && difference.Extra == 0:
		cause.Symptom = missingRows
	case difference.Extra > 0 && difference.Missing == 0:
		cause.Symptom = extraRows
	}
	return cause
}

// Planted reports whether the cause is a fault that was planted.
func (a *Cause) Planted() bool { return len(a.Faults) > 0 }

// among returns the names that are on the list.
func among(names, list []string) []string { return judge.Without(names, judge.Without(names, list)) }

func shared(a, b []string) int { return len(among(a, b)) }

func subset(part, whole []string) bool { return len(judge.Without(part, whole)) == 0 }

func nested(a, b []string) bool { return subset(a, b) || subset(b, a) }

func sorted(names []string) []string {
	out := append([]string{}, names...)
	slices.Sort(out)
	return slices.Compact(out)
}
