package finding

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// Symptom is how a fault shows. One bug may give several verdicts of one symptom.
type Symptom string

// The symptoms.
const (
	wrongRowsSymptom Symptom = "rows"
	wrongOrder       Symptom = "order"
	errorSymptom     Symptom = "error"
	hangSymptom      Symptom = "hang"
)

// Cause is what is known of why a shrunk case fails. It tells whether two findings are one bug.
type Cause struct {
	Symptom Symptom `json:"symptom"`
	// Step is the guilty step, if one can be named, and Basis is what is known of it.
	Step  string   `json:"step,omitempty"`
	Basis string   `json:"basis,omitempty"`
	Blame []string `json:"blame,omitempty"`
	// Conditions names those of the case's conditions that the fault needs.
	Conditions []string `json:"conditions,omitempty"`
	// Message is an error's innermost message, without names and numbers, and Frames is where it arose.
	Message string   `json:"message,omitempty"`
	Frames  []string `json:"frames,omitempty"`
	// Faults are the planted faults that the case needs. They are its true cause, so they identify it alone.
	Faults []string `json:"faults,omitempty"`
}

// causeOf returns what a judgement alone tells of its cause.
func causeOf(j judge.Judgement, faults []string) Cause {
	cause := Cause{Symptom: wrongRowsSymptom}
	// A fault that the second engine would not confirm is not the planted one.
	if j.Verdict != judge.ReferenceDisagreement && len(faults) > 0 {
		cause.Faults = sorted(faults)
	}
	switch {
	case j.Verdict == judge.Hang:
		cause.Symptom = hangSymptom
	case j.Error != "":
		cause.Symptom = errorSymptom
		cause.Message, cause.Frames = errtext.Crash(j.Error)
	case j.Ordered && j.Verdict != judge.WrongDistribution && rows.Exact().SameBag(j.Actual, j.Expected):
		cause.Symptom = wrongOrder
	}
	return cause
}

// Planted reports whether the cause is a fault that was planted.
func (a *Cause) Planted() bool { return len(a.Faults) > 0 }

// Same reports whether two shrunk cases show one bug. In doubt they do not: a duplicate
// costs a person a minute, and a hidden bug costs more.
func (a *Cause) Same(b *Cause) bool {
	switch {
	case a.Planted() || b.Planted():
		return slices.Equal(a.Faults, b.Faults)
	case a.Symptom == errorSymptom || b.Symptom == errorSymptom:
		return a.sameError(b) && (a.hasPlace(b) || a.sameStep(b))
	case a.Symptom == hangSymptom || b.Symptom == hangSymptom:
		// Each step takes a timeout, so a hang is rarely shrunk in full.
		byBlame := len(a.Blame) > 0 && slices.Equal(a.Blame, b.Blame)
		return a.Symptom == b.Symptom && (byBlame || a.sameStep(b) && a.sameNeeds(b))
	}
	return a.sameStep(b) && a.sameNeeds(b)
}

// sameError compares the messages, and the places if both are known.
func (a *Cause) sameError(b *Cause) bool {
	if a.Symptom != b.Symptom || a.Message != b.Message {
		return false
	}
	return !a.hasPlace(b) || slices.Equal(a.Frames, b.Frames)
}

func (a *Cause) hasPlace(b *Cause) bool { return len(a.Frames) > 0 && len(b.Frames) > 0 }

// sameStep compares the guilty steps. Where neither has one, the switches must do.
func (a *Cause) sameStep(b *Cause) bool {
	if a.Step != "" || b.Step != "" {
		return a.Step == b.Step
	}
	return nested(a.Blame, b.Blame) && (len(a.Blame) == 0) == (len(b.Blame) == 0)
}

// sameNeeds compares the conditions of two faults of one step. The more the telling
// ones say, the less the common ones need to agree.
func (a *Cause) sameNeeds(b *Cause) bool {
	telling := weighing(a.Conditions, rare)
	if !slices.Equal(telling, weighing(b.Conditions, rare)) {
		return false
	}
	located := a.Step != ""
	if len(telling) > 1 || located && len(weighing(telling, hazard)) > 0 {
		return true
	}
	x, y := weighing(a.Conditions, shape), weighing(b.Conditions, shape)
	if !located && a.Symptom != b.Symptom {
		return false
	}
	// One common operator is too little to stand for every case that has it.
	enough := len(telling) > 0 || min(len(x), len(y)) > 1
	return slices.Equal(x, y) || enough && nested(x, y)
}

// likeness scores how alike two causes are. It is 0 if they share nothing.
func (a *Cause) likeness(b *Cause) float64 {
	score := overlap(weighing(a.Conditions, rare), weighing(b.Conditions, rare))*3 +
		overlap(a.Conditions, b.Conditions) + overlap(a.Blame, b.Blame) + overlap(a.Frames, b.Frames)*2
	if a.Step != "" && a.Step == b.Step {
		score += 2
	}
	if a.Message != "" && a.Message == b.Message {
		score += 3
	}
	if a.Symptom != b.Symptom {
		score /= 2
	}
	return score
}

// overlap is the share of all names that both sets have.
func overlap(a, b []string) float64 {
	all := len(sorted(slices.Concat(a, b)))
	return float64(len(a)-len(judge.Without(a, b))) / float64(max(all, 1))
}

func subset(part, whole []string) bool { return len(judge.Without(part, whole)) == 0 }

func nested(a, b []string) bool { return subset(a, b) || subset(b, a) }

func sorted(names []string) []string {
	out := append([]string{}, names...)
	slices.Sort(out)
	return slices.Compact(out)
}
