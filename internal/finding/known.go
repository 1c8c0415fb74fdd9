package finding

import (
	"context"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
)

// learnTime bounds the shrinking of a known case that a person wrote.
const learnTime = 20 * time.Second

// Bug is one that is had already: a known case, or an earlier finding.
type Bug struct {
	Cause Cause
	// Path is that of its case file.
	Path string
	// Known is set for a known case, and Note for a finding that does not fail the run.
	Known, Note bool
	// Form is set if Cause is only another way in which the bug has shown. That serves to
	// recognise it sooner. No finding is held against it, or likeness would be handed on.
	Form bool
	// filed is the id of the finding that a person has filed as this bug, if any.
	filed string
	// unlocated is the fault of a known case that records no proved step for this build. Another release
	// may have suspected another one, and finding today's takes dozens of queries,
	// so it waits until a finding is like the case in all else.
	unlocated *Fault
	located   atomic.Pointer[Cause]
	// saved is the fault of a known case that was taken as minimal. Another release may have
	// shrunk it, and not to today's normal form, which reshrunk is the cause of.
	saved    *Fault
	reshrunk atomic.Pointer[Cause]
}

// takes reports whether a fault may count as a repeat of the bug. A note must not swallow a finding.
func (b *Bug) takes(fails bool) bool { return !b.Note || !fails }

// Is reports whether a finding with that cause and id is the bug.
func (p *Pipeline) Is(ctx context.Context, b *Bug, cause *Cause, id string, fails bool) (bool, error) {
	if !b.takes(fails) || b.Form || !subset(cause.FailsWith, b.Cause.FailsWith) {
		return false, nil
	}
	// A person has said that this very finding is the bug.
	if b.filed != "" && b.filed == id && slices.Equal(weighing(b.Cause.Conditions, rare), weighing(cause.Conditions, rare)) {
		return true, nil
	}
	cause = b.Cause.withOwnCall(cause)
	// The search for a step may end elsewhere each time, as where the optimizer itself draws.
	if b.Cause.Basis != "" && b.Cause.Same(cause) {
		return true, nil
	}
	atBest := b.Cause
	atBest.Step, atBest.Basis = cause.Step, cause.Basis
	if b.unlocated == nil || !atBest.Same(cause) {
		return b.Cause.Same(cause), nil
	}
	located, err := p.CauseOf(ctx, b)
	return err == nil && located.Same(cause), err
}

// isOnceShrunk reports whether a finding is a known bug whose case can be shrunk further than it was saved.
// That takes a hundred queries, so it is tried only if they are much alike.
func (p *Pipeline) isOnceShrunk(ctx context.Context, b *Bug, cause *Cause) (bool, error) {
	cause = b.Cause.withOwnCall(cause)
	if b.saved == nil || !cause.couldShrinkFrom(&b.Cause) {
		return false, nil
	}
	if b.reshrunk.Load() == nil {
		shrunk, err := p.shrunkCause(ctx, *b.saved)
		if err != nil {
			return false, err
		}
		b.reshrunk.Store(&shrunk)
	}
	return b.reshrunk.Load().Same(cause), nil
}

// couldShrinkFrom reports whether a case with cause b could shrink to one with cause a.
func (a *Cause) couldShrinkFrom(b *Cause) bool {
	fewer := subset(needsOf(a).all(), append(needsOf(b).all(), "join", "outer_join"))
	bothWrong := a.Symptom.family() == wrongValues && b.Symptom.family() == wrongValues
	oneError := a.Symptom == errorSymptom && b.Symptom == errorSymptom && a.sameMessage(b)
	return (bothWrong || oneError) && subset(a.Blame, b.Blame) && fewer && len(b.Conditions) > 0
}

// CauseOf returns a bug's cause, with its step.
func (p *Pipeline) CauseOf(ctx context.Context, b *Bug) (*Cause, error) {
	if b.unlocated == nil {
		return &b.Cause, nil
	}
	if b.located.Load() == nil {
		s, err := p.newSearch(ctx, ctx, *b.unlocated)
		if err != nil {
			return nil, err
		}
		s.blame.Switches = b.Cause.Blame
		found := s.describe(b.unlocated.Case, true)
		if s.err != nil {
			return nil, s.err
		}
		b.located.Store(&found.Cause)
	}
	return b.located.Load(), nil
}

// Standing is what has become of a known case.
type Standing struct {
	// Judgement is today's.
	Judgement judge.Judgement
	// Bug is nil unless the case stands for an open bug: it is fixed, cannot be run, or has Changed.
	Bug *Bug
	// Changed is set if its fault is not the one that it records. That one is new.
	Changed bool
	// Others are the faults of the functions that the case lists, and that now fail in another way.
	Others []Fault
}

// Learn judges a known case on the session's target, and finds its cause there.
func (p *Pipeline) Learn(ctx context.Context, path string, f *corpus.File) (Standing, error) {
	j, err := Retry(ctx, AsPrinted(p.Judge, f), f.Case)
	if err != nil {
		return Standing{}, err
	}
	standing := Standing{Judgement: j, Changed: p.Changed(f, j)}
	// A fault that shows only now and then must not come back as a new one.
	unsure := j.Verdict == judge.Inconclusive && f.Verdict.Faulty()
	if standing.Changed || !j.Verdict.Faulty() && !unsure {
		return standing, nil
	}
	standing.Bug = &Bug{Path: path, Known: true}
	if f.Known != "" {
		standing.Bug.filed = f.ID
	}
	if unsure {
		standing.Bug.Cause = p.recordedCause(f, recorded(f), f.Faults)
		return standing, nil
	}
	fault := &Fault{Case: f.Case, Judgement: j, Base: *f}
	// Rules over planfuzz's own plans change without a new version.
	if p.isFor(f) && Minimal(f) && f.Verdict == oracle.Verdict(j.Verdict) && !p.Judge.OwnRules() {
		standing.Bug.Cause = p.recordedCause(f, j, nil)
		if f.StepBasis != step.Proved {
			standing.Bug.unlocated = fault
		}
		if f.Case.Query != nil && !p.Judge.Slow() {
			standing.Bug.saved = fault
		}
		err = p.dropIdlePartition(ctx, *fault, &standing.Bug.Cause)
	} else {
		standing.Bug.Cause, err = p.currentCause(ctx, f, j)
	}
	if err != nil {
		return standing, err
	}
	standing.Others, err = p.checkFunctions(ctx, *fault, &standing.Bug.Cause)
	return standing, err
}

// dropIdlePartition takes PARTITION BY from a saved case's conditions if ORDER BY does as well. Earlier releases did not try that.
func (p *Pipeline) dropIdlePartition(ctx context.Context, fault Fault, cause *Cause) error {
	if !slices.Contains(cause.Conditions, "partition") {
		return nil
	}
	s, err := p.newSearch(ctx, ctx, fault)
	if err != nil {
		return err
	}
	if needs, _, _ := s.needs(fault.Case); !slices.Contains(needs, "partition") {
		cause.Conditions = judge.Without(cause.Conditions, []string{"partition", "partition_keys"})
	}
	return s.err
}

// Changed reports whether a saved case's fault has become another: a wrong result that is now a crash, say.
func (p *Pipeline) Changed(f *corpus.File, now judge.Judgement) bool {
	if !f.Verdict.Faulty() || !now.Verdict.Faulty() {
		return false
	}
	was, is := causeOf(recorded(f), nil), causeOf(now, nil)
	switch {
	case was.Symptom == errorSymptom && is.Symptom == errorSymptom:
		// Another release, or another driver, may word one failure in another way.
		return p.isFor(f) && was.Message != is.Message && errtext.Class(f.Error) != errtext.Class(now.Error)
	case wrongRows(recorded(f)) && wrongRows(now):
		return false
	}
	return recorded(f).Verdict != now.Verdict
}

// isFor reports whether the file was written on this very build.
func (p *Pipeline) isFor(f *corpus.File) bool {
	info := p.Judge.Target.Info()
	return f.Target == info.Name && f.Version == info.Version
}

func recorded(f *corpus.File) judge.Judgement {
	return judge.Judgement{
		Verdict: judge.Verdict(f.Verdict), Error: f.Error, Expected: f.Expected, Actual: f.Actual, Ordered: f.Ordered,
	}
}

func (p *Pipeline) recordedCause(f *corpus.File, j judge.Judgement, faults []string) Cause {
	cause := causeOf(j, faults)
	cause.Step, cause.Basis, cause.Blame = f.Step, f.StepBasis, sorted(f.Blame)
	cause.Conditions, cause.Narrow = p.conditions(f.Case), p.isNarrow(f.Step)
	return cause
}

func (p *Pipeline) isNarrow(step string) bool {
	return slices.Contains(p.Judge.Target.Info().Narrow, step)
}

func (p *Pipeline) currentCause(ctx context.Context, f *corpus.File, j judge.Judgement) (Cause, error) {
	fault := Fault{Case: f.Case, Judgement: j, Base: *f}
	if Minimal(f) || f.Case.Query == nil {
		found, err := p.Describe(ctx, fault, true)
		if err != nil {
			return Cause{}, err
		}
		return found.Cause, nil
	}
	return p.shrunkCause(ctx, fault)
}

func (p *Pipeline) shrunkCause(ctx context.Context, fault Fault) (Cause, error) {
	limit, cancel := context.WithTimeout(ctx, learnTime)
	defer cancel()
	alone := Pipeline{Session: &Session{Judge: p.Judge, Faults: p.Faults, Plant: p.Plant}}
	out, err := alone.Identify(ctx, limit, p.plainest(ctx, fault))
	if err != nil {
		return Cause{}, err
	}
	return out.Finding.Cause, nil
}

// plainest returns the fault on its plan alone if that shows it, and else on its text alone.
func (p *Pipeline) plainest(ctx context.Context, fault Fault) Fault {
	if fault.Case.SQL == "" || fault.Case.Query == nil {
		return fault
	}
	c := PlanOf(fault.Case)
	if shows, _ := p.Judge.Shows(ctx, judge.Question{Case: c}, fault.Judgement); !shows { // an error comes again
		c = TextOf(fault.Case)
	}
	fault.Case = c
	return fault
}

// Minimal reports whether a file holds a case that planfuzz has shrunk in full.
func Minimal(f *corpus.File) bool { return f.ID != "" && f.Script == "" && !f.CutShort }

// KnownCase is the case file of an open bug.
type KnownCase struct {
	Path string
	*corpus.File
}

// Listed reports whether a file is that of a known bug: it is marked so, or lies in one of the folders.
func Listed(path string, f *corpus.File, folders []string) bool {
	return f.Known != "" || slices.ContainsFunc(folders, func(folder string) bool {
		folder, errFolder := filepath.Abs(folder)
		path, errPath := filepath.Abs(path)
		rel, err := filepath.Rel(folder, path)
		return errFolder == nil && errPath == nil && err == nil && filepath.IsLocal(rel)
	})
}
