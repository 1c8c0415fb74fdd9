// Package ducktest holds the tests that every DuckDB build must pass.
package ducktest

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

// Endless is a query that never ends.
const Endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"

// Test checks a DuckDB build's contract, sandbox, seeds and catalog.
func Test(t *testing.T, e engine.Engine) {
	enginetest.Contract{
		Rule: "top_n", Query: "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Setting: "threads", Value: "2", ShowSetting: "SELECT current_setting('threads')", With: "[[2]]", Without: "[[1]]",
		Endless: Endless,
		ReadCSV: "CREATE VIEW v AS FROM read_csv('in.csv', header = true)",
	}.Test(t, e)
	t.Run("sandbox", func(t *testing.T) { sandbox(t, e) })
	t.Run("values", func(t *testing.T) { values(t, e) })
	t.Run("errors", func(t *testing.T) {
		missing := engine.Request{SQL: "FROM read_csv('missing.csv')"}
		enginetest.WantFailure(t.Context(), t, e, missing, engine.Rejected, "missing.csv")
		quoting := engine.Request{SQL: "SELECT error('a' || chr(10) || 'INTERNAL Error: b')"}
		enginetest.WantFailure(t.Context(), t, e, quoting, engine.Failed, "INTERNAL")
		onData := engine.Request{SQL: "SELECT timezone_hour(d) FROM t", Setup: []string{"CREATE TABLE t AS SELECT DATE '2000-01-01' AS d"}}
		enginetest.WantFailure(t.Context(), t, e, onData, engine.Failed, "Not implemented")
		onData.SQL = "SELECT like_escape('a', 'a', left(CAST(d AS VARCHAR), 2)) FROM t"
		enginetest.WantFailure(t.Context(), t, e, onData, engine.Failed, "Syntax Error")
	})
	t.Run("prepare", func(t *testing.T) {
		req := engine.Request{Setup: []string{"PREPARE p AS SELECT $1 + 1"}, SQL: "EXECUTE p(1)"}
		enginetest.Want(t, e, req, "[[2]]")
		req.SQL = "PREPARE q AS SELECT nope;\nEXECUTE q"
		enginetest.WantFailure(t.Context(), t, e, req, engine.Rejected, "nope")
		table := []string{"CREATE TABLE t AS SELECT 1 AS a"}
		enginetest.Want(t, e, engine.Request{Setup: table, SQL: "PREPARE r AS\nSELECT a FROM t;\nEXECUTE r"}, "[[1]]")
		enginetest.WantFailure(t.Context(), t, e, engine.Request{Setup: table, SQL: "EXECUTE r"}, engine.Rejected, "does not exist")
		// The tables that are built after a change serve further queries.
		plain := engine.Request{Setup: table, SQL: "SELECT a FROM t"}
		enginetest.Want(t, e, plain, "[[1]]")
		if n := enginetest.Want(t, e, plain, "[[1]]").Statements; n > 2 {
			t.Errorf("a second query took %d statements", n)
		}
	})
	t.Run("an attached file leaves nothing behind", func(t *testing.T) {
		attached := engine.Request{Fresh: true, SQL: "SELECT a FROM t", Setup: []string{
			"PRAGMA disable_checkpoint_on_shutdown", "ATTACH 't.db' AS f", "USE f", "CREATE TABLE t AS SELECT 1 AS a",
			"USE memory", "DETACH f", "ATTACH 't.db' AS f", "USE f",
		}}
		// Only a file that is closed without a checkpoint keeps its log.
		closed := engine.Request{
			Setup: []string{"ATTACH 'u.db' AS g", "CREATE TABLE g.u AS SELECT 1 AS a", "DETACH g"},
			SQL:   "SELECT current_database(), (SELECT count(*) FROM duckdb_databases() WHERE database_name = 'f'), (SELECT count(*) FROM glob('./*.wal'))",
		}
		for range 2 {
			enginetest.Want(t, e, attached, "[[1]]")
			enginetest.Want(t, e, attached, "[[1]]")
			enginetest.Want(t, e, closed, "[['memory' 0 0]]")
		}
	})
	t.Run("seed", func(t *testing.T) {
		var draws []float64
		for _, seed := range []uint64{1 << 63, 7, 1 << 63} {
			resp, err := e.Run(t.Context(), engine.Request{SQL: "SELECT random()", Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			draws = append(draws, resp.Answers[0][0][0].Float())
		}
		if draws[0] != draws[2] || draws[0] == draws[1] {
			t.Errorf("seeds a, b, a drew %v", draws)
		}
	})
	t.Run("too large", func(t *testing.T) {
		enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM range(1000001)"}, engine.TooLarge, "1000000 rows")
	})
	t.Run("functions", func(t *testing.T) {
		info, err := e.Describe(t.Context())
		for name, want := range map[string]bool{"levenshtein": true, "setseed": false, "nextval": false, "repeat": false} {
			if got := slices.ContainsFunc(info.Functions, func(f engine.Function) bool { return f.Name == name }); got != want {
				t.Errorf("%s listed: %v (%v)", name, got, err)
			}
		}
	})
}

func sandbox(t *testing.T, e engine.Engine) {
	dir := t.TempDir()
	file := filepath.Join(dir, "in.csv")
	if err := os.WriteFile(file, []byte("n\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM read_csv('" + file + "')"}, engine.Rejected, "Permission")
	for statement, text := range map[string]string{
		"COPY (SELECT 2 AS n) TO '" + file + "'": "Permission",
		"SET enable_external_access = true":      "Cannot",
		"SET profiling_output = '" + file + "'":  "cannot be set",
	} {
		enginetest.WantFailure(t.Context(), t, e, engine.Request{Setup: []string{statement}, SQL: "SELECT 1"}, engine.BadSetup, text)
	}
	enginetest.Want(t, e, engine.Request{Setup: []string{"COPY (SELECT 2 AS n) TO 'in.csv'"}, Dir: dir, SQL: "FROM 'in.csv'"}, "[[2]]")
	if text, err := os.ReadFile(file); string(text) != "n\n1\n" {
		t.Errorf("the script's own file is now %q (%v)", text, err)
	}
	hive := []string{"COPY (SELECT 1 AS a, 2 AS b) TO 'h' (FORMAT parquet, PARTITION_BY (b))"}
	for range 2 { // DuckDB refuses to write into a folder that is left over
		enginetest.Want(t, e, engine.Request{Setup: hive, Fresh: true, SQL: "FROM 'h/*/*.parquet'"}, "[[1 2]]")
	}
}

// values checks that each driver reads a value in the same way.
func values(t *testing.T, e engine.Engine) {
	for expr, want := range map[string]string{
		"2::HUGEINT << 70, 1.5::DECIMAL(38,20)":                                              "2361183241434822606848 1.5",
		"{'z': DATE '1960-01-01', 'a,': [1.5]}":                                              "{z: 1960-01-01, a,: [1.5]}",
		"INTERVAL 25 HOUR, 'a'::ENUM('a')":                                                   "0 months 1 days 1h0m0s 'a'",
		"'a'::BLOB, TIME '01:02:03'":                                                         "x'61' 01:02:03",
		"union_value(a := 1), -0.0::DOUBLE, 0.1::FLOAT":                                      "'1' -0.0 0.10000000149011612",
		`['', 'NULL', NULL, 'a\'', b]'], 5::UHUGEINT`:                                        `['', 'NULL', NULL, 'a\'', b]'] '5'`,
		"[TIMESTAMP '0001-01-01 01:02:03.5' - INTERVAL 1 DAY], -INTERVAL '1 year 100 hours'": "[0000-12-31 01:02:03.5] -12 months -4 days -4h0m0s",
		`'{"b":1,"a":2}'::JSON, 'null'::JSON`:                                                `'{"b":1,"a":2}' 'null'`,
		`{'j': '1.0'::JSON}, 1`:                                                              `'{''j'': 1.0}' 1`,
		"MAP {2: NULL, 1: 'a'}":                                                              "[{key: 2, value: NULL}, {key: 1, value: 'a'}]",
		"MAP {[1]: 2}, [MAP {1: 2}]":                                                         "[{key: [1], value: 2}] '[{1=2}]'",
		"7::VARIANT, 8, (1, 'a')":                                                            "'7' 8 '(1, a)'",
		"'101'::BIT, 5::UHUGEINT << 125, '01:02:03+04'::TIMETZ":                              "'101' '212676479325586539664609129644855132160' '01:02:03+04'",
		"'00000000-0000-0000-0000-00000000000a'::UUID":                                       "'00000000-0000-0000-0000-00000000000a'",
	} {
		t.Run(expr, func(t *testing.T) { enginetest.Want(t, e, engine.Request{SQL: "SELECT " + expr}, "[["+want+"]]") })
	}
}

// TestLimits checks that a build in a worker process refuses answers that would fill the memory.
func TestLimits(t *testing.T, e engine.Engine) {
	if runtime.GOOS != "linux" {
		t.Skip("workers are weighed on Linux only")
	}
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM range(10000000000)"}, engine.TooLarge, "rows")
	// Measuring all of these rows would take more memory than a session has.
	wide := engine.Request{SQL: "SELECT repeat(repeat('x', 1000), 2000 + i) FROM range(2000) AS t(i)"}
	enginetest.WantFailure(t.Context(), t, e, wide, engine.TooLarge, "256 MiB")
}
