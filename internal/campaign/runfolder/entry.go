package runfolder

import (
	"cmp"
	"path"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
)

// Entry is one saved case file.
type Entry struct {
	ID        string            `json:"id"`
	Signature finding.Signature `json:"signature"`
	// Note is set if the verdict does not fail the run.
	Note bool `json:"note,omitempty"`
	// Known is set if the run was carried on with a known case that covers it.
	Known bool `json:"known,omitempty"`
	Hits  int  `json:"hits"`
	// Index is the case that was shrunk, and At the second of the first hit.
	Index         uint64  `json:"index"`
	At            float64 `json:"at"`
	Operators     int     `json:"operators"`
	Rows          int     `json:"rows"`
	ShrinkSeconds float64 `json:"shrink_seconds"`
}

// NewEntry describes a confirmed case file.
func NewEntry(f *corpus.File, config Config) *Entry {
	e := &Entry{Signature: finding.Of(f), Index: f.Index}
	e.ID, e.Note = e.Signature.ID(), !finding.Fails(f.Verdict, config.Target == "builtin", config.Strict)
	e.Operators, e.Rows = f.Case.Size()
	return e
}

// File is the case file's path within the folder.
func (e *Entry) File() string {
	if e.Note {
		return path.Join(notesDir, e.ID+".sql")
	}
	return path.Join(findingsDir, e.ID+".sql")
}

// Before orders two entries with one id. The first stands for both, so the
// choice does not depend on jobs or shards.
func (e *Entry) Before(other *Entry) bool {
	return cmp.Or(finding.Rank(e.Signature.Verdict)-finding.Rank(other.Signature.Verdict), cmp.Compare(e.Index, other.Index)) < 0
}

// Entry returns the entry with that id, or nil.
func (s *State) Entry(id string) *Entry {
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return s.Entries[i]
	}
	return nil
}

// Put adds e, or joins it with the entry that has its id. It reports whether
// e's file is now the one that stands for that id.
func (s *State) Put(e *Entry) bool {
	old := s.Entry(e.ID)
	if old == nil {
		s.Entries = append(s.Entries, e)
		return true
	}
	hits, at, known, replaces := old.Hits+e.Hits, min(old.At, e.At), old.Known && e.Known, e.Before(old)
	if replaces {
		*old = *e
	}
	old.Hits, old.At, old.Known = hits, at, known
	return replaces
}

// Bug is an entry together with those that it covers.
type Bug struct {
	// Entry has the hits of all, and the time of the first.
	Entry
	Variants []*Entry
}

// Bugs groups the entries that are not known: findings, which fail the run, and
// notes, which do not. Both are sorted by verdict, blame and id.
func (s *State) Bugs() (findings, notes []*Bug) {
	entries := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return e.Known })
	// A signature can be covered only by one that sorts before it.
	slices.SortFunc(entries, func(a, b *Entry) int {
		x, y := a.Signature, b.Signature
		return cmp.Or(len(x.Faults)-len(y.Faults), finding.Rank(x.Verdict)-finding.Rank(y.Verdict),
			len(x.Blame)-len(y.Blame), len(x.Kinds)-len(y.Kinds), cmp.Compare(a.ID, b.ID))
	})
	var bugs []*Bug
	for _, e := range entries {
		i := slices.IndexFunc(bugs, func(b *Bug) bool { return b.Signature.Groups(e.Signature) })
		if i < 0 {
			bugs = append(bugs, &Bug{Entry: *e})
			continue
		}
		b := bugs[i]
		b.Hits, b.At, b.Variants = b.Hits+e.Hits, min(b.At, e.At), append(b.Variants, e)
	}
	slices.SortStableFunc(bugs, func(a, b *Bug) int {
		return cmp.Or(finding.Rank(a.Signature.Verdict)-finding.Rank(b.Signature.Verdict), slices.Compare(a.Signature.Blame, b.Signature.Blame))
	})
	for _, b := range bugs {
		b.Hits = max(b.Hits, 1) // an entry is saved before its case is counted
		if b.Note {
			notes = append(notes, b)
		} else {
			findings = append(findings, b)
		}
	}
	return findings, notes
}
