package finding

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Pipeline turns the faults of one session into findings. One goroutine uses it at a time.
type Pipeline struct {
	*Session
	// Fresh starts the session on which a finding is confirmed.
	Fresh Opener
	// Strict makes every faulty verdict fail.
	Strict bool
	// Bugs lists those that are had already, the known ones first. It may be nil.
	Bugs func() []*Bug
	// LookCloser says whether to shrink a fault that looks like a repeat of the bug, since
	// a new one may hide among the repeats. Without it, a look is enough.
	LookCloser func(*Bug) bool
	// Met, if set, says whether another query has shown the bug on the fault's very database.
	Met func(*Bug) bool
	// Strayed, if set, is given each other bug that the work on a fault comes upon. One that shrinking
	// meets is a repeat or a confirmed finding that fails, and comes before the fault itself is held against Bugs.
	Strayed func(Outcome) error
	// Functions are the engine's own that cases may call. Without them, no finding says which others it fails with.
	Functions []engine.Function
	// Text shrinks a script. It returns the cases to confirm, the best first. Without it, only plans are shrunk.
	Text func(s *Search, c *plan.Case) []*plan.Case
}

// Fault is a case with a faulty judgement.
type Fault struct {
	Case      *plan.Case
	Judgement judge.Judgement
	// Base is the file whose other entries the finding keeps. Its blame is a hint.
	Base corpus.File
}

// Finding is a fault with all that is known of it.
type Finding struct {
	*corpus.File
	Judgement judge.Judgement
	Cause     Cause
	// Fails is set unless the finding is only a note.
	Fails bool
	// Provisional is set on a note whose triage ended early.
	Provisional bool
	// Seconds is the time that blaming and shrinking took.
	Seconds float64
	// fallbacks are larger cases, for when the smallest does not fail again.
	fallbacks []*plan.Case
	// races is set if the fault came and went while it was shrunk.
	races bool
}

// Outcome is what a fault has turned out to be. If none of the first three is set, it did not show again.
type Outcome struct {
	// Inherited is set if the baseline has the fault too.
	Inherited bool
	// Repeat is the bug that it is, if that is had already.
	Repeat *Bug
	// Form is the cause of a repeat that was not recognised until it had been shrunk in full.
	Form *Cause
	// Finding is set if it is new.
	Finding *Finding
	// Unconfirmed is the note to keep of a fault that a fresh session lacks, which may depend on
	// what ran before, or that no fresh session came to try.
	Unconfirmed *Finding
}

// Process takes a fault all the way: a new finding has been read back from its own file and judged
// on a fresh session. limit ends the shrinking, and ctx the rest.
//
// A fault that was seen must not be lost. So an error comes with the outcome so far: the finding
// if it was confirmed, and else a note.
func (p *Pipeline) Process(ctx, limit context.Context, fault Fault) (out Outcome, err error) {
	defer func() {
		// A bug of planfuzz's own must not cost the finding.
		if cause := recover(); cause != nil {
			log.Printf("planfuzz: a fault is saved as it was found, because of a bug in planfuzz: %v", cause)
			out, err = p.AsFound(fault), nil
		}
	}()
	out, err = p.Identify(ctx, limit, fault)
	switch {
	case err != nil && out.Finding == nil:
		return provisional(p.unexamined(fault)), err
	case err != nil:
		return provisional(out.Finding), err
	case out.Finding == nil:
		return out, nil
	}
	out, err = p.settle(ctx, out.Finding)
	if err != nil || out.Finding == nil {
		return out, err
	}
	return out, p.listFunctions(ctx, limit, out.Finding)
}

func unconfirmed(found *Finding, reason string) Outcome {
	found.Fails = false
	found.Reason += "; " + reason
	return Outcome{Unconfirmed: found}
}

func provisional(found *Finding) Outcome {
	found.Provisional = true
	return unconfirmed(found, "the run ended before it was confirmed")
}

// settle confirms a new finding, and holds it against the bugs once more, with the fresh evidence.
func (p *Pipeline) settle(ctx context.Context, found *Finding) (Outcome, error) {
	confirmed, err := p.confirm(ctx, found)
	switch {
	case confirmed == nil && err != nil:
		return provisional(found), err
	case confirmed == nil:
		return unconfirmed(found, "a fresh engine does not show it"), nil
	case err != nil:
		return Outcome{Finding: confirmed}, err
	}
	out, err := p.Place(ctx, confirmed)
	if err != nil {
		return Outcome{Finding: confirmed}, err
	}
	return out, nil
}

// Identify says which bug a fault is. It shrinks as far as that takes, and confirms nothing.
func (p *Pipeline) Identify(ctx, limit context.Context, fault Fault) (Outcome, error) {
	inherited, _, err := p.Inherited(ctx, fault.Case, fault.Judgement)
	if inherited || err != nil {
		return Outcome{Inherited: inherited}, err
	}
	s, err := p.newSearch(ctx, limit, fault)
	if err != nil {
		return Outcome{}, err
	}
	likely := s.recognise()
	if s.err != nil || likely != nil && !s.looksCloser(likely) {
		return Outcome{Repeat: likely}, s.err
	}
	finalists := s.reduce()
	switch {
	case s.err != nil:
		return Outcome{}, s.err
	case s.recognised != nil:
		return Outcome{Repeat: s.recognised}, nil
	case likely != nil && s.cutShort:
		return Outcome{Repeat: likely}, nil
	}
	if other, found := s.faultOfReference(finalists[0]); found {
		return p.Identify(ctx, limit, other)
	}
	out, err := s.identify(finalists[0], finalists[1:]...)
	if out.Finding == nil || err != nil {
		return out, err
	}
	if bug := s.plainerForm(out.Finding); bug != nil && s.err == nil {
		return Outcome{Repeat: bug}, nil
	}
	return out, s.err
}

// identify says which bug a shrunk and blamed case is.
func (s *Search) identify(small *plan.Case, fallbacks ...*plan.Case) (Outcome, error) {
	inherited, instead, err := s.pipeline.Inherited(s.ctx, small, s.fault.Judgement)
	if inherited || err != nil {
		return Outcome{Inherited: inherited}, err
	}
	found := s.describe(small, !s.cutShort)
	if s.err != nil {
		return Outcome{}, s.err
	}
	found.Baseline = instead
	found.Seconds, found.fallbacks = time.Since(s.start).Seconds(), fallbacks
	out, err := s.pipeline.Place(s.ctx, found)
	if out.Repeat != nil && !s.inFull && !s.cutShort && found.Cause.isFormOf(&out.Repeat.Cause) {
		out.Form = &found.Cause
	}
	return out, err
}

// Describe blames and explains a fault as it stands. minimal says whether its case has been shrunk.
func (p *Pipeline) Describe(ctx context.Context, fault Fault, minimal bool) (*Finding, error) {
	s, err := p.newSearch(ctx, ctx, fault)
	if err != nil {
		return nil, err
	}
	s.findBlame(fault.Case, judge.Thorough)
	found := s.describe(fault.Case, minimal)
	return found, s.err
}

// AsFound is the outcome of a fault that cannot be looked into, for want of time or through a bug in planfuzz.
// It runs nothing. The fault counts as a repeat only if its case holds all that a bug needs.
func (p *Pipeline) AsFound(fault Fault) Outcome {
	found := p.unexamined(fault)
	for _, bug := range p.bugs() {
		if !bug.Form && bug.takes(found.Fails) && bug.Cause.telling() && bug.Cause.fits(&found.Cause) {
			return Outcome{Repeat: bug}
		}
	}
	return Outcome{Finding: found}
}

// unexamined makes a finding of what the fault's case and judgement alone tell.
func (p *Pipeline) unexamined(fault Fault) *Finding {
	f := fault.Base
	f.Case, f.CutShort = fault.Case, true
	SetEvidence(&f, fault.Judgement)
	f.ID = Of(&f).ID()
	found := &Finding{File: &f, Judgement: fault.Judgement, Fails: p.Fails(fault.Judgement)}
	found.Cause = causeOf(fault.Judgement, f.Faults)
	found.Cause.Conditions = p.conditions(fault.Case)
	return found
}

// Place holds a finding against the bugs that are had.
func (p *Pipeline) Place(ctx context.Context, found *Finding) (Outcome, error) {
	best := 0.0
	found.Nearest = ""
	for _, bug := range p.bugs() {
		same, err := p.Is(ctx, bug, &found.Cause, found.ID, found.Fails)
		if err != nil {
			return Outcome{}, err
		}
		if same {
			return Outcome{Repeat: bug}, nil
		}
		if likeness := bug.Cause.likeness(&found.Cause); bug.Known && !bug.Form && likeness > best {
			best, found.Nearest = likeness, bug.Path
		}
	}
	for _, bug := range p.bugs() {
		if same, err := p.isOnceShrunk(ctx, bug, &found.Cause); same || err != nil {
			return Outcome{Repeat: bug}, err
		}
	}
	return Outcome{Finding: found}, nil
}

func (p *Pipeline) bugs() []*Bug {
	if p.Bugs == nil {
		return nil
	}
	return p.Bugs()
}

func (p *Pipeline) conditions(c *plan.Case) []string {
	var flags []string
	for _, knob := range p.Judge.Target.Info().Knobs {
		if OffByDefault(knob.Values) {
			flags = append(flags, knob.Name)
		}
	}
	return conditionsOf(c, flags)
}

// OffByDefault reports whether a knob with these values, which are not its default, is a flag that is off.
func OffByDefault(values []string) bool {
	return slices.Contains(values, "true") || slices.Contains(values, "on")
}
