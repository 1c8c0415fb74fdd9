package runfolder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
)

// Merge joins the runs in dirs into out: shards of one run, or runs that differ
// in their seeds alone. It replaces an earlier merge there, but never a run, and
// never drops a finding.
func Merge(out *Folder, dirs []string) (*State, error) {
	old, err := out.Load()
	switch {
	case err == nil && !old.Merged:
		return nil, fmt.Errorf("%s holds a run; merge into a new folder", out.Dir)
	case err != nil && !errors.Is(err, ErrNoRun):
		return nil, err
	}
	var merged *State
	source := map[*Entry]saved{}
	holder := map[[2]uint64]string{}
	for _, dir := range dirs {
		from := &Folder{Dir: dir}
		s, err := from.Load()
		if err != nil {
			return nil, err
		}
		if merged == nil {
			merged = NewState(s.Config, 0)
			merged.Shards, merged.Merged, merged.Finished = nil, true, true
		}
		config := s.Config
		config.Seed = merged.Config.Seed
		if difference := config.Differs(merged.Config); difference != "" {
			return nil, fmt.Errorf("%s cannot be merged with %s: it has %s", dir, dirs[0], difference)
		}
		for _, part := range s.parts() {
			if other, held := holder[part]; held {
				return nil, fmt.Errorf("%s and %s both hold shard %d/%d of seed %d", other, dir, part[1], s.Config.Shards, part[0])
			}
			holder[part] = dir
			merged.Parts = append(merged.Parts, part)
		}
		for _, e := range s.Entries {
			original := saved{from, *e} // Put may give e another id
			if merged.Put(e) {
				source[merged.Entry(e.ID)] = original
			}
		}
		merged.add(s)
	}
	if old != nil {
		if err := replaceMerge(out, old, merged); err != nil {
			return nil, err
		}
	}
	for _, e := range merged.Entries {
		if err := copyCase(out, source[e], e); err != nil {
			return nil, err
		}
	}
	encoded, err := merged.Encode()
	if err != nil {
		return nil, err
	}
	return merged, out.Save(encoded)
}

// replaceMerge checks that a merge holds all that the earlier one in out does, and gives its entries the ids that they had there.
// It removes the notes that a resumed run has replaced since.
func replaceMerge(out *Folder, old, merged *State) error {
	sameRuns := !slices.ContainsFunc(old.Parts, func(part [2]uint64) bool { return !slices.Contains(merged.Parts, part) })
	var replaced []*Entry
	for _, e := range old.Entries {
		// Releases differ in the second id that they give to two bugs with one.
		renamed := slices.IndexFunc(merged.Entries, func(now *Entry) bool {
			return old.Entry(now.ID) == nil && now.Index == e.Index && now.Signature.ID() == e.Signature.ID() && reflect.DeepEqual(now.Cause, e.Cause)
		})
		now := merged.Entry(e.ID)
		switch {
		case now != nil && now.File() == e.File():
		case e.Origin != 0 && sameRuns:
			replaced = append(replaced, e)
		case now != nil:
		case renamed >= 0:
			merged.Entries[renamed].ID = e.ID
		default:
			return fmt.Errorf("%s holds an earlier merge with finding %s, which these runs lack; merge into a new folder", out.Dir, e.ID)
		}
	}
	for _, e := range replaced {
		if err := out.RemoveCase(e); err != nil {
			return err
		}
	}
	return nil
}

// parts lists the seed and the shard of each run that s holds.
func (s *State) parts() [][2]uint64 {
	if s.Merged {
		return s.Parts
	}
	return [][2]uint64{{s.Config.Seed, uint64(s.Shards[0])}}
}

// MissingShards lists the shards that s does not hold.
func (s *State) MissingShards() (missing []int) {
	for shard := range s.Config.Shards {
		if !slices.Contains(s.Shards, shard) {
			missing = append(missing, shard)
		}
	}
	return missing
}

// saved is an entry where it was saved.
type saved struct {
	folder *Folder
	entry  Entry
}

func copyCase(to *Folder, from saved, e *Entry) error {
	file, err := os.ReadFile(from.folder.Path(from.entry.File()))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // the finding still counts, and the report says that its file is gone
	} else if err != nil {
		return fmt.Errorf("finding %s: %w", e.ID, err)
	}
	plans, _ := from.folder.ReadPlans(&from.entry) // the case stands without them
	return to.WriteCase(e, file, plans)
}

func (s *State) add(other *State) {
	s.Shards = slices.Compact(slices.Sorted(slices.Values(append(s.Shards, other.Shards...))))
	s.Seconds, s.Finished = max(s.Seconds, other.Seconds), s.Finished && other.Finished
	if s.Dropped == nil {
		s.Dropped = other.Dropped
	}
	s.Running = s.Running || other.Running
	s.Build, s.Core = cmp.Or(s.Build, other.Build), cmp.Or(s.Core, other.Core)
	c, d := &s.Counts, &other.Counts
	c.Cases += d.Cases
	c.Nonempty += d.Nonempty
	c.Traced += d.Traced
	c.Watched += d.Watched
	c.Inherited += d.Inherited
	c.Statements += d.Statements
	c.TriageSeconds += d.TriageSeconds
	c.Digest += d.Digest
	addAll(c.Verdicts, d.Verdicts)
	addAll(c.Features, d.Features)
	c.Pairs.Merge(d.Pairs)
	addAll(c.Rules, d.Rules)
	addAll(c.Reasons, d.Reasons)
	for _, k := range other.Known {
		i := slices.IndexFunc(s.Known, func(have *Known) bool { return have.File == k.File })
		if i < 0 {
			s.Known = append(s.Known, k)
			continue
		}
		// A case is fixed only if no shard saw it fail.
		have := s.Known[i]
		if have.Hits += k.Hits; k.Verdict.Faulty() {
			have.Verdict, have.Blame = k.Verdict, k.Blame
		}
	}
}

func addAll[K comparable](sum, more map[K]int) {
	for k, n := range more {
		sum[k] += n
	}
}
