package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
)

// Signature gives a finding its id. It also groups the findings of run folders that
// record no [Cause], as the release that wrote them did.
type Signature struct {
	Verdict oracle.Verdict `json:"verdict"`
	Blame   []string       `json:"blame"`
	// Kinds are the kinds of operator and function in the shrunk case.
	Kinds []string `json:"kinds"`
	// Error is the class of the engine's message, if that is the evidence.
	Error string `json:"error,omitempty"`
	// Faults are the planted faults that the case needs. They are its known
	// cause, so they identify the bug alone.
	Faults []string `json:"faults,omitempty"`
}

// Of returns the signature of a shrunk case.
func Of(f *corpus.File) Signature {
	essential, _ := kinds(f.Case)
	if f.Verdict == oracle.Hang && len(f.Blame) > 0 {
		essential = []string{} // each step takes a timeout, so a hang is rarely shrunk in full
	}
	message := f.Error
	if f.Verdict == oracle.Hang && errtext.IsFlood(message) {
		message = judge.TimedOut // as it does on a slower machine
	}
	return Signature{
		Verdict: f.Verdict, Blame: sorted(f.Blame), Kinds: essential,
		Error: errtext.Class(message), Faults: sorted(f.Faults),
	}
}

// ID is a short name that is the same for the same signature, in any run.
func (s Signature) ID() string {
	text := fmt.Sprintf("%s %q %q %q", s.Verdict, s.Blame, s.Kinds, s.Error)
	if s.planted() {
		text = fmt.Sprintf("%q", s.Faults)
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}

// planted leaves out a fault that the second engine would not confirm.
func (s Signature) planted() bool {
	return len(s.Faults) > 0 && s.Verdict != oracle.ReferenceDisagreement
}

// Covers reports whether t is the bug s, perhaps with more around it.
func (s Signature) Covers(t Signature) bool {
	if s.planted() || t.planted() {
		return s.planted() == t.planted() && slices.Equal(s.Faults, t.Faults)
	}
	return s.explains(t.Verdict, t.Error) && s.sameRules(t) && subset(s.Kinds, t.Kinds)
}

// sameRules reports whether the rules that s needs could be behind t too. No
// engine can turn decorrelation off, so where neither a blame nor a message
// tells two faults apart, the need for it does.
func (s Signature) sameRules(t Signature) bool {
	if len(s.Blame) > 0 {
		return subset(s.Blame, t.Blame)
	}
	decorrelates := func(s Signature) bool { return slices.Contains(s.Kinds, "correlated") }
	return len(t.Blame) == 0 && (s.Error != "" || decorrelates(s) == decorrelates(t))
}

// Groups reports whether t is shown as a variant of s: s covers it, or t needs
// the planted faults of s and more. The latter is not a match for a known case,
// which would hide the other fault.
func (s Signature) Groups(t Signature) bool {
	return s.Covers(t) || s.planted() && t.planted() && subset(s.Faults, t.Faults)
}

// explains reports whether the bug could show as that verdict and error. One
// that gives illegal answers gives legal ones at the wrong odds on other data.
func (s Signature) explains(v oracle.Verdict, errorClass string) bool {
	return s.Error == errorClass && (s.Verdict == v || s.Verdict == oracle.WrongResult && v == oracle.WrongDistribution)
}
