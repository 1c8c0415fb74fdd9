package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle"
)

// planted is a short run with two bugs to find.
var planted = []string{
	"run", "--target", "builtin", "--seed", "5", "--cases", "2500",
	"--fault", "push_filter_into_join/not_padded", "--fault", "push_filter_below_sort/no_limit",
}

func with(args []string, more ...string) []string { return slices.Concat(args, more) }

// outcome is what must not depend on jobs, shards or kills.
func outcome(t *testing.T, dir string, s runfolder.Summary) []any {
	t.Helper()
	all := []any{s.Cases, s.Judged, s.Nonempty, s.Digest, s.Features, s.Pairs, s.Rules, s.Verdicts}
	for _, f := range s.Findings {
		file, err := os.ReadFile(filepath.Join(dir, f.File))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, f.ID, f.Hits, string(file))
	}
	return all
}

func TestJobsAndShardsGiveTheSameRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	one := runJSON(t, dir, finds, with(planted, "--jobs", "1", "--out", "one")...)
	if len(one.Findings) != 2 || one.Cases != 2500 {
		t.Fatalf("%d findings in %d cases, want 2 in 2500", len(one.Findings), one.Cases)
	}
	merge := []string{"merge", "--out", "merged"}
	for i := range 4 {
		merge = append(merge, fmt.Sprint("shard", i))
		runJSON(t, dir, anyways, with(planted, "--shard", fmt.Sprint(i, "/4"), "--out", merge[len(merge)-1])...)
	}
	for name, other := range map[string]runfolder.Summary{
		"three jobs":  runJSON(t, dir, finds, with(planted, "--jobs", "3", "--out", "three")...),
		"four shards": runJSON(t, dir, finds, merge...),
	} {
		if got, want := outcome(t, dir, other), outcome(t, dir, one); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n%v\none job:\n%v", name, got, want)
		}
	}
	if part := runJSON(t, dir, anyways, "merge", "--out", "part", "shard0", "shard2"); !reflect.DeepEqual(part.MissingShards, []int{1, 3}) {
		t.Errorf("missing shards: %v, want 1 and 3", part.MissingShards)
	}
}

func TestKnownBugsDoNotHideOthers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	base := []string{"run", "--target", "builtin", "--seed", "1", "--cases", "1500", "--focus", "outer_join,filter"}
	first := with(base, "--fault", "push_filter_into_join/not_padded")
	found := runJSON(t, dir, finds, with(first, "--out", "first")...)

	again := runJSON(t, dir, clean, with(first, "--known", "first")...)
	if len(again.Known) != 1 || again.Known[0].Hits != found.Findings[0].Hits {
		t.Errorf("known cases %+v, want one with %d hits", again.Known, found.Findings[0].Hits)
	}
	both := runJSON(t, dir, finds, with(first, "--fault", "push_filter_into_join/repeatable", "--focus", "volatile", "--known", "first")...)
	if len(both.Findings) != 1 || both.Findings[0].ID == found.Findings[0].ID {
		t.Errorf("findings %+v, want only the second fault of the rule", both.Findings)
	}
	if fixed := runJSON(t, dir, clean, with(base, "--known", "first")...); len(fixed.Fixed) != 1 {
		t.Errorf("fixed: %v, want the known case", fixed.Fixed)
	}
}

func TestFindsAWrongResultInDuckDB(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := []string{"run", "--seed", "1", "--cases", "64", "--jobs", "1", "--focus", "volatile,inner_join", "--shrink-time", "2m"}
	s := runJSON(t, dir, finds, with(args, "--out", "first")...)
	if f := s.Findings[0]; f.Verdict != oracle.WrongResult || len(f.Blame) == 0 || f.Operators > 10 {
		t.Errorf("the first finding is %+v", f)
	}
	if err := command(dir, "replay", s.Findings[0].File).Run(); statusOf(err) != 1 {
		t.Errorf("replay: %v, want exit status 1", err)
	}
	runJSON(t, dir, clean, with(args, "--known", "first")...)
}

// The engines' versions are pinned, so each fault must be a known bug, and any other is a false alarm.
// Draws cannot be seeded on all of them, and are left out.
func TestShortCampaignOnEachEngine(t *testing.T) {
	for _, c := range []struct {
		target, seed, cases string
		known               []string
	}{
		{"duckdb-python", "2", "300", []string{"testdata/known-1.5.1"}},
		// The second folder has other faces of a known bug, which grouping keeps apart.
		{"datafusion", "1", "300", []string{"../../corpus/cases/known/datafusion", "testdata/known-datafusion"}},
		{"spark", "4", "20", []string{"../../corpus/cases/known/spark"}}, // no known bug among these, which would take minutes to shrink
	} {
		target := c.target
		t.Run(target, func(t *testing.T) {
			args := []string{"run", "--target", target, "--python", enginetest.Python(t, target),
				"--seed", c.seed, "--cases", c.cases, "--jobs", "1", "--without", "volatile", "--shrink-time", "10m"}
			for _, folder := range c.known {
				known, err := filepath.Abs(folder)
				if err != nil {
					t.Fatal(err)
				}
				args = append(args, "--known", known)
			}
			s := runJSON(t, t.TempDir(), clean, args...)
			if s.Target != target || s.Judged*100 < s.Cases*90 || s.Features["subquery"] == 0 || len(s.Rules) == 0 {
				t.Errorf("judged %d of %d cases on %s; features %v, rules %v, reasons %v", s.Judged, s.Cases, s.Target, s.Features, s.Rules, s.Reasons)
			}
		})
	}
}

// The unoptimized run of such a query is right, and only a rule's own error stands in the way.
func TestARunSavesAFailureToPlan(t *testing.T) {
	python := enginetest.Python(t, "datafusion")
	s := runJSON(t, t.TempDir(), finds, "run", "--target", "datafusion", "--python", python,
		"--seed", "2", "--cases", "200", "--jobs", "1")
	ofOneRule := func(f runfolder.Finding) bool {
		return f.Verdict == oracle.Crash && f.StepBasis == "proved" && slices.Contains(f.Blame, f.Step)
	}
	if !slices.ContainsFunc(s.Findings, ofOneRule) {
		t.Errorf("the findings are %+v", s.Findings)
	}
}

func TestABuildIsNoWorseThanItself(t *testing.T) {
	python := enginetest.Python(t, "duckdb-python")
	s := runJSON(t, t.TempDir(), clean, "run", "--target", "duckdb-python", "--python", python, "--baseline", python,
		"--seed", "1", "--cases", "300", "--focus", "volatile")
	if s.Inherited == 0 {
		t.Error("the run met no fault, so it shows nothing")
	}
}

func TestNightlyScript(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	script, err := filepath.Abs("../../ci/nightly")
	if err != nil {
		t.Fatal(err)
	}
	nightly := func(want int, shard string, args ...string) {
		t.Helper()
		cmd := exec.Command(script, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PLANFUZZ=planfuzz", "NIGHT=a night", "SHARDS=2", "SHARD="+shard,
			"TARGET=builtin", "PYTHON=", "KNOWN=", "OUT=", "GITHUB_STEP_SUMMARY=summary")
		if out, err := cmd.CombinedOutput(); statusOf(err) != want {
			t.Fatalf("%v: %v, want exit status %d\n%s", args, err, want, out)
		}
	}
	nightly(0, "0", "shard", "--cases", "200")
	nightly(2, "", "merge") // a missing shard must not pass for a quiet night
	nightly(0, "1", "shard", "--cases", "200")
	nightly(0, "", "merge")
	if summary, err := os.ReadFile(filepath.Join(dir, "summary")); !strings.Contains(string(summary), "200 cases") {
		t.Errorf("the job summary is %q, %v", summary, err)
	}
}
