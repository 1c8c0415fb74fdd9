package python_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func ExampleNew() {
	e, err := python.New("datafusion", "no/such/python")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer e.Close()
	fmt.Println(e.Run(context.Background(), engine.Request{SQL: "SELECT 1"}))
	// Output: no Python interpreter at "no/such/python"; name one, or let planfuzz install the engine: datafusion@55.0.0
}

func open(t *testing.T, target, interpreter string) engine.Engine {
	e, err := python.New(target, interpreter)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func describe(t *testing.T, target string) (engine.Engine, engine.Info) {
	e := open(t, target, enginetest.Python(t, target))
	info, err := e.Describe(t.Context())
	if err != nil || info.Name != target {
		t.Fatalf("got %q: %v", info.Name, err)
	}
	return e, info
}

func TestDuckDB(t *testing.T) {
	e, _ := describe(t, "duckdb-python")
	enginetest.TestDuckDB(t, e)
	enginetest.Want(t, e, engine.Request{SQL: "SELECT {'z': [1.5], 'a': NULL}, 2::HUGEINT << 70, INTERVAL 25 HOUR, 'a'::ENUM('a'), MAP {1: 2}"},
		"[[{z: [1.5], a: NULL} 2361183241434822606848 0 months 1 days 1h0m0s 'a' '{1=2}']]")
}

func TestDataFusion(t *testing.T) {
	e, info := describe(t, "datafusion")
	rule := "push_down_limit"
	if !slices.Contains(info.Switches, rule) {
		rule = "datafusion.optimizer.max_passes"
	}
	enginetest.Contract{
		Rule: rule, Query: "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Setting: "datafusion.execution.batch_size", Value: "2", With: "[['2']]", Without: "[['8192']]",
		ShowSetting: "SELECT value FROM information_schema.df_settings WHERE name = 'datafusion.execution.batch_size'",
		Endless:     "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n FROM r) SELECT count(*) FROM r",
		ReadCSV:     "CREATE EXTERNAL TABLE v STORED AS CSV LOCATION 'in.csv'",
	}.Test(t, e)

	t.Run("a default-off setting can be blamed", func(t *testing.T) {
		const name = "datafusion.execution.parquet.pushdown_filters"
		req := engine.Request{SQL: "SHOW " + name, Settings: map[string]string{name: "true"}}
		enginetest.Want(t, e, req, "[['"+name+"' 'true']]")
		req.Off = []string{name}
		enginetest.Want(t, e, req, "[['"+name+"' 'false']]")
	})
	t.Run("the reference keeps the meaning of NOT IN", func(t *testing.T) {
		req := engine.Request{
			Setup: []string{"CREATE TABLE l AS VALUES (1), (2)", "CREATE TABLE r AS VALUES (2), (NULL)"},
			SQL:   "SELECT * FROM l WHERE column1 NOT IN (SELECT column1 FROM r)",
		}
		on, err := e.Run(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		req.Unoptimized = true
		enginetest.Want(t, e, req, fmt.Sprint(on.Answers[0]))
	})
	t.Run("a panic is a crash", func(t *testing.T) {
		// Releases 44 and 55 try to reserve this many centroids.
		req := engine.Request{SQL: "SELECT approx_percentile_cont(1, 0.5, 9223372036854775807)"}
		enginetest.WantFailure(t.Context(), t, e, req, engine.Crashed, "capacity overflow")
		enginetest.Want(t, e, engine.Request{SQL: "SELECT 1"}, "[[1]]")
	})
	if !slices.ContainsFunc(info.Functions, func(f engine.Function) bool { return f.Name == "md5" && f.Result == "VARCHAR" }) {
		t.Errorf("md5 is not among %v", info.Functions)
	}
}

func TestSpark(t *testing.T) {
	e, info := describe(t, "spark")
	enginetest.Contract{
		Rule: "ConstantFolding", Query: "SELECT a + (1 + 1) FROM t WHERE a = 1",
		Setting: "spark.sql.ansi.enabled", Value: "false", ShowSetting: "SELECT typeof(coalesce(1, '1'))", With: "[['string']]", Without: "[['bigint']]",
		Endless: "SELECT count(*) FROM range(9000000000000) WHERE id % 7 = 9",
		ReadCSV: "CREATE TEMPORARY VIEW v USING csv OPTIONS (path 'in.csv', header 'true')",
	}.Test(t, e)
	if !slices.Contains(info.Mandatory, "RewritePredicateSubquery") {
		t.Errorf("mandatory rules: %v", info.Mandatory)
	}
	enginetest.Want(t, e, engine.Request{SQL: `SELECT parse_json('{"a": 1}'), INTERVAL 1 MONTH, map(1, 2), DATE '1582-10-10', 1 AS a, 2 AS a`},
		`[['{"a":1}' 1 months 0 days 0s [{key: 1, value: 2}] 1582-10-10 1 2]]`)
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "SELECT reflect('java.util.Objects', 'requireNonNull', CAST(NULL AS STRING))"}, engine.Crashed, "")
}

func wantAdvice(t *testing.T, e engine.Engine, advice string) {
	t.Helper()
	if _, err := e.Describe(t.Context()); err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, advice)
	}
}

func TestMissingModule(t *testing.T) {
	interpreter, err := filepath.Abs(enginetest.Python(t, "duckdb-python"))
	bare := filepath.Join(t.TempDir(), "python")
	if err == nil { // -S hides every installed package
		err = os.WriteFile(bare, fmt.Appendf(nil, "#!/bin/sh\nexec %q -S \"$@\"\n", interpreter), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	wantAdvice(t, open(t, "datafusion", bare), "-m pip install datafusion==55.0.0 pyarrow")
}

func TestMissingJava(t *testing.T) {
	e := open(t, "spark", enginetest.Python(t, "spark"))
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", t.TempDir())
	wantAdvice(t, e, "apt-get install openjdk-17")
}
