package campaign

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

func (r *run) pipeline(s *finding.Session) *finding.Pipeline {
	return &finding.Pipeline{Session: s, Fresh: r.Open, Strict: r.Config.Strict, Functions: r.generate.Functions}
}

// checkKnown judges each known case, to learn its cause or that it is fixed.
func (r *run) checkKnown(ctx context.Context, p *finding.Pipeline) error {
	state := r.ledger.state
	earlier := state.Known
	state.Known = nil
	for _, file := range r.Known {
		standing, err := p.Learn(ctx, file.Path, file.File)
		if err != nil {
			return err
		}
		k := &runfolder.Known{
			File: file.Path, Bug: file.Known, Issue: file.Issue,
			Verdict: oracle.Verdict(standing.Judgement.Verdict), Blame: []string{}, Changed: standing.Changed,
		}
		if i := slices.IndexFunc(earlier, func(old *runfolder.Known) bool { return old.File == k.File }); i >= 0 {
			k.Hits = earlier[i].Hits
		}
		state.Known, r.nearKnown = append(state.Known, k), append(r.nearKnown, standing.Others...)
		if standing.Bug != nil {
			k.Blame = append(k.Blame, standing.Bug.Cause.Blame...)
			r.ledger.known = append(r.ledger.known, &bug{Bug: standing.Bug, hits: &k.Hits, id: file.ID})
		}
	}
	return nil
}

// checkEntries holds what the folder found earlier against the cases that are known now.
func (r *run) checkEntries(ctx context.Context, p *finding.Pipeline) error {
	for _, e := range r.ledger.state.Entries {
		if err := r.learnCause(ctx, p, e); err != nil {
			return err
		}
		e.Known = false
		if e.Cause == nil {
			continue
		}
		for _, k := range r.ledger.known {
			same, err := p.Is(ctx, k.Bug, e.Cause, e.ID, !e.Note)
			if err != nil {
				return err
			}
			if same {
				*k.hits += e.Hits
				e.Known, e.Hits = true, 0
				break
			}
		}
	}
	return nil
}

// learnCause gives a cause to an entry that was saved without one, or with an earlier release's, if its case still fails.
func (r *run) learnCause(ctx context.Context, p *finding.Pipeline, e *runfolder.Entry) error {
	if e.Cause.Current() || e.Provisional {
		return nil
	}
	f, err := corpus.Read(r.ledger.folder.Path(e.File()))
	if err != nil || f.Case == nil {
		return nil //nolint:nilerr // the report says that the file is gone or edited
	}
	standing, err := p.Learn(ctx, e.File(), f)
	if standing.Bug != nil {
		e.Cause, err = p.CauseOf(ctx, standing.Bug)
	}
	return err
}

// triageNearKnown looks into the faults that the check of the known cases came upon.
func (r *run) triageNearKnown(s *finding.Session) error {
	for _, fault := range r.nearKnown {
		if err := r.examine(s, fault, &result{Judgement: fault.Judgement}); err != nil {
			return err
		}
	}
	return nil
}

// triage looks into the fault of a generated case.
func (r *run) triage(s *finding.Session, c *plan.Case, index uint64, res *result) error {
	if !r.pipeline(s).Fails(res.Judgement) && !worthANote(res.Verdict, c) {
		return nil
	}
	if err := r.ledger.dropProvisional(res.digest); err != nil {
		return err
	}
	base := s.NewFile()
	base.Seed, base.Index, base.Enable, base.Disable = r.Config.Seed, index, r.Config.Enable, r.Config.Disable
	return r.examine(s, finding.Fault{Case: c, Judgement: res.Judgement, Base: base}, res)
}

// examine finds the bug that a fault shows, and saves it if it is new.
func (r *run) examine(s *finding.Session, fault finding.Fault, res *result) error {
	p, c, index := r.pipeline(s), fault.Case, fault.Base.Index
	had := &snapshot{ledger: r.ledger, verdict: res.Verdict, index: index, of: map[*finding.Bug]*bug{}}
	p.Bugs = had.list
	p.LookCloser = func(b *finding.Bug) bool { return r.looksCloser(s, had.of[b], c, index, res.Judgement) }
	p.Met = func(b *finding.Bug) bool { return slices.Contains(res.met, had.of[b].hits) }
	// A resumed run may know the case for a repeat at once, and never come upon those other bugs again.
	p.Strayed = func(out finding.Outcome) error { return r.file(s, had, out, res, 0) }

	limit, cancel := context.WithTimeout(r.shrinking, r.ShrinkTime)
	defer cancel()
	out, err := p.Process(r.saving, limit, fault)
	res.inherited = out.Inherited
	if out.Unconfirmed != nil {
		res.Judgement = judge.Unjudged(judge.Inconclusive, "a %s did not show again on a fresh engine", res.Verdict)
	}
	// After an error the case stays open, so a resumed run finishes the work.
	unsaved := r.file(s, had, out, res, res.digest)
	if errors.Is(err, context.Canceled) {
		return cmp.Or(unsaved, err) // an interrupt is not reported, and a full disk must be
	}
	return cmp.Or(err, unsaved)
}

// file counts the case as a hit on a bug, which it saves if that is new. origin is for [runfolder.Entry.Origin].
func (r *run) file(s *finding.Session, had *snapshot, out finding.Outcome, res *result, origin uint64) error {
	if found := cmp.Or(out.Finding, out.Unconfirmed); found != nil {
		return r.save(s, found, res, origin)
	}
	if out.Repeat != nil {
		res.hit(had.of[out.Repeat].hits)
	}
	if out.Form != nil {
		r.ledger.addForm(had.of[out.Repeat], *out.Form)
	}
	return nil
}

// worthANote reports whether to save a fault that does not fail the run. Wrong
// odds take a hundred runs a step to shrink, so only small cases get a note.
func worthANote(v judge.Verdict, c *plan.Case) bool {
	const small = 6
	operators, _ := c.Size()
	return v == judge.ReferenceDisagreement || v == judge.WrongDistribution && operators <= small
}

// looksCloser says whether to shrink a case that looks like a repeat of b,
// since a new bug may hide among the repeats. The samples are nested and fixed
// by the seed, so a rerun with b known shrinks no case that this run did not.
func (r *run) looksCloser(s *finding.Session, b *bug, c *plan.Case, index uint64, fault judge.Judgement) bool {
	const rarest, cheapHits = 128, 64
	if s.Engine == nil && !b.Known && !b.Note && b.seen < cheapHits {
		return true // without an engine, shrinking takes milliseconds
	}
	one := uint64(4)
	for hits := b.seen; hits >= 4; hits /= 4 {
		one *= 4
	}
	if costlyToShrink(c, fault) {
		one *= 4
	}
	if b.Known || b.Note {
		one = rarest
	}
	return mix(r.Config.Seed^mix(index))%min(one, rarest) == 0
}

// costlyToShrink reports whether each step takes many runs, many rows or a new process.
func costlyToShrink(c *plan.Case, j judge.Judgement) bool {
	return plan.Volatile(c.Query) || slices.Contains(plan.Features(c), "large") || errtext.IsDeath(j.Error)
}

// save writes and reports a finding, even if the engine fails to give its plans.
func (r *run) save(s *finding.Session, found *finding.Finding, res *result, origin uint64) error {
	j := s.With(found.Faults)
	if found.Judgement.Verdict == judge.Hang {
		j = j.Impatient() // an engine may run the query to explain it
	}
	var plans runfolder.Plans
	var noPlans error
	plans.Unoptimized, plans.Optimized, noPlans = j.Target.Plans(r.saving, found.Case)
	counter, err := r.ledger.add(found, origin, plans, r.Watcher)
	if err != nil {
		return err
	}
	res.hit(counter)
	return noPlans
}
