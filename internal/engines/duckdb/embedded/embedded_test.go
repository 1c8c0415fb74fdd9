package embedded_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func Example() {
	e := duckdb.New()
	defer e.Close()
	resp, err := e.Run(context.Background(), engine.Request{
		Setup: []string{"CREATE TABLE t AS FROM (VALUES (1), (2)) v(a)"},
		SQL:   "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Off:   []string{"top_n"},
	})
	fmt.Println(resp.Answers, err)
	// Output: [[[2]]] <nil>
}

func open(t *testing.T) engine.Engine {
	e := duckdb.New()
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

func TestContract(t *testing.T) { enginetest.TestDuckDB(t, open(t)) }

func TestValues(t *testing.T) {
	e := open(t)
	for expr, want := range map[string]string{
		"2::HUGEINT << 70":                      "2361183241434822606848",
		"1.5::DECIMAL(38,20)":                   "1.5",
		"{'z': DATE '1960-01-01', 'a,': [1.5]}": "{z: 1960-01-01, a,: [1.5]}",
		"MAP {1: NULL}":                         "[{key: 1, value: NULL}]",
		"INTERVAL 25 HOUR":                      "0 months 1 days 1h0m0s",
		"'a'::BLOB, TIME '01:02:03'":            "x'61' 01:02:03",
		"7::VARIANT, 8":                         "7 8",
		"union_value(a := -0.0::DOUBLE)":        "-0.0",
	} {
		enginetest.Want(t, e, engine.Request{SQL: "SELECT " + expr}, "[["+want+"]]")
	}
}

func TestOnlyChangesAreSent(t *testing.T) {
	e := open(t)
	req := engine.Request{Setup: []string{"CREATE TABLE t (a INT)"}, SQL: "FROM t", Settings: map[string]string{"threads": "2"}}
	enginetest.Want(t, e, req, "[]")
	for _, step := range []struct {
		unoptimized bool
		statements  int
	}{{false, 1}, {true, 2}, {true, 1}, {false, 2}} {
		req.Unoptimized = step.unoptimized
		if got := enginetest.Want(t, e, req, "[]").Statements; got != step.statements {
			t.Errorf("%+v: sent %d statements", step, got)
		}
	}
}

func TestScriptKeepsItsPassesOffButNotTheOptimizer(t *testing.T) {
	enginetest.Want(t, open(t), engine.Request{
		Setup: []string{"SET disabled_optimizers = 'top_n'", "PRAGMA disable_optimizer"},
		SQL:   "SELECT current_setting('disabled_optimizers'), current_setting('enable_optimizer')",
		Off:   []string{"join_order"},
	}, "[['join_order,top_n' true]]")
}

func TestStatementLogReplays(t *testing.T) {
	logs := t.TempDir()
	t.Setenv(record.Env, logs)
	t.Chdir(logs) // the replay moves; this moves back
	e, sent := open(t), 0
	req := engine.Request{Setup: []string{"COPY (SELECT 1 AS a, 2 AS b) TO 'h' (FORMAT parquet, PARTITION_BY (b))"}, Fresh: true, SQL: "FROM 'h/*/*.parquet'", Repeat: 3}
	for range 2 {
		sent += enginetest.Want(t, e, req, "[[1 2]]").Statements
	}
	files, _ := filepath.Glob(filepath.Join(logs, "*"))
	if len(files) != 1 {
		t.Fatalf("logs: %v", files)
	}
	log, err := os.Open(files[0])
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	var totals record.Totals
	if err := totals.Replay(t.Context(), log, time.Minute); err != nil || totals.Statements != sent || totals.Errors != 0 || totals.Rows < 6 {
		t.Errorf("sent %d statements, replayed %+v: %v", sent, totals, err)
	}
}
