package script_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/script"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// twoFaced is DuckDB with an optimizer that reads some words as others.
type twoFaced struct {
	engine.Engine
	optimized *strings.Replacer
}

func (e *twoFaced) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	if !req.Unoptimized && e.optimized != nil {
		req.SQL = e.optimized.Replace(req.SQL)
	}
	return e.Engine.Run(ctx, req)
}

type bench struct {
	front  *sqlread.Front
	engine *twoFaced
}

func newBench(t testing.TB) bench {
	b := bench{sqlread.NewOn(duckdb.New()), &twoFaced{Engine: duckdb.New()}}
	t.Cleanup(func() { b.front.Close(); b.engine.Close() })
	return b
}

// on returns the judge of scripts on an engine.
func (b bench) on(t *testing.T, e engine.Engine, timeout time.Duration) *judge.Judge {
	t.Helper()
	opt := judge.EngineOptions{Timeout: timeout, Probed: &judge.Probed{Dialect: sqltext.DuckDB()}, Text: &script.Reference{Front: b.front}}
	target, err := judge.Engine(t.Context(), e, opt)
	if err != nil {
		t.Fatal(err)
	}
	return &judge.Judge{Target: target}
}

// judge reads a script, and judges it with each pair of words swapped in the optimized run.
func (b bench) judge(t *testing.T, text string, pairs ...string) judge.Judgement {
	t.Helper()
	c, err := b.front.Read(t.Context(), "test", text, "duckdb")
	if err != nil {
		t.Fatal(err)
	}
	b.engine.optimized = strings.NewReplacer(pairs...)
	j, err := b.on(t, b.engine, time.Minute).Ask(t.Context(), judge.Question{Case: c})
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// The views hold the same rows in opposite orders, so an optimizer may read either for the other.
// short lacks one of them.
const tables = `
CREATE TABLE t (id INTEGER, g INTEGER, x DOUBLE, s VARCHAR COLLATE NOCASE);
INSERT INTO t VALUES (1, 1, 0.1, 'a'), (2, 1, 0.2, 'A'), (3, 1, 0.3, 'b'), (4, 2, 1e16, 'c'), (5, 2, -1e16, 'd'), (6, 2, 1.0, 'e'), (7, 3, 0.7, 'f');
CREATE TABLE down AS FROM t ORDER BY id DESC;
CREATE TABLE up AS FROM t ORDER BY id;
CREATE TABLE short AS FROM t WHERE id <> 2;
`

const unordered = "SET preserve_insertion_order = false; "

func TestAnotherRightAnswerIsNoFault(t *testing.T) {
	b := newBench(t)
	for query, want := range map[string]judge.Verdict{
		"SELECT id FROM up":                                                               judge.OK,
		unordered + "SELECT id FROM up LIMIT 2":                                           judge.OK,
		"SELECT id FROM up ORDER BY g":                                                    judge.OK,
		"SELECT id FROM up ORDER BY g DESC LIMIT 2":                                       judge.OK,
		"SELECT id FROM up ORDER BY g LIMIT 1 OFFSET 2":                                   judge.OK,
		"FROM up ORDER BY g FETCH FIRST 1 ROW ONLY":                                       judge.OK,
		"SELECT id FROM up ORDER BY s LIMIT 1":                                            judge.OK,
		"SELECT id FROM up ORDER BY random()":                                             judge.OK,
		"SELECT sum(x) FROM up WHERE g = 1":                                               judge.OK,
		"SELECT list_sort(list(id)) FROM up":                                              judge.OK,
		"SELECT sum(x) FROM up WHERE g = 2":                                               judge.OK,
		"SELECT sum(x) = 0.6 FROM up WHERE g = 1":                                         judge.OK,
		"SELECT sum(x)::VARCHAR FROM up WHERE g = 1":                                      judge.OK,
		unordered + "SELECT id = 7 FROM (FROM up LIMIT 1)":                                judge.OK,
		"SELECT (SELECT id FROM up WHERE g = u.g LIMIT 1) FROM t u":                       judge.OK,
		"WITH c AS (FROM up ORDER BY g LIMIT 2) SELECT sum(id) FROM c":                    judge.OK,
		"SELECT string_agg(id, ',') FROM up":                                              judge.OK,
		"SELECT list(id ORDER BY g) FROM up":                                              judge.OK,
		"SELECT arg_min(id, g) FROM up":                                                   judge.OK,
		"SELECT mode(x) FROM up":                                                          judge.OK,
		"SELECT any_value(id) FROM up GROUP BY g":                                         judge.OK,
		"SELECT id.first() FROM up":                                                       judge.OK,
		"CREATE MACRO pick(v) AS first(v); SELECT pick(id) FROM up":                       judge.OK,
		"SELECT ARRAY(SELECT id FROM up)":                                                 judge.OK,
		"SELECT DISTINCT ON (g) id FROM up":                                               judge.OK,
		"SELECT DISTINCT s FROM up":                                                       judge.OK,
		"SELECT ascii(min(s)) FROM up":                                                    judge.OK,
		"SELECT id, row_number() OVER () FROM up":                                         judge.OK,
		"SELECT id, lag(id) OVER w FROM up WINDOW w AS (PARTITION BY g)":                  judge.OK,
		"SELECT id, sum(id) OVER (ORDER BY g ROWS 1 PRECEDING) FROM up":                   judge.OK,
		"SELECT id FROM up QUALIFY row_number() OVER (PARTITION BY g ORDER BY g) = 1":     judge.OK,
		"SELECT id, random() FROM up":                                                     judge.Inconclusive,
		"SELECT uuid()":                                                                   judge.Inconclusive,
		"SELECT now()":                                                                    judge.Inconclusive,
		"SELECT id FROM up WHERE id < 7 USING SAMPLE 50% (bernoulli, 1)":                  judge.OK,
		"CREATE SEQUENCE n; SELECT id, nextval('n') FROM up":                              judge.OK,
		"CREATE VIEW v AS SELECT random() AS r; CREATE VIEW w AS FROM v; SELECT r FROM w": judge.Inconclusive,
		"CREATE SEQUENCE n; SELECT nextval('n') FROM up":                                  judge.OK,
		"CREATE TABLE r AS SELECT random() AS r; SELECT r FROM r":                         judge.OK,
	} {
		j := b.judge(t, tables+query, " up", " down")
		if j.Verdict != want || want == judge.Inconclusive && j.Reason == "" {
			t.Errorf("%s: %s (%s), want %s", query, j.Verdict, j.Reason, want)
		}
	}
}

// Computed rows have no stored order to change, so they are shuffled on their way into the query.
func TestAChoiceAmongComputedRowsIsNoFault(t *testing.T) {
	b := newBench(t)
	for _, query := range []string{
		"SELECT DISTINCT CASE n WHEN 0 THEN INTERVAL 1 MONTH ELSE INTERVAL 30 DAY END FROM range(0, 2, 1) r(n)",
		"SELECT max(['1 day', '24 hours'][n + 1]::INTERVAL)::VARCHAR FROM range(0, 2, 1) r(n)",
		"WITH RECURSIVE c(k, v) USING KEY (k) AS (SELECT 0, n FROM range(0, 2, 1) r(n) UNION ALL FROM c WHERE FALSE) FROM c",
	} {
		if j := b.judge(t, query, "0, 2, 1", "1, -1, -1"); j.Verdict != judge.OK {
			t.Errorf("%s: %s (%s), want ok", query, j.Verdict, j.Reason)
		}
	}
}

// The manual promises the order of insertion through one table, WHERE, LIMIT, OFFSET and UNION ALL, and no more.
func TestInsertionOrderCountsWhereItIsPromised(t *testing.T) {
	b := newBench(t)
	for query, promised := range map[string]bool{
		"SELECT id FROM up LIMIT 2":                                       true,
		"SELECT hex(id) FROM up WHERE g < 3 OFFSET 4":                     true,
		"SELECT id FROM up LIMIT 100":                                     true,
		"SELECT sum(id) FROM (FROM up LIMIT 2 OFFSET 1)":                  true,
		"WITH c AS (FROM up) SELECT id FROM c UNION ALL SELECT 0 LIMIT 1": true,
		"SELECT id FROM up WHERE g IN (SELECT g FROM t) LIMIT 2":          false,
		"SELECT up_.id FROM up up_, range(1) LIMIT 2":                     false,
		"SELECT DISTINCT id FROM up LIMIT 2":                              false,
		"SELECT id FROM (FROM up ORDER BY g) LIMIT 2":                     false,
	} {
		c, err := b.front.Read(t.Context(), "test", tables+query, "duckdb")
		if err != nil {
			t.Fatal(err)
		}
		cases := []*plan.Case{c}
		if bound, err := b.front.Bind(t.Context(), c, "duckdb"); err == nil {
			cases = append(cases, bound)
		}
		b.engine.optimized = strings.NewReplacer("FROM up", "FROM down")
		for _, c := range cases {
			j, err := b.on(t, b.engine, time.Minute).Ask(t.Context(), judge.Question{Case: c})
			if err != nil || !j.Verdict.Judged() || j.Verdict.Faulty() != promised {
				t.Errorf("%s, with a plan %t: %s (%s), %v", query, c.Query != nil, j.Verdict, j.Reason, err)
			}
		}
	}
}

// No run can test an estimate, but the row is lost without it too.
func TestACutConvictsAScriptThatLeavesADoubt(t *testing.T) {
	j := newBench(t).judge(t, tables+"SELECT approx_count_distinct(g), count(*) FROM up", " up", " short")
	if j.Verdict != judge.WrongResult || j.Smaller == nil || strings.Contains(j.Smaller.SQL, "approx") {
		t.Errorf("got %+v", j)
	}
}

func TestALostRowIsConvicted(t *testing.T) {
	b := newBench(t)
	for _, query := range []string{
		"SELECT id FROM up",
		"SELECT x FROM up",
		"SELECT id FROM up LIMIT 10",
		"SELECT id FROM up ORDER BY id LIMIT 2",
		"SELECT id FROM up ORDER BY g LIMIT 3",
		"SELECT s FROM up ORDER BY x LIMIT 1 OFFSET 2",
		"SELECT g, sum(x), avg(x), stddev(x) FROM up WHERE g <> 2 GROUP BY g ORDER BY 2 LIMIT 1",
		"SELECT round(sum(x), 2) FROM up WHERE g = 1",
		"SELECT g FROM up GROUP BY g HAVING sum(id) = 6",
		"SELECT sum(id) FROM (FROM up ORDER BY id LIMIT 3)",
		"SELECT count(*) FROM (FROM up OFFSET 1)",
		"SELECT (SELECT id FROM up WHERE id > u.id ORDER BY id LIMIT 1) FROM t u",
		"SELECT string_agg(id, ',' ORDER BY id) FROM up",
		"SELECT list(x ORDER BY id) FROM up",
		"SELECT arg_max(x, id) FROM up WHERE id < 3",
		"SELECT DISTINCT id, DATE '2020-01-01' + INTERVAL 1 MONTH - INTERVAL 1 DAY FROM up",
		"SELECT count(*), first(g) FROM up GROUP BY g",
		"SELECT count(*), first(id) FROM up",
		"SELECT DISTINCT ON (g) id FROM up WHERE id > 1 ORDER BY g, id",
		"SELECT id, row_number() OVER w FROM up WINDOW w AS (ORDER BY id)",
		"SELECT row_number() OVER (ORDER BY g) FROM up",
		"SELECT id, random() FROM up",
		"SELECT id FROM up WHERE now() > DATE '2000-01-01'",
		"CREATE SEQUENCE n; SELECT id, nextval('n') FROM up",
		"CREATE TABLE r AS SELECT random() AS r; SELECT id, r FROM up, r",
	} {
		if j := b.judge(t, tables+query, " up", " short"); j.Verdict != judge.WrongResult || j.Expected == nil || j.Actual == nil {
			t.Errorf("%s: %s (%s)", query, j.Verdict, j.Reason)
		}
	}
}

func TestOrderCountsAsFarAsItIsFixed(t *testing.T) {
	j := newBench(t).judge(t, tables+"SELECT id FROM t ORDER BY g ASC", "g ASC", "g DESC")
	if j.Verdict != judge.WrongResult || j.Reason != "the rows are in the wrong order" || !j.Ordered || !j.Open {
		t.Errorf("got %+v", j)
	}
}

func TestErrors(t *testing.T) {
	b := newBench(t)
	for _, test := range []struct {
		script, optimized string
		want              judge.Verdict
		reason, error     string
	}{
		{"SELECT 41", "'x'::INT", judge.NewError, "only the optimized run fails", "Could not convert"},
		{"SELECT 'x'::INT", "", judge.Inconclusive, "both runs fail", ""},
		{"SELECT * FROM missing", "", judge.Unsupported, "missing does not exist", ""},
		{"INSERT INTO missing VALUES (1); SELECT 1", "", judge.Unsupported, "setup: ", ""},
		{"FROM range(1000001)", "", judge.Inconclusive, "more than 1000000 rows", ""},
	} {
		j := b.judge(t, test.script, "41", test.optimized)
		if j.Verdict != test.want || !strings.Contains(j.Reason, test.reason) || !strings.Contains(j.Error, test.error) {
			t.Errorf("%s: got %s (%s) with %q", test.script, j.Verdict, j.Reason, j.Error)
		}
	}
}

// stalling is DuckDB on which some requests time out, with no need to wait for that.
type stalling struct {
	engine.Engine
	stalls func(engine.Request) bool
}

func (e *stalling) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	if e.stalls(req) {
		return engine.Response{}, engine.Errorf(engine.Timeout, "too slow")
	}
	return e.Engine.Run(ctx, req)
}

func TestTimeouts(t *testing.T) {
	b := newBench(t)
	ask := func(stalls func(engine.Request) bool) judge.Judgement {
		j, err := b.on(t, &stalling{b.engine, stalls}, time.Hour).Ask(t.Context(), judge.Question{Case: &plan.Case{SQL: "SELECT 1"}})
		if err != nil {
			t.Fatal(err)
		}
		return j
	}
	j := ask(func(req engine.Request) bool { return req.Unoptimized || slices.Contains(req.Off, "join_order") })
	if j.Verdict != judge.OK || j.Reason != "the unoptimized run timed out, so the reference ran with filter pushdown and join order on" {
		t.Errorf("with a slow reference: %+v", j)
	}
	if j := ask(func(req engine.Request) bool { return !req.Unoptimized }); j.Verdict != judge.Hang || j.Error == "" {
		t.Errorf("with a slow optimized run: %+v", j)
	}
	if j := ask(func(engine.Request) bool { return true }); j.Verdict != judge.Inconclusive {
		t.Errorf("with both slow: %+v", j)
	}
}

// DuckDB 2.0.0 copies a draw into both sides of EXCEPT.
func TestADrawnTwiceFilterIsConvictedAndItsRuleCanBeTurnedOff(t *testing.T) {
	b := newBench(t)
	c := &plan.Case{SQL: "FROM (FROM range(50) EXCEPT FROM range(50)) WHERE random() < 0.5"}
	plain := b.on(t, b.engine, time.Minute)
	for want, off := range map[judge.Verdict][]string{judge.WrongResult: nil, judge.OK: {"filter_pushdown"}} {
		if j, err := plain.Ask(t.Context(), judge.Question{Case: c, Off: off}); err != nil || j.Verdict != want {
			t.Errorf("with %v off: %s (%s), %v", off, j.Verdict, j.Reason, err)
		}
	}
}

// Filter pushdown is wrong here, so a reference that has it on sees nothing.
func TestASlowReferenceDoesNotHideAFaultOfFilterPushdown(t *testing.T) {
	b := newBench(t)
	c := &plan.Case{
		Setup: []string{"CREATE TABLE t (s VARCHAR COLLATE NOCASE)", "INSERT INTO t VALUES ('A')"},
		SQL:   "FROM (FROM t EXCEPT SELECT 'a') WHERE ascii(s) = 65",
	}
	slow := b.on(t, &stalling{b.engine, func(req engine.Request) bool { return req.Unoptimized }}, time.Hour)
	if j, err := slow.Ask(t.Context(), judge.Question{Case: c}); err != nil || j.Verdict != judge.WrongResult {
		t.Errorf("got %+v, %v", j, err)
	}
	if j, err := slow.Ask(t.Context(), judge.Question{Case: c, Off: []string{"filter_pushdown"}}); err != nil || j.Verdict != judge.OK {
		t.Errorf("with the rule off: %+v, %v", j, err)
	}
}

// unlucky is DuckDB on which the first optimized run of a draw crashes, and then each fourth.
type unlucky struct {
	engine.Engine
	runs int
}

func (e *unlucky) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	resp, err := e.Engine.Run(ctx, req)
	for range max(1, req.Repeat) {
		if err != nil || req.Unoptimized || !strings.Contains(req.SQL, "random()") {
			break
		}
		if e.runs++; e.runs%4 == 1 {
			return engine.Response{}, engine.Errorf(engine.Crashed, "INTERNAL Error: an unlucky draw")
		}
	}
	return resp, err
}

func TestACrashThatDependsOnADrawIsSeenAgain(t *testing.T) {
	// The key refuses a second INSERT, so each run needs the database as the setup left it.
	setup := []string{"CREATE TABLE t (a INTEGER PRIMARY KEY, b BOOLEAN)", "CREATE SEQUENCE s MAXVALUE 2"}
	for _, sql := range []string{
		"SELECT random() < 0.25", "INSERT INTO t SELECT 1, random() < 0.25 RETURNING a", "SELECT nextval('s'), random() < 0.25",
	} {
		t.Run(sql, func(t *testing.T) {
			b := newBench(t)
			j, c := b.on(t, &unlucky{Engine: b.engine}, time.Minute), &plan.Case{Setup: setup, SQL: sql}
			fault, err := j.Ask(t.Context(), judge.Question{Case: c})
			if fault.Verdict != judge.Crash || err != nil {
				t.Fatalf("got %s (%s), %v", fault.Verdict, fault.Reason, err)
			}
			if shows, err := j.Shows(t.Context(), judge.Question{Case: c}, fault); !shows || err != nil {
				t.Errorf("a search sees it: %v, %v", shows, err)
			}
			if again, err := j.Ask(t.Context(), judge.Question{Case: c, Repeated: true}); again.Verdict != judge.Crash || err != nil {
				t.Errorf("to confirm it gives %s, %v", again.Verdict, err)
			}
		})
	}
}
