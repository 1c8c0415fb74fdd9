package campaign

import (
	"context"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// checkKnown judges each known case, to learn its signature or that it is fixed.
func (r *run) checkKnown(ctx context.Context, s *Session) error {
	state := r.ledger.state
	earlier := state.Known
	state.Known = nil
	for _, file := range r.Known {
		signature, j, err := finding.Current(ctx, s.Oracle, file.File, r.Config.Faults, s.Plant)
		if err != nil {
			return err
		}
		// A fault that shows only now and then must not come back as a new one.
		unsure := j.Verdict == oracle.Inconclusive && file.Verdict.Faulty()
		if unsure {
			signature = finding.Of(file.File)
		}
		k := &runfolder.Known{File: file.Path, Issue: file.Issue, Verdict: j.Verdict, Blame: append([]string{}, signature.Blame...)}
		if i := slices.IndexFunc(earlier, func(old *runfolder.Known) bool { return old.File == k.File }); i >= 0 {
			k.Hits = earlier[i].Hits
		}
		state.Known = append(state.Known, k)
		if j.Verdict.Faulty() || unsure {
			r.ledger.known = append(r.ledger.known, knownBug{signature, k})
		}
	}
	// What the folder found earlier may have become known since, or no longer be.
	for _, e := range state.Entries {
		i := slices.IndexFunc(r.ledger.known, func(k knownBug) bool { return k.signature.Covers(e.Signature) })
		if e.Known = i >= 0; e.Known {
			r.ledger.known[i].Hits += e.Hits
			e.Hits = 0
		}
	}
	return nil
}

// triage finds the bug that a faulty case shows, and saves it if it is new.
func (r *run) triage(s *Session, c *plan.Case, index uint64, res *result) (err error) {
	ctx, j := r.saving, res.Judgement
	if r.onlyCounts(j.Verdict, c) {
		return nil
	}
	faults, err := finding.NeededFaults(ctx, c, j, r.Config.Faults, s.Plant)
	if err != nil {
		return err
	}
	o := s.with(r.Config.Faults, faults)
	if res.inherited, err = s.inherited(ctx, c, j); err != nil || res.inherited {
		return err
	}
	bugs, signatures := r.ledger.bugs()
	i, err := finding.Recognise(ctx, o, c, j, faults, signatures)
	if err != nil {
		return err
	}
	if i >= 0 {
		if res.hits = bugs[i].hits; !r.looksCloser(bugs[i], c, j, index) {
			return nil
		}
	}
	limit, cancel := context.WithTimeout(r.shrinking, r.ShrinkTime)
	defer cancel()
	small, err := finding.Reducer{Oracle: o}.Reduce(ctx, limit, c, j)
	if err != nil || i >= 0 && limit.Err() != nil {
		return err
	}
	if res.inherited, err = s.inherited(ctx, small.Case, j); err != nil || res.inherited {
		res.hits = nil
		return err
	}
	if len(faults) > 1 {
		if faults, err = finding.NeededFaults(ctx, small.Case, j, faults, s.Plant); err != nil {
			return err
		}
	}
	f := small.File(r.caseFile(index, faults))
	if r.covered(f, res) {
		return nil
	}
	return r.save(ctx, f, small.Seconds, res)
}

// onlyCounts reports whether a verdict that does not fail the run goes without
// a note. Wrong odds take a hundred runs a step to shrink, so only small cases get one.
func (r *run) onlyCounts(v oracle.Verdict, c *plan.Case) bool {
	const small = 6
	if finding.Fails(v, r.builtin(), r.Config.Strict) || v == oracle.ReferenceDisagreement {
		return false
	}
	operators, _ := c.Size()
	return v != oracle.WrongDistribution || operators > small
}

// with returns the session's oracle, with only the needed ones of all its faults.
func (s *Session) with(all, needed []string) *oracle.Oracle {
	if len(needed) == len(all) {
		return s.Oracle
	}
	return s.Plant(needed)
}

func (s *Session) inherited(ctx context.Context, c *plan.Case, j oracle.Judgement) (bool, error) {
	if s.Baseline == nil {
		return false, nil
	}
	return finding.Inherited(ctx, s.Baseline, c, j)
}

// looksCloser says whether to shrink a case that looks like a repeat of b,
// since a new bug may hide among the repeats. The samples are nested and fixed
// by the seed, so a rerun with b known shrinks no case that this run did not.
func (r *run) looksCloser(b bug, c *plan.Case, j oracle.Judgement, index uint64) bool {
	if len(b.entry.Signature.Faults) > 0 {
		return !b.known && (&runfolder.Entry{Signature: finding.Signature{Verdict: j.Verdict}, Index: index}).Before(&b.entry)
	}
	const rarest = 128
	one := uint64(2)
	for hits := b.entry.Hits; hits >= 4; hits /= 4 {
		one *= 4
	}
	if plan.Volatile(c.Query) {
		one *= 4 // these take many runs a step
	}
	if b.known || b.entry.Note {
		one = rarest
	}
	return mix(r.Config.Seed^mix(index))%min(one, rarest) == 0
}

// covered gives the hit to a bug that covers f, if there is one.
func (r *run) covered(f *corpus.File, res *result) bool {
	bugs, signatures := r.ledger.bugs()
	i := finding.Covering(signatures, finding.Of(f))
	if i < 0 || !bugs[i].known && len(f.Faults) > 0 && runfolder.NewEntry(f, r.Config).Before(&bugs[i].entry) {
		return false
	}
	res.hits = bugs[i].hits
	return true
}

func (r *run) caseFile(index uint64, faults []string) corpus.File {
	f := finding.NewFile(r.info, faults)
	f.Seed, f.Index, f.Enable, f.Disable = r.Config.Seed, index, r.Config.Enable, r.Config.Disable
	return f
}

// Pin returns c with the settings that the user holds fixed. They are then the
// case's own, so a repro keeps those that it needs.
func Pin(c *plan.Case, settings map[string]string) *plan.Case {
	if len(settings) == 0 {
		return c
	}
	pinned := *c
	pinned.Settings = map[string]string{}
	maps.Copy(pinned.Settings, c.Settings)
	maps.Copy(pinned.Settings, settings)
	return &pinned
}

// save confirms f on a fresh engine, and then writes and reports it.
func (r *run) save(ctx context.Context, f *corpus.File, seconds float64, res *result) error {
	fresh, err := r.Open(ctx)
	if err != nil {
		return err
	}
	defer fresh.Close()
	o := fresh.with(r.Config.Faults, f.Faults)
	confirmed, err := finding.Confirm(ctx, o, f)
	if err != nil {
		return err
	}
	if !confirmed {
		if res.hits == nil {
			res.Reason = "a " + string(res.Verdict) + " did not show again on a fresh engine"
			res.Verdict = oracle.Inconclusive
		}
		return nil
	}
	if r.covered(f, res) {
		return nil
	}
	var plans runfolder.Plans
	if plans.Unoptimized, plans.Optimized, err = o.Target.Plans(ctx, f.Case); err != nil {
		return err
	}
	file, err := f.Marshal()
	if err != nil {
		return err
	}
	e := runfolder.NewEntry(f, r.Config)
	e.ShrinkSeconds = seconds
	res.hits, err = r.ledger.add(e, file, plans, r.Watcher)
	return err
}
