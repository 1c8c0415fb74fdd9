package runfolder

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

// Entry is one saved case file.
type Entry struct {
	ID        string            `json:"id"`
	Signature finding.Signature `json:"signature"`
	// Cause is nil in a folder whose release recorded none.
	Cause *finding.Cause `json:"cause,omitempty"`
	// Needs, CutShort and Nearest are those of the case file.
	Needs    []string `json:"needs,omitempty"`
	CutShort bool     `json:"cut_short,omitempty"`
	Nearest  string   `json:"nearest,omitempty"`
	// Note is set if the verdict does not fail the run.
	Note bool `json:"note,omitempty"`
	// Provisional is set on a note whose triage ended early.
	Provisional bool `json:"provisional,omitempty"`
	// Origin, if set, is the digest of such a note's generated case. A resumed run that meets that case again replaces the note.
	Origin uint64 `json:"origin,omitempty,string"`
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
func NewEntry(f *corpus.File, note bool) *Entry {
	e := &Entry{
		Signature: finding.Of(f), Note: note, Index: f.Index,
		Needs: f.Needs, CutShort: f.CutShort, Nearest: f.Nearest,
	}
	e.ID = e.Signature.ID()
	e.Operators, e.Rows = f.Case.Size()
	return e
}

// Groups reports whether other is shown as a variant of e: it is the same bug, or needs e's planted faults and more.
func (e *Entry) Groups(other *Entry) bool {
	if e.Cause == nil || other.Cause == nil || e.Cause.Planted() || other.Cause.Planted() {
		return e.Signature.Groups(other.Signature)
	}
	return (!e.Note || other.Note) && e.Cause.Covers(other.Cause)
}

// Place returns the entry that has e's id, or nil. If another bug has that id, e first gets one of its own.
func (s *State) Place(e *Entry) *Entry {
	for {
		old := s.Entry(e.ID)
		if old == nil || old.Cause == nil || e.Cause == nil || old.standsFor(e) {
			return old
		}
		e.Rename()
	}
}

// standsFor reports whether one file says all that two entries do.
func (e *Entry) standsFor(other *Entry) bool {
	oneKind := e.Note == other.Note && !e.Provisional && !other.Provisional
	return oneKind && slices.Equal(e.Cause.FailsWith, other.Cause.FailsWith) && e.Cause.Same(other.Cause)
}

// Rename gives an entry that has a cause another id, which is the same in any run.
func (e *Entry) Rename() {
	c := e.Cause
	sum := sha256.Sum256(fmt.Append(nil, e.ID, c.Symptom, c.Step, c.Blame, c.Conditions, c.Message, c.Frames, c.Faults))
	e.ID = hex.EncodeToString(sum[:5])
}

// Blame shows the guilty switches.
func (e *Entry) Blame() string {
	if e.Provisional && len(e.Signature.Blame) == 0 {
		return "not yet blamed"
	}
	return casetext.Blame(e.Signature.Blame)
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
	old := s.Place(e)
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

func order(later bool) int {
	if later {
		return 1
	}
	return 0
}

// Bugs groups the entries that are not known: findings, which fail the run, and
// notes, which do not. Both are sorted by verdict, blame and id.
func (s *State) Bugs() (findings, notes []*Bug) {
	entries := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return e.Known })
	// A signature can be covered only by one that sorts before it.
	slices.SortFunc(entries, func(a, b *Entry) int {
		x, y := a.Signature, b.Signature
		return cmp.Or(len(x.Faults)-len(y.Faults), order(a.Note)-order(b.Note), finding.Rank(x.Verdict)-finding.Rank(y.Verdict),
			len(x.Blame)-len(y.Blame), len(x.Kinds)-len(y.Kinds), cmp.Compare(a.ID, b.ID))
	})
	var bugs []*Bug
	for _, e := range entries {
		i := slices.IndexFunc(bugs, func(b *Bug) bool { return b.Groups(e) })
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
