// Package cases holds the regression corpus: known/ has the open bugs of the
// current engines, fixed/ the cases that once failed or raised a false alarm,
// rules/ the queries that the builtin rules must get right, executor/ those that
// DuckDB gets wrong with its optimizer off, and scripts/ plain SQL that some
// release gets wrong.
package cases

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/fuzztest"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/rules"
)

// go test ./corpus/cases -fuzz FuzzDuckDB
func FuzzDuckDB(f *testing.F) {
	s := fuzztest.Engine(duckdb.New())
	s.Known, s.Cases = []string{"known/duckdb"}, 100
	fuzztest.Fuzz(f, s)
}

// The other engines' bugs are ordinary queries to DuckDB.
func TestOtherEnginesCasesPassOnDuckDB(t *testing.T) {
	o := start(t, "duckdb")
	for _, name := range []string{"datafusion/except_all_counts", "datafusion/exists_over_aggregate", "spark/in_subquery_never_null"} {
		if j := judge(t, o, "known/"+name+".sql"); j.Verdict != oracle.OK {
			t.Errorf("%s: %s: %s", name, j.Verdict, j.Reason)
		}
	}
}

func TestFalseAlarmsStayQuiet(t *testing.T) {
	if j := judge(t, start(t, "datafusion"), "fixed/datafusion/unoptimized_run_is_the_wrong_one.sql"); j.Verdict.Faulty() {
		t.Errorf("%s: %s", j.Verdict, j.Reason)
	}
}

func TestFixedCasesPassOnTheRules(t *testing.T) {
	fuzztest.Replay(t, fuzztest.Optimizer(rules.Batches()), "fixed/builtin")
}

func TestExecutorFaultsAreNotBlamedOnTheRules(t *testing.T) {
	fuzztest.Replay(t, fuzztest.Optimizer(rules.Batches()), "executor")
	e := duckdb.New()
	t.Cleanup(func() { e.Close() })
	o := &oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{}, e)}
	for _, path := range list(t, "executor") {
		if j := judge(t, o, path); j.Verdict != oracle.ReferenceDisagreement {
			t.Errorf("%s: got %s (%s), want a reference disagreement", path, j.Verdict, j.Reason)
		}
	}
}

var variant = regexp.MustCompile(`_\d+\.sql$`)

func TestDocsListEachKnownBug(t *testing.T) {
	page, err := os.ReadFile("../../docs/bugs.md")
	if err != nil {
		t.Fatal(err)
	}
	bugs := slices.DeleteFunc(list(t, "known/*"), variant.MatchString)
	for _, path := range bugs {
		if row := "/" + filepath.ToSlash(path) + ") | " + string(read(t, path).Verdict) + " |"; !strings.Contains(string(page), row) {
			t.Errorf("docs/bugs.md has no row with %q", row)
		}
	}
	if rows := strings.Count(string(page), "](../corpus/cases/known/"); rows != len(bugs) {
		t.Errorf("docs/bugs.md lists %d bugs, and known/ has %d", rows, len(bugs))
	}
}

// The names are the labels by which grouping is tested, so a variant must have its bug.
func TestEachVariantHasItsBug(t *testing.T) {
	for _, path := range list(t, "known/*") {
		if _, err := os.Stat(variant.ReplaceAllString(path, ".sql")); err != nil {
			t.Errorf("%s is a variant of no bug: %v", path, err)
		}
	}
}

// open starts the target's engine and, unless that is the embedded DuckDB, a second one.
func open(t testing.TB, target string) (e, second engine.Engine) {
	t.Helper()
	embedded := duckdb.New()
	t.Cleanup(func() { embedded.Close() })
	if target == "duckdb" {
		return embedded, nil
	}
	e, err := python.New(target, enginetest.Python(t, target))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e, embedded
}

func start(t *testing.T, target string) *oracle.Oracle {
	t.Helper()
	e, second := open(t, target)
	o := &oracle.Oracle{Second: second}
	var opt oracle.EngineOptions
	if target == "spark" {
		opt = oracle.EngineOptions{Timeout: 2 * time.Minute, Slow: true}
	}
	var err error
	if o.Target, err = oracle.Engine(t.Context(), e, opt); err != nil {
		t.Fatal(err)
	}
	return o
}

func list(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(dir + "/*.sql")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases in %s: %v", dir, err)
	}
	return files
}

func read(t *testing.T, path string) *corpus.File {
	t.Helper()
	f, err := corpus.Read(path)
	if err != nil || f.Case == nil {
		t.Fatalf("%s is unreadable, or its SQL was edited: %v", path, err)
	}
	return f
}

func judge(t *testing.T, o *oracle.Oracle, path string) oracle.Judgement {
	t.Helper()
	o.Thorough = true
	// A fault that needs two threads may not show every time.
	for tries := 3; ; tries-- {
		j, err := o.Judge(t.Context(), read(t, path).Case, nil)
		if err != nil {
			t.Fatal(err)
		}
		if j.Verdict != oracle.OK || tries == 1 {
			return j
		}
	}
}

// stillShows wants a known case's own verdict. The engines' versions are pinned,
// so a known bug that no longer shows means that the oracle has gone blind.
func stillShows(t *testing.T, path string, got oracle.Verdict, reason string) {
	t.Helper()
	want := read(t, path).Verdict
	// With other draws, wrong odds may show as an illegal answer, and the reverse.
	wrong := []oracle.Verdict{oracle.WrongResult, oracle.WrongDistribution}
	if got != want && (!slices.Contains(wrong, got) || !slices.Contains(wrong, want)) {
		t.Errorf("%s: got %s (%s), want %s", path, got, reason, want)
	}
}
