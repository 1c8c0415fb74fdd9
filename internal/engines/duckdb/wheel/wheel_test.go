package wheel_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/ducktest"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/wheel"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

func TestDuckDB(t *testing.T) {
	e, _ := enginetest.Open(t, wheel.Package())
	ducktest.Test(t, e)
	ducktest.TestLimits(t, e)
}

func TestARequestsSettingGivesWayToThatOfTheNewSetup(t *testing.T) {
	e, _ := enginetest.Open(t, wheel.Package())
	const show = "SELECT CAST(current_setting('ordered_aggregate_threshold') AS INTEGER)"
	laid, setup := map[string]string{"ordered_aggregate_threshold": "5"}, []string{"SET ordered_aggregate_threshold = 7"}
	enginetest.Want(t, e, engine.Request{SQL: show, Settings: laid}, "[[5]]")
	enginetest.Want(t, e, engine.Request{Setup: setup, SQL: show, Settings: laid}, "[[5]]")
	enginetest.Want(t, e, engine.Request{Setup: setup, SQL: show}, "[[7]]")
}

// DuckDB 1.5.1 segfaults on this join, by way of an index that it has read from its log.
func TestAWorkerOutlivesItsSegfaults(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	if info.Version != wheel.Package().Release {
		t.Skip("another release may not crash")
	}
	setup := []string{
		"PRAGMA disable_checkpoint_on_shutdown", "ATTACH 'u.db' AS f", "CREATE TABLE f.u (a INTEGER, c INTEGER)",
		"CREATE INDEX i0 ON f.u (a)", "INSERT INTO f.u VALUES (0, 0)", "CREATE INDEX i1 ON f.u (c)", "INSERT INTO f.u VALUES (0, NULL)",
		"DETACH f", "ATTACH 'u.db' AS f",
	}
	for range 3 {
		_, err := e.Run(t.Context(), engine.Request{Setup: setup, SQL: "SELECT x.a, y.c FROM f.u AS x JOIN f.u AS y ON x.a = y.c"})
		failure, ok := errors.AsType[*engine.Error](err)
		if !ok || failure.Kind != engine.Crashed || strings.Count(failure.Message, "Fatal Python error") != 1 {
			t.Fatalf("got %v, want a crash with its own last words", err)
		}
		if class, _ := errtext.Crash(failure.Message); class != "the worker died of segmentation fault" {
			t.Errorf("the crash is of class %q", class)
		}
		resp, err := e.Run(t.Context(), engine.Request{Setup: setup, SQL: "SELECT count(*) FROM f.u"})
		if err != nil || resp.Answers[0][0][0].Int() != 2 {
			t.Fatalf("after the crash: %v, %v", resp.Answers, err)
		}
	}
	ducktest.TestLimits(t, e) // the new process is weighed too
}

func TestAForkTakesOverFromAQueryThatHeedsNoInterrupt(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	if !info.Renews {
		t.Skip("this worker does not fork")
	}
	table := []string{"CREATE TABLE t AS SELECT repeat('a', 1000000) AS a, repeat('b', 1000000) AS b"}
	for range 2 {
		enginetest.Want(t, e, engine.Request{Setup: table, SQL: "SELECT count(*) FROM t"}, "[[1]]")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		// DuckDB looks for an interrupt between chunks, and this call takes 10^12 steps.
		enginetest.WantFailure(ctx, t, e, engine.Request{Setup: table, SQL: "SELECT levenshtein(a, b) FROM t"}, engine.Timeout, "nor heed an interrupt")
		cancel()
	}
}

func TestARenewedWorkerHasRunNothing(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	if info.Renews != (runtime.GOOS == "linux") {
		t.Fatalf("renews is %v on %s", info.Renews, runtime.GOOS)
	} else if !info.Renews {
		return
	}
	// The id of a query counts all that the instance has run.
	count := engine.Request{Setup: []string{"CREATE TABLE t AS SELECT 1 AS a"}, SQL: "SELECT current_query_id() FROM t"}
	var ids []int64
	for range 2 {
		for _, req := range []engine.Request{count, count, {Renew: true}, count} {
			resp, err := e.Run(t.Context(), req)
			if err != nil {
				t.Fatal(err)
			}
			for _, row := range resp.Answers[0] {
				ids = append(ids, row[0].Int())
			}
		}
	}
	if ids[2] != ids[5] || ids[4] <= ids[2] {
		t.Errorf("the queries have the ids %v, and the third and the sixth should each be a new process's first", ids)
	}
}

func TestEachRenewedWorkerHasOtherDraws(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	if !info.Renews {
		t.Skip("this worker does not fork")
	}
	draws := map[string]bool{}
	for range 3 {
		if _, err := e.Run(t.Context(), engine.Request{Renew: true}); err != nil {
			t.Fatal(err)
		}
		resp, err := e.Run(t.Context(), engine.Request{SQL: "SELECT random()"})
		if err != nil {
			t.Fatal(err)
		}
		draws[resp.Answers[0][0][0].String()] = true
	}
	if len(draws) != 3 {
		t.Errorf("the first queries of three forks drew only %v", draws)
	}
}

// DuckDB 1.5.1 raises an internal error on this sort.
func TestAnInternalErrorKeepsItsStackAndTheNextRunHasOtherDraws(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	if info.Version != wheel.Package().Release {
		t.Skip("another release may not crash")
	}
	setup := []string{"CREATE TABLE u (a INTEGER, b VARIANT)", "INSERT INTO u VALUES (0, NULL)"}
	draws := map[string]bool{}
	for range 3 {
		_, err := e.Run(t.Context(), engine.Request{Setup: setup, SQL: "SELECT a FROM u ORDER BY CAST(b.p AS BIGINT) LIMIT 1"})
		failure, ok := errors.AsType[*engine.Error](err)
		if !ok || failure.Kind != engine.Crashed {
			t.Fatalf("got %v, want a crash", err)
		}
		if class, frames := errtext.Crash(failure.Message); !strings.Contains(class, "unique_ptr") || len(frames) == 0 {
			t.Errorf("got %q at %v", class, frames)
		}
		resp, err := e.Run(t.Context(), engine.Request{Setup: setup, SQL: "SELECT random(), CAST(uuid() AS VARCHAR) FROM u"})
		if err != nil {
			t.Fatal(err)
		}
		for _, draw := range resp.Answers[0][0] {
			draws[draw.String()] = true
		}
	}
	if len(draws) != 6 {
		t.Errorf("the first queries after three crashes drew only %v", draws)
	}
}

// An instance of DuckDB 2 has threads. A fork of one lacks them, and crashes when it is closed.
func TestAnEngineWithThreadsIsStartedInEachFork(t *testing.T) {
	e, err := wheel.Package().In(enginetest.Python(t, "duckdb_current"))
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if info, err := e.Describe(ctx); err != nil {
		t.Fatal(err)
	} else if !info.Renews {
		t.Skip("this worker does not fork")
	}
	file := []string{"COPY (FROM range(5)) TO 't.parquet'"}
	macro := []string{"CREATE MACRO five() AS 5"} // its database cannot be recycled
	for range 2 {
		for _, req := range []engine.Request{
			{Setup: file, SQL: "SELECT count(*) FROM 't.parquet'"}, {Setup: macro, SQL: "SELECT five()"}, {SQL: "SELECT 5"},
		} {
			if resp, err := e.Run(ctx, req); err != nil || resp.Answers[0][0][0].Int() != 5 {
				t.Fatalf("%s: got %v, %v", req.SQL, resp.Answers, err)
			}
		}
		if _, err := e.Run(ctx, engine.Request{Renew: true}); err != nil {
			t.Fatal(err)
		}
	}
}
