package campaign

import (
	"reflect"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/oracle"
)

// bug is a known case or a saved entry, with its counter.
type bug struct {
	*finding.Bug
	hits *int
	// seen is the number of hits when the bug was listed.
	seen int
	// id is that of a known case.
	id string
}

// snapshot lists the bugs for the triage of one case, and remembers their counters.
type snapshot struct {
	ledger  *ledger
	verdict judge.Verdict
	index   uint64
	of      map[*finding.Bug]*bug
}

// list returns the known cases, then the entries, those that fail the run first, and then the other forms of both.
func (s *snapshot) list() (bugs []*finding.Bug) {
	l := s.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.Clone(l.known)
	this := &runfolder.Entry{Signature: finding.Signature{Verdict: oracle.Verdict(s.verdict)}, Index: s.index}
	for _, notes := range []bool{false, true} {
		for _, e := range l.state.Entries {
			if e.Note != notes || e.Known || e.Provisional || e.Cause == nil {
				continue
			}
			// The first case of a planted fault stands for it, whichever job gets there first.
			// An earlier case may yet shrink to a sharper verdict.
			if e.Cause.Planted() && (this.Before(e) || s.index < e.Index) {
				continue
			}
			all = append(all, &bug{Bug: &finding.Bug{Cause: *e.Cause, Path: e.File(), Note: e.Note}, hits: &e.Hits, seen: e.Hits})
		}
	}
	for _, form := range l.forms {
		all = append(all, &bug{Bug: form.Bug, hits: form.hits, seen: *form.hits})
	}
	for _, b := range all {
		s.of[b.Bug], bugs = b, append(bugs, b.Bug)
	}
	return bugs
}

// addForm remembers, until the run ends, another way in which a bug shows.
func (l *ledger) addForm(of *bug, cause finding.Cause) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.ContainsFunc(l.forms, func(form *bug) bool { return reflect.DeepEqual(form.Cause, cause) }) {
		form := &finding.Bug{Cause: cause, Path: of.Path, Known: of.Known, Note: of.Note, Form: true}
		l.forms = append(l.forms, &bug{Bug: form, hits: of.hits})
	}
}

// add saves a finding, and returns its hit counter.
func (l *ledger) add(found *finding.Finding, origin uint64, plans runfolder.Plans, watcher Watcher) (*int, error) {
	l.saving.Lock()
	defer l.saving.Unlock()
	// Entries change only under l.saving, so the choice of file holds while it is written.
	l.mu.Lock()
	e := runfolder.NewEntry(found.File, !found.Fails)
	e.Cause, e.ShrinkSeconds, e.At = &found.Cause, found.Seconds, time.Since(l.origin).Seconds()
	if found.Provisional {
		e.Provisional, e.Origin = true, origin
	}
	// A copy of its file among the known cases must not replace that of another bug.
	for slices.ContainsFunc(l.known, func(k *bug) bool { return k.id == e.ID }) {
		e.Rename()
	}
	old := l.state.Place(e)
	stands := old == nil || e.Before(old)
	isNew := !slices.ContainsFunc(l.state.Entries, func(have *runfolder.Entry) bool { return !have.Known && have.Groups(e) })
	l.mu.Unlock()
	if stands {
		found.ID = e.ID
		file, err := found.Marshal()
		if err == nil {
			err = l.folder.WriteCase(e, file, plans)
		}
		if err != nil {
			return nil, err
		}
	}
	l.mu.Lock()
	l.state.Put(e)
	hits := &l.state.Entry(e.ID).Hits
	l.mu.Unlock()
	return hits, l.save(func(*runfolder.State) {
		if isNew {
			watcher.Found(e)
		}
	})
}

// dropProvisional removes what an earlier run noted of the case with that digest, whose triage now begins anew.
func (l *ledger) dropProvisional(digest uint64) error {
	l.saving.Lock()
	defer l.saving.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	outdated := func(e *runfolder.Entry) bool { return e.Origin != 0 && e.Origin == digest }
	for _, e := range l.state.Entries {
		if !outdated(e) {
			continue
		}
		if err := l.folder.RemoveCase(e); err != nil {
			return err
		}
	}
	l.state.Entries = slices.DeleteFunc(l.state.Entries, outdated)
	return nil
}
