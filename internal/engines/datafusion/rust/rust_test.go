package rust

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/datafusion/fusiontest"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func open(t *testing.T) engine.Engine {
	t.Helper()
	enginetest.Require(t, "PLANFUZZ_DATAFUSION_RUST", "ci/rust --env")
	e, err := launch(t.Context(), profile.Build{Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func TestContract(t *testing.T) {
	enginetest.Contract{
		Rule: "push_down_limit", Query: "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Setting: "datafusion.execution.batch_size", Value: "2", With: "[['2']]", Without: "[['8192']]",
		ShowSetting: "SELECT value FROM information_schema.df_settings WHERE name = 'datafusion.execution.batch_size'",
		Endless:     "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n FROM r) SELECT count(*) FROM r",
		ReadCSV:     "CREATE EXTERNAL TABLE v STORED AS CSV LOCATION 'in.csv'",
	}.Test(t, open(t))
	fusiontest.Test(t, open(t))
}

func TestItReadsTheCrate(t *testing.T) {
	info, err := open(t).Describe(t.Context())
	if err != nil || info.Name != name || info.Version != defaultVersion {
		t.Fatalf("got %s %s: %v", info.Name, info.Version, err)
	}
	for _, want := range []string{"push_down_filter", "FilterPushdown", "datafusion.optimizer.join_reordering"} {
		if !slices.Contains(info.Switches, want) {
			t.Errorf("%s is not among %v", want, info.Switches)
		}
	}
	isASCII := func(f engine.Function) bool { return f.Name == "ascii" && f.Result == "INTEGER" }
	if !slices.ContainsFunc(info.Functions, isASCII) {
		t.Errorf("ascii is not among %v", info.Functions)
	}
}

var tables = []string{
	"CREATE TABLE l (a INT) AS VALUES (1), (2)",
	"CREATE TABLE r (a INT) AS VALUES (2), (NULL)",
}

func TestAStopGivesThePlanOfItsStep(t *testing.T) {
	e := open(t)
	req := engine.Request{Setup: tables, SQL: "SELECT l.a FROM l, r WHERE l.a = r.a AND l.a > 0 + 1 LIMIT 5"}
	enginetest.StopsAtEachStep(t, e, req, "[[2]]")
	req.Stop = "nope"
	enginetest.WantFailure(t.Context(), t, e, req, engine.BadSetup, "nope")
}

func TestItKeepsOnlyWhatAQueryNeeds(t *testing.T) {
	e := open(t)
	for _, test := range []struct{ sql, rows, kept string }{
		{"SELECT a FROM l WHERE a > 1", "[[2]]", ""},
		{"SELECT coalesce(a, 0) FROM r", "[[2] [0]]", "simplify_expressions"},
		{"SELECT a FROM l WHERE a NOT IN (SELECT a FROM r)", "[]", "extract_equijoin_predicate"},
		{"SELECT rank() OVER (ORDER BY a DESC), coalesce(a, 0) FROM l", "[[1 2] [2 1]]",
			"EnsureRequirements simplify_expressions"},
	} {
		resp := enginetest.Want(t, e, engine.Request{Setup: tables, SQL: test.sql, Unoptimized: true}, test.rows)
		if got := strings.Join(resp.Kept, " "); got != test.kept {
			t.Errorf("%s: kept %q, want %q", test.sql, got, test.kept)
		}
	}
}

func TestAChangeIsMadeOnce(t *testing.T) {
	const sql = "INSERT INTO l SELECT coalesce(a, 0) FROM r;\nSELECT a FROM l ORDER BY a"
	e := open(t)
	for _, unoptimized := range []bool{false, true} {
		enginetest.Want(t, e, engine.Request{Setup: tables, SQL: sql, Unoptimized: unoptimized}, "[[0] [1] [2] [2]]")
	}
	req := engine.Request{Setup: tables, SQL: "INSERT INTO r SELECT coalesce(a, 0) FROM r;\nSELECT count(*) FROM r", Unoptimized: true}
	if resp := enginetest.Want(t, e, req, "[[4]]"); !slices.Contains(resp.Kept, "simplify_expressions") {
		t.Errorf("kept %v, and not the rule that the change needs", resp.Kept)
	}
}

func TestAChangeHasStepsAndStopsAtEach(t *testing.T) {
	const sql = "INSERT INTO l SELECT l.a FROM l, r WHERE l.a = r.a AND l.a > 0 + 1;\nSELECT a FROM l ORDER BY a"
	enginetest.StopsAtEachStep(t, open(t), engine.Request{Setup: tables, SQL: sql}, "[[1] [2] [2]]")
}

func TestErrorKinds(t *testing.T) {
	e := open(t)
	for _, test := range []struct {
		sql  string
		kind engine.ErrorKind
		text string
	}{
		// The crate tries to reserve this many centroids.
		{"SELECT approx_percentile_cont(1, 0.5, 9223372036854775807)", engine.Crashed, "overflow\npanicked at "},
		// These two are an open bug of the crate: in a rule, and in a rule that PREPARE runs.
		{"SELECT a, CAST(a AS INT) AS b FROM l GROUP BY a, CAST(a AS INT)", engine.Crashed, "unique expression names"},
		{"PREPARE p AS SELECT a, CAST(a AS INT) AS b FROM l GROUP BY a, CAST(a AS INT)", engine.Crashed, "unique expression names"},
		{"SELECT abs('x', a) FROM l", engine.Rejected, "abs"},
		{"SELECT make_date(TRUE, a, a) FROM l", engine.Rejected, "make_date"},
		{"SELECT a FROM l ORDER BY EXISTS (SELECT 1 FROM r WHERE r.a = l.a)", engine.Rejected, "Exist"},
		{"SELECT 1 / (a - 1) FROM l", engine.Failed, "Divide by zero"},
		{"SELECT regexp_like('a', 'a', CASE a WHEN 1 THEN 'g' END) FROM l", engine.Failed, "during planning"},
		{"SELECT * FROM range(1000001)", engine.TooLarge, "rows"},
	} {
		enginetest.WantFailure(t.Context(), t, e, engine.Request{Setup: tables, SQL: test.sql}, test.kind, test.text)
	}
}

func TestAFailedStepHoldsItsError(t *testing.T) {
	resp, err := open(t).Run(t.Context(), engine.Request{SQL: "SELECT CAST('x' AS INT)", Steps: true})
	if err != nil || len(resp.Steps) != 2 {
		t.Fatalf("got %+v, %v", resp.Steps, err)
	}
	last := resp.Steps[1]
	if !last.Failed || last.Rule != "simplify_expressions" || !strings.Contains(last.Plan, "Cannot cast") {
		t.Errorf("the last step is %+v", last)
	}
}

func wantAdvice(t *testing.T, build profile.Build, advice string) {
	t.Helper()
	build.Log = io.Discard
	_, err := launch(t.Context(), build)
	if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, advice)
	}
}

func TestBadBuilds(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	wantAdvice(t, profile.Build{}, "install Rust")
	wantAdvice(t, profile.Build{Version: "55"}, "whole version")
	wantAdvice(t, profile.Build{Path: t.TempDir()}, "root of a checkout")
}

func TestACheckoutThatDoesNotBuild(t *testing.T) {
	open(t) // so cargo is there
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	checkout := filepath.Join(t.TempDir(), `a "checkout"`)
	broken := project{"datafusion/core/Cargo.toml": []byte("[package]\nname = \"datafusion\"\n[lib")}
	if err := broken.write(checkout); err != nil {
		t.Fatal(err)
	}
	wantAdvice(t, profile.Build{Path: checkout}, "cannot compile datafusion-rust@"+checkout+": error")
}

func TestAReleasePinsItsSubcrates(t *testing.T) {
	files, err := forRelease("54.1.0")
	if err != nil {
		t.Fatal(err)
	}
	manifest := string(files[manifestFile]) + pins(string(files[lockFile]), "54.1.0")
	for _, crate := range []string{"datafusion", "datafusion-optimizer"} {
		want := crate + ` = { version = "=54.1.0"`
		if !strings.Contains(manifest, "\n"+want) {
			t.Errorf("no %s in\n%s", want, manifest)
		}
	}
}
