package campaign

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// blindly opens the builtin rules with guards dropped, and does not say which.
func blindly(faults ...string) finding.Opener {
	return func(context.Context) (*finding.Session, error) {
		s := finding.OnRules(rules.Batches(), optimizer.Options{Faults: faults}, nil, nil)
		return &finding.Session{Judge: s.Judge, Close: s.Close}, nil
	}
}

func run1(t *testing.T, folder *runfolder.Folder, seed, cases uint64, open finding.Opener) *runfolder.State {
	t.Helper()
	state, err := Run(t.Context(), folder, Options{
		Config: runfolder.Config{Seed: seed, Shards: 1}, Cases: cases, Jobs: 1, ShrinkTime: time.Minute, Watcher: silent{}, Open: open,
	})
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func TestAResumedRunCountsEachCaseOnce(t *testing.T) {
	open := blindly("push_filter_below_sort/no_limit")
	whole := run1(t, &runfolder.Folder{Dir: t.TempDir()}, 1, 1000, open)
	folder := &runfolder.Folder{Dir: t.TempDir()}
	run1(t, folder, 1, 450, open)
	resumed := run1(t, folder, 1, 1000, open)
	sameHits := func(a, b *runfolder.Entry) bool { return a.ID == b.ID && a.Hits == b.Hits }
	if resumed.Counts.Digest != whole.Counts.Digest || len(whole.Entries) == 0 || !slices.EqualFunc(resumed.Entries, whole.Entries, sameHits) {
		t.Errorf("resumed: %+v %+v\nwhole: %+v %+v", resumed.Counts, resumed.Entries, whole.Counts, whole.Entries)
	}
}

func TestAFindingDoesNotTakeAKnownCasesID(t *testing.T) {
	first := func(folder *runfolder.Folder, open finding.Opener) *corpus.File {
		f, err := corpus.Read(folder.Path(run1(t, folder, 1, 1000, open).Entries[0].File()))
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	const one, other = "push_filter_below_sort/no_limit", "rewrite_predicate_subquery/null_aware"
	known := first(&runfolder.Folder{Dir: t.TempDir()}, blindly(one))
	known.ID = first(&runfolder.Folder{Dir: t.TempDir()}, blindly(other)).ID
	state, err := Run(t.Context(), &runfolder.Folder{Dir: t.TempDir()}, Options{
		Config: runfolder.Config{Seed: 1, Shards: 1}, Cases: 1000, Jobs: 1, ShrinkTime: time.Minute, Watcher: silent{},
		Open: blindly(one, other), Known: []finding.KnownCase{{Path: known.ID + ".sql", File: known}},
	})
	if err != nil || len(state.Entries) == 0 || state.Entry(known.ID) != nil {
		t.Errorf("got %v, and want findings, none with the id %s", err, known.ID)
	}
}

func tenGuards(seed uint64) []string {
	var all []string
	for _, r := range optimizer.Rules(rules.Batches()) {
		for _, g := range r.Guards {
			all = append(all, r.Name+"/"+g.Name)
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:10]
}

// Planted faults are the ground truth for grouping. PLANFUZZ_BLIND=CASES runs the full measure.
func TestGroupingIsRightOnPlantedFaults(t *testing.T) {
	seeds, cases := []uint64{1}, uint64(1500)
	if _, err := fmt.Sscan(os.Getenv("PLANFUZZ_BLIND"), &cases); err == nil {
		seeds = []uint64{1, 2, 3}
	}
	for _, seed := range seeds {
		faults := tenGuards(seed)
		folder := &runfolder.Folder{Dir: t.TempDir()}
		bugs, _ := run1(t, folder, seed, cases, blindly(faults...)).Bugs()
		var found []string
		named := 0
		for _, bug := range bugs {
			fault := plantedCause(t, folder.Path(bug.File()), faults)
			t.Logf("%s: %d hits, %s, %+v", fault, bug.Hits, bug.Signature.Verdict, *bug.Cause)
			found = append(found, fault)
			if strings.Contains(fault, bug.Cause.Step+"/") && bug.Cause.Step != "" {
				named++
			}
		}
		// The same cases, with each finding told by its fault.
		seeing := func(context.Context) (*finding.Session, error) {
			return finding.OnRules(rules.Batches(), optimizer.Options{Faults: faults}, nil, nil), nil
		}
		hit := 0
		for _, e := range run1(t, &runfolder.Folder{Dir: t.TempDir()}, seed, cases, seeing).Entries {
			if len(e.Cause.Faults) != 1 {
				continue
			}
			hit++
			if !slices.Contains(found, e.Cause.Faults[0]) {
				t.Errorf("seed %d: %s was hit %d times, and has no finding", seed, e.Cause.Faults[0], e.Hits)
			}
		}
		t.Logf("seed %d: %d faults were hit; %d findings, of which %d name the planted rule", seed, hit, len(bugs), named)
		if hit == 0 || len(bugs) > 13 || 10*named < 9*len(bugs) {
			t.Errorf("seed %d: want some faults, at most 13 findings, and the rule named in 9 of 10", seed)
		}
	}
}

// With one guard dropped at a time, every two faults of a rule meet. PLANFUZZ_BLIND=CASES runs the full measure.
func TestFewPlantedFaultsHideBehindAnother(t *testing.T) {
	cases := uint64(1500)
	_, _ = fmt.Sscan(os.Getenv("PLANFUZZ_BLIND"), &cases)
	var findings []finding.Cause
	hit, found := map[string]bool{}, map[string]bool{}
	for guard, cause := range plantedCauses(t, cases) {
		hit[guard] = true
		if !slices.ContainsFunc(findings, func(had finding.Cause) bool { return had.Same(&cause) }) {
			findings, found[guard] = append(findings, cause), true
		}
	}
	t.Logf("%d faults were hit; %d findings, of %d faults", len(hit), len(findings), len(found))
	if len(hit) < 20 || 100*len(found) < 85*len(hit) || len(findings) > 2*len(hit) {
		t.Error("want 20 faults or more, a finding for 85% of them, and at most two findings a fault")
	}
}

// plantedCauses yields the shrunk causes of each guard's first few counter-examples.
func plantedCauses(t *testing.T, cases uint64) iter.Seq2[string, finding.Cause] {
	const few = 6
	ask := func(s *finding.Session, c *plan.Case) judge.Judgement {
		j, err := s.Judge.Ask(t.Context(), judge.Question{Case: c})
		if err != nil {
			t.Fatal(err)
		}
		return j
	}
	g, err := gen.New(gen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(string, finding.Cause) bool) {
		sound, _ := blindly()(t.Context())
		hits := map[string]int{}
		for index := range cases {
			c := g.Case(1, index)
			for _, guard := range ask(sound, c).Held {
				if hits[guard] == few {
					continue
				}
				faulty, _ := blindly(guard)(t.Context())
				fault := finding.Fault{Case: c, Judgement: ask(faulty, c)}
				if !fault.Judgement.Verdict.Faulty() {
					continue
				}
				hits[guard]++
				out, err := (&finding.Pipeline{Session: faulty}).Identify(t.Context(), t.Context(), fault)
				if err != nil {
					t.Fatal(err)
				}
				if !yield(guard, out.Finding.Cause) {
					return
				}
			}
		}
	}
}

// plantedCause returns the one fault with which a case fails under its blamed rules, or else all.
func plantedCause(t *testing.T, path string, faults []string) string {
	t.Helper()
	f, err := corpus.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		s, _ := blindly(fault)(t.Context())
		if j, err := s.Judge.Ask(t.Context(), judge.Question{Case: f.Case, Off: s.Judge.Others(f.Blame)}); err != nil || j.Verdict.Faulty() {
			return fault
		}
	}
	return strings.Join(faults, " ")
}
