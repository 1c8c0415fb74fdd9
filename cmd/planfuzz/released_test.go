package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
)

// The folders in testdata/released were written by f183690, with these flags.
// Never write them again: they stand for what users have kept.
var (
	releasedBuiltin = []string{"run", "--target", "builtin", "--seed", "1", "--jobs", "1",
		"--fault", "adapt_scan_predicate/no_default", "--fault", "push_filter_into_join/not_padded"}
	releasedDuckDB = []string{"run", "--seed", "1", "--jobs", "1", "--shrink-time", "3s"}
)

// The ids that the release gave its findings.
var (
	builtinIDs = []string{"7b96211df4", "895458f4b6"}
	duckDBIDs  = []string{"aeb1c85e9d", "cef31f539c"}
)

// released returns a copy of the folders.
func released(t *testing.T) string {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantRun(t *testing.T, s runfolder.Summary, cases int, ids ...string) {
	t.Helper()
	var got []string
	for _, f := range s.Findings {
		got = append(got, f.ID)
	}
	slices.Sort(got)
	if s.Cases != cases || !slices.Equal(got, ids) {
		t.Errorf("%d cases and the findings %v, want %d and %v", s.Cases, got, cases, ids)
	}
}

func TestReleasedCasesReplay(t *testing.T) {
	dir := released(t)
	for file, want := range map[string]string{
		"shard-1/findings/7b96211df4.sql": "wrong-result push_filter_into_join",
		"shard-1/findings/895458f4b6.sql": "wrong-result adapt_scan_predicate",
		"duckdb/findings/aeb1c85e9d.sql":  "wrong-result filter_pullup",
		"duckdb/findings/cef31f539c.sql":  "crash ",
	} {
		p := command(dir, "replay", "--json", file)
		status := statusOf(p.Run())
		var out struct {
			Results []struct {
				Verdict string
				Blame   []string
			}
		}
		if err := json.Unmarshal(p.stdout.Bytes(), &out); err != nil || status != 1 || len(out.Results) != 1 {
			t.Fatalf("%s: exit status %d, %v in %s", file, status, err, &p.stdout)
		}
		if got := out.Results[0].Verdict + " " + strings.Join(out.Results[0].Blame, " "); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestReleasedFolderIsReported(t *testing.T) {
	dir := released(t)
	s := runJSON(t, dir, clean, "report", "duckdb")
	wantRun(t, s, 4000, duckDBIDs...)
	if len(s.Notes) != 1 || s.Notes[0].ID != "7b2ce9420e" {
		t.Errorf("the notes are %+v", s.Notes)
	}
	for _, name := range []string{"report.html", "junit.xml", "summary.md"} {
		text, err := os.ReadFile(filepath.Join(dir, "duckdb", name))
		for _, want := range append([]string{"cyclic column binding", "random()"}, duckDBIDs...) {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q (%v)", name, want, err)
			}
		}
	}
}

func TestReleasedShardsMerge(t *testing.T) {
	s := runJSON(t, released(t), finds, "merge", "--out", "merged", "shard-0", "shard-1")
	wantRun(t, s, 640, builtinIDs...)
	if s.Digest != "83bd1fe3b0bb4130" || len(s.MissingShards) > 0 {
		t.Errorf("the digest is %s, and the missing shards are %v", s.Digest, s.MissingShards)
	}
}

// The new cases hit both faults again, and must be counted under the old ids.
func TestReleasedShardsResume(t *testing.T) {
	dir := released(t)
	for _, shard := range []string{"0", "1"} {
		flags := []string{"--cases", "768", "--shard", shard + "/2", "--out", "shard-" + shard}
		runJSON(t, dir, finds, slices.Concat(releasedBuiltin, flags)...)
	}
	s := runJSON(t, dir, finds, "merge", "--out", "merged", "shard-0", "shard-1")
	wantRun(t, s, 768, builtinIDs...)
	if len(s.MissingShards) > 0 {
		t.Errorf("the missing shards are %v", s.MissingShards)
	}
}

func TestReleasedEngineRunResumes(t *testing.T) {
	flags := []string{"--cases", "4032", "--out", "duckdb"}
	wantRun(t, runJSON(t, released(t), finds, slices.Concat(releasedDuckDB, flags)...), 4032, duckDBIDs...)
}

func TestReleasedFindingsServeAsKnown(t *testing.T) {
	dir := released(t)
	for _, tt := range []struct {
		args []string
		hit  []string
	}{
		{slices.Concat(releasedBuiltin, []string{"--cases", "1280", "--known", "shard-1/findings"}), builtinIDs},
		{slices.Concat(releasedDuckDB, []string{"--cases", "32", "--focus", "volatile,cross_join,filter", "--known", "duckdb/findings"}), duckDBIDs[:1]},
	} {
		s := runJSON(t, dir, clean, tt.args...)
		for _, id := range tt.hit {
			isHit := func(k *runfolder.Known) bool { return strings.Contains(k.File, id) && k.Hits > 0 }
			if !slices.ContainsFunc(s.Known, isHit) {
				t.Errorf("%v: the known case %s took no hit", tt.args, id)
			}
		}
		if len(s.Fixed) > 0 {
			t.Errorf("%v: %v are taken for fixed", tt.args, s.Fixed)
		}
	}
}
