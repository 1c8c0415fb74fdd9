package sqlite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

var table = []string{"CREATE TABLE t (a INTEGER, b TEXT)", "INSERT INTO t VALUES (1, 'x'), (2, NULL), (3, 'é''s')"}

const nested = "SELECT a FROM (SELECT * FROM t WHERE a > 1) AS q WHERE a < 3"

func start(t *testing.T) engine.Engine {
	e := New()
	t.Cleanup(func() { e.Close() })
	return e
}

// The bits are private to SQLite. After an upgrade, list again those that its source tests in dbOptFlags.
func TestSwitchesArePinnedToTheRelease(t *testing.T) {
	info, err := start(t).Describe(t.Context())
	if err != nil || info.Version != "3.54.1" {
		t.Fatalf("the switches are those of 3.54.1, and this is %s (%v)", info.Version, err)
	}
	// Two bits have no name, and this build tests neither CursorHints nor ReleaseReg.
	const untested = 0x8 | 0x400 | 0x400000 | 0x100000
	if got := maskOf(optimizations); got != allOff&^untested || len(optimizations) != 29 {
		t.Errorf("%d switches cover the bits %#x", len(optimizations), got)
	}
}

func TestEachSwitchChangesWhatItNames(t *testing.T) {
	e := start(t)
	setup := slices.Concat(table, []string{"CREATE TABLE u (k INTEGER UNIQUE, v INTEGER)"})
	for name, sql := range map[string]string{
		"QueryFlattener":  nested,
		"PushDown":        "SELECT * FROM (SELECT a, count(*) FROM t GROUP BY a) AS q WHERE a = 1",
		"SimplifyJoin":    "SELECT a FROM t LEFT JOIN u ON a = v WHERE v > 0",
		"OmitNoopJoin":    "SELECT a FROM t LEFT JOIN u ON a = k",
		"MinMaxOpt":       "SELECT max(k) FROM u",
		"DistinctOpt":     "SELECT DISTINCT rowid FROM u",
		"ExistsToJoin":    "SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = a)",
		"Coroutines":      "SELECT * FROM (SELECT DISTINCT a FROM t) AS q",
		"automatic_index": "SELECT t.a FROM t JOIN t AS s ON t.a = s.a",
	} {
		req := engine.Request{Setup: setup, SQL: sql, Trace: true}
		on, err := e.Run(t.Context(), req)
		if err != nil || !slices.Contains(on.Fired, name) {
			t.Fatalf("%s: fired %v (%v), not %s", sql, on.Fired, err, name)
		}
		req.Off = []string{name}
		if off := enginetest.Want(t, e, req, fmt.Sprint(on.Answers[0])); slices.Contains(off.Fired, name) {
			t.Errorf("%s fired while off", name)
		}
	}
}

func TestStepsAndStops(t *testing.T) {
	e := start(t)
	resp, err := e.Run(t.Context(), engine.Request{Setup: table, SQL: nested, Steps: true})
	if err != nil || len(resp.Steps) != 2 || resp.Steps[1].Rule != "QueryFlattener" {
		t.Fatalf("got %+v, %v", resp.Steps, err)
	}
	for i, want := range []string{"MATERIALIZE q\n  SCAN t\nSCAN q\n", "SCAN t\n"} {
		step := resp.Steps[i]
		stopped := enginetest.Want(t, e, engine.Request{Setup: table, SQL: nested, Stop: step.Stop, Explain: true}, "[[2]]")
		if step.Plan != want || stopped.Plan != want {
			t.Errorf("step %d has the plan %q, and stops at %q; want %q", i, step.Plan, stopped.Plan, want)
		}
	}
}

func TestValues(t *testing.T) {
	req := engine.Request{Setup: table, SQL: "SELECT a, b, a / 2.0, '', 'a' LIKE 'A', NULL, x'00ff' FROM t WHERE a = 3"}
	enginetest.Want(t, start(t), req, "[[3 'é''s' 1.5 '' 0 NULL x'00ff']]")
}

func TestErrors(t *testing.T) {
	e := start(t)
	for _, test := range []struct {
		req  engine.Request
		kind engine.ErrorKind
		text string
	}{
		{engine.Request{Setup: table, SQL: `SELECT "nope" FROM t`}, engine.Rejected, "nope"},
		{engine.Request{Setup: table, SQL: "SELECT sum(a + 9223372036854775800) FROM t"}, engine.Failed, "overflow"},
		{engine.Request{SQL: "SELECT 1\x00 + 1"}, engine.Rejected, "NUL"},
		{engine.Request{SQL: "SELECT 1", Off: []string{"nope"}}, engine.BadSetup, "nope"},
		{engine.Request{SQL: "SELECT 1", Stop: "nope"}, engine.BadSetup, "nope"},
		{engine.Request{SQL: "SELECT 1", Settings: map[string]string{"nope": "1"}}, engine.BadSetup, "nope"},
		{engine.Request{Setup: []string{table[0], "DROP TABLE nope"}, SQL: "SELECT 1"}, engine.BadSetup, "nope"},
	} {
		for range 2 { // a half-built database must not be taken for a whole one
			enginetest.WantFailure(t.Context(), t, e, test.req, test.kind, test.text)
		}
	}
}

func TestTimeout(t *testing.T) {
	e := start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	endless := "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
	enginetest.WantFailure(ctx, t, e, engine.Request{SQL: endless}, engine.Timeout, "in time")
	enginetest.Want(t, e, engine.Request{SQL: strings.Replace(endless, "FROM r)", "FROM r LIMIT 5000)", 1)}, "[[5000]]")
}

func TestRequestsLeaveNoTrace(t *testing.T) {
	e := start(t)
	all := engine.Request{Setup: table, SQL: "SELECT a FROM t"}
	reversed, deleted, grown := all, all, all
	reversed.Settings = map[string]string{"reverse_unordered_selects": "true"}
	deleted.SQL, deleted.Repeat = "DELETE FROM t WHERE a = (SELECT min(a) FROM t);\nSELECT a FROM t", 2
	grown.Setup = slices.Concat(table, []string{"DELETE FROM t WHERE a > 1"})
	for _, test := range []struct {
		req  engine.Request
		want string
	}{{reversed, "[[3] [2] [1]]"}, {deleted, "[[2] [3]]"}, {grown, "[[1]]"}} {
		resp := enginetest.Want(t, e, test.req, test.want)
		if last := fmt.Sprint(resp.Answers[len(resp.Answers)-1]); last != test.want {
			t.Errorf("the last run gave %s, want %s", last, test.want)
		}
		enginetest.Want(t, e, all, "[[1] [2] [3]]")
	}
}

func TestWindowsKeepTheirOrderWhenScansAreReversed(t *testing.T) {
	resp := enginetest.Want(t, start(t), engine.Request{
		Setup:       table,
		Settings:    map[string]string{"reverse_unordered_selects": "true"},
		SQL:         "SELECT count(*) OVER (ORDER BY a) - a FROM t",
		Unoptimized: true,
	}, "[[0] [0] [0]]")
	if !slices.Equal(resp.Kept, []string{"Coroutines"}) {
		t.Errorf("kept %v", resp.Kept)
	}
}

func TestSeed(t *testing.T) {
	e := start(t)
	draws := func(seed uint64) string {
		resp, err := e.Run(t.Context(), engine.Request{SQL: "SELECT random()", Repeat: 2, Seed: seed})
		if err != nil || resp.Answers[0][0][0].Identical(resp.Answers[1][0][0]) {
			t.Fatalf("got %v, %v; want two draws", resp.Answers, err)
		}
		return fmt.Sprint(resp.Answers)
	}
	if first, other, again := draws(1), draws(2), draws(1); first != again || first == other {
		t.Errorf("seeds 1, 2 and 1 drew %s, %s and %s", first, other, again)
	}
}

func TestStatementsTouchNoFile(t *testing.T) {
	e, dir := start(t), t.TempDir()
	path := "'" + filepath.Join(dir, "out.db") + "'"
	for _, statement := range []string{
		"ATTACH " + path + " AS other",
		"ATTACH '' || " + path + " AS other",
		"VACUUM INTO " + path,
		"PRAGMA TEMP_STORE = FILE",
		"PRAGMA temp_store_directory = '" + dir + "'",
	} {
		req := engine.Request{Setup: []string{table[0], statement}, SQL: "SELECT 1"}
		enginetest.WantFailure(t.Context(), t, e, req, engine.BadSetup, "opens no file")
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) > 0 {
		t.Errorf("got %v, %v", files, err)
	}
	enginetest.Want(t, e, engine.Request{Setup: []string{"VACUUM", "ATTACH ':memory:' AS other"}, SQL: "SELECT 1"}, "[[1]]")
}
