//go:build cgo

package eval_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

const schema = `
CREATE TABLE t (k INTEGER, v INTEGER, s VARCHAR);
INSERT INTO t VALUES (1, 10, '1'), (1, 20, 'x'), (2, 30, '3');
CREATE TABLE two (a INTEGER);
INSERT INTO two VALUES (1), (2);
CREATE TABLE z (d DOUBLE, c VARCHAR COLLATE NOCASE);
INSERT INTO z VALUES (0, 'a'), ('-0.0', 'A');
CREATE TABLE wide (n BIGINT, d DOUBLE);
INSERT INTO wide VALUES (9223372036854775807, 0.1), (1, 0.2), (1, 0.3);
CREATE TABLE many AS SELECT range::INTEGER AS n FROM range(5000);
`

// binder returns a function that turns a query on the schema into a plan.
func binder(t *testing.T) func(sql string) plan.Node {
	bind := caseBinder(t)
	return func(sql string) plan.Node { return bind(sql).Query }
}

func caseBinder(t *testing.T) func(sql string) *plan.Case {
	front, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { front.Close() })
	return func(sql string) *plan.Case {
		c, err := front.Read(t.Context(), "test.sql", schema+sql, "duckdb")
		if err == nil {
			c, err = front.Bind(t.Context(), c, "duckdb")
		}
		if err != nil {
			t.Fatalf("%s: %v", sql, err)
		}
		return c
	}
}

// describe shows the legal answers, apart by "|". Runs of ties are apart by "<".
func describe(a *eval.Answers) string {
	var answers []string
	for _, o := range a.Outcomes {
		var runs []string
		rest, lengths := o.Rows, o.Runs
		if lengths == nil {
			lengths = []int{len(rest)}
		}
		for _, n := range lengths {
			var rows []string
			for _, row := range rest[:n] {
				rows = append(rows, fmt.Sprint(row))
			}
			slices.Sort(rows)
			runs, rest = append(runs, strings.Join(rows, "")), rest[n:]
		}
		text := strings.Join(runs, "<") + []string{"", " may fail", "fails", "must fail"}[o.Failure]
		if a.Volatile && a.DrawsOnly {
			text += fmt.Sprintf("@%.4g", o.Probability)
		}
		answers = append(answers, text)
	}
	slices.Sort(answers)
	return strings.Join(answers, " | ")
}

func TestLegalAnswers(t *testing.T) {
	bind := binder(t)
	for _, test := range []struct{ sql, want string }{
		// Ties.
		{"SELECT v FROM t ORDER BY k", "[10][20]<[30]"},
		{"SELECT v FROM t ORDER BY k LIMIT 1", "[10] | [20]"},
		{"SELECT v FROM t ORDER BY k LIMIT 2 OFFSET 1", "[10]<[30] | [20]<[30]"},
		{"SELECT v FROM t LIMIT 2", "[10][20] | [10][30] | [20][30]"},
		{"SELECT DISTINCT ON (k) v FROM t", "[10][30] | [20][30]"},
		{"SELECT string_agg(s, '' ORDER BY k) FROM t", "['1x3'] | ['x13']"},
		{"SELECT v, row_number() OVER (ORDER BY k) FROM t", "[10 1][20 2][30 3] | [10 2][20 1][30 3]"},
		{"SELECT v, rank() OVER (ORDER BY k) FROM t", "[10 1][20 1][30 3]"},
		{"SELECT first_value(v) OVER () FROM t", "[10][10][10] | [20][20][20] | [30][30][30]"},
		{"SELECT last_value(v) OVER () FROM t", "[10][10][10] | [20][20][20] | [30][30][30]"},
		{"SELECT nth_value(v, 2) OVER (ORDER BY k) FROM t", "[10][10][10] | [20][20][20]"},
		{"SELECT sum(v) OVER (ORDER BY k ROWS UNBOUNDED PRECEDING) FROM t", "[10][30][60] | [20][30][60]"},
		{"SELECT a, v FROM two ASOF JOIN t ON a >= k", "[1 10][2 30] | [1 20][2 30]"},
		{"SELECT (SELECT v FROM t WHERE k = 1 LIMIT 1) FROM two", "[10][10] | [20][20]"},
		{"SELECT (SELECT v FROM t WHERE k = 1 AND v > a LIMIT 1) FROM two", "[10][10] | [10][20] | [20][20]"},
		// Recursion.
		{"WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n % 3 + 1 FROM r) FROM r", "[1][2][3]"},
		// Equal values that are not identical.
		{"SELECT DISTINCT c FROM z", "['A'] | ['a']"},
		{"SELECT max(c) FROM z", "['A'] | ['a']"},
		{"SELECT d::VARCHAR, n FROM (SELECT d, count(*) AS n FROM z GROUP BY d)", "['-0.0' 2] | ['0.0' 2]"},
		// Draws.
		{"SELECT a FROM two WHERE random() < 0.25", "@0.5625 | [1]@0.1875 | [1][2]@0.0625 | [2]@0.1875"},
		{"SELECT count(*) FROM two WHERE random() < 0.5", "[0]@0.25 | [1]@0.5 | [2]@0.25"},
		{"SELECT floor(random() * 3)", "[0.0]@0.3333 | [1.0]@0.3333 | [2.0]@0.3333"},
		{"SELECT r < 0.25, r < 0.5 FROM (SELECT random() AS r)", "[false false]@0.5 | [false true]@0.25 | [true true]@0.25"},
		{"WITH c AS MATERIALIZED (SELECT random() < 0.5 AS b) SELECT x.b = y.b FROM c x, c y", "[true]@1"},
		{"SELECT a FROM two WHERE random() < 0.5 LIMIT 1", " | [1] | [2]"},
		{"SELECT a FROM two ORDER BY random() < 0.5", "[1]<[2] | [1][2] | [2]<[1]"},
		// Errors.
		{"SELECT s::INTEGER FROM t", "must fail"},
		{"SELECT sum(s::INTEGER) FROM t", "must fail"},
		{"SELECT (SELECT v FROM t)", "must fail"},
		{"SELECT v FROM t WHERE s::INTEGER > 0", "fails"},
		{"SELECT DISTINCT s::INTEGER FROM t", "fails"},
		{"SELECT v FROM t WHERE v <> 20 AND s::INTEGER > 0", "[10][30] may fail"},
		{"SELECT n FROM (SELECT v, s::INTEGER AS n FROM t) WHERE v <> 20", "[1][3] may fail"},
		{"SELECT sum(s::INTEGER) FILTER (WHERE v <> 20) FROM t", "[4] may fail"},
		{"SELECT 1 IN (SELECT s::INTEGER FROM t)", "[true] may fail"},
		{"SELECT 2 IN (SELECT s::INTEGER FROM t)", "must fail"},
		{"SELECT CASE WHEN v <> 20 THEN s::INTEGER END FROM t", "[1][3][NULL]"},
		// Thousands of rows.
		{"SELECT count(*) FROM many x, many y WHERE x.n = y.n + 1", "[4999]"},
		{"SELECT count(*), count(x.n), count(y.a) FROM many x FULL JOIN two y ON x.n = y.a - 2", "[5001 5000 2]"},
		{"SELECT count(*) FROM (SELECT n FROM many LIMIT 10)", "[10]"},
		{"SELECT max(s) FROM (SELECT sum(n) OVER (PARTITION BY n % 2) AS s FROM many)", "[6250000]"},
	} {
		a, err := eval.Enumerate(bind(test.sql), eval.Options{})
		if err != nil {
			t.Errorf("%s: %v", test.sql, err)
		} else if got := describe(a); got != test.want || !a.Complete {
			t.Errorf("%s:\n got %s (complete: %v)\nwant %s", test.sql, got, a.Complete, test.want)
		}
	}
}

func TestOnlyVisibleChoicesCostBudget(t *testing.T) {
	bind := binder(t)
	for sql, runs := range map[string]int{
		"SELECT k FROM t ORDER BY k LIMIT 1":                             1,
		"SELECT DISTINCT d FROM z":                                       1,
		"SELECT row_number() OVER () FROM many":                          1,
		"SELECT EXISTS (SELECT n FROM many LIMIT 3)":                     1,
		"SELECT k FROM t LIMIT 1":                                        2,
		"SELECT first_value(v) OVER () FROM t":                           3,
		"SELECT v, row_number() OVER () FROM t":                          6,
		"SELECT v FROM t WHERE random() < 0.25 AND random() IS NOT NULL": 8,
	} {
		for _, budget := range []int{max(1, runs-1), runs} {
			if a, err := eval.Enumerate(bind(sql), eval.Options{Budget: budget}); err != nil || a.Complete != (budget == runs) {
				t.Errorf("%s with a budget of %d: %+v, %v; it needs %d runs", sql, budget, a, err, runs)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	bind := binder(t)
	for sql, want := range map[string]error{
		"SELECT count(*) FROM many x, many y":                                                              eval.ErrTooLarge,
		"WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT n FROM r LIMIT 1":              eval.ErrTooLarge,
		"WITH RECURSIVE r(n) AS (SELECT 1 WHERE false UNION SELECT a FROM two LEFT JOIN r ON true) FROM r": plan.ErrUndefined,
		"SELECT sum(n) FROM wide":                       plan.ErrUndefined,
		"SELECT sum(d) FROM wide":                       plan.ErrUndefined,
		"SELECT 1 / d FROM z":                           plan.ErrUndefined,
		"SELECT (-(d + 'nan'::DOUBLE))::VARCHAR FROM z": plan.ErrUndefined,
	} {
		if _, err := eval.Enumerate(bind(sql), eval.Options{}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", sql, err, want)
		}
	}
	for _, sql := range []string{"SELECT n FROM many WHERE random() < 0.5", "SELECT random()"} {
		if a, err := eval.Enumerate(bind(sql), eval.Options{}); err != nil || a.Complete || a.DrawsOnly || !a.Volatile {
			t.Errorf("%s: the answers cannot be listed, but got %v", sql, err)
		}
	}
}

func TestCheckDraws(t *testing.T) {
	bind := binder(t)
	for sql, want := range map[string]string{
		"SELECT a FROM two WHERE random() < 0.5 OR random() < 0.5":                      "",
		"SELECT r < 0.5 FROM (SELECT random() AS r UNION ALL SELECT random())":          "",
		"WITH c AS (SELECT random() AS r) SELECT 1 FROM c WHERE r BETWEEN 0.25 AND 0.5": "",
		"SELECT random()": "reaches the answer",
		"SELECT r < 0.5 FROM (SELECT DISTINCT random() AS r)":                                 "reaches DISTINCT",
		"SELECT random() < random()":                                                          "not only compared",
		"SELECT a FROM two ORDER BY random()":                                                 "not only compared",
		"SELECT (SELECT random() < 0.5) FROM two":                                             "a subquery",
		"SELECT b FROM two, LATERAL (SELECT a WHERE random() < 0.5) l(b)":                     "a lateral join",
		"SELECT a FROM two JOIN t ON random() < 0.5":                                          "a join condition",
		"SELECT coalesce(random() < 0.5, true)":                                               "COALESCE",
		"SELECT bool_or(random() < 0.5), bool_and(random() < 0.5) FROM t":                     "twin",
		"SELECT bool_or(random() < 0.5) OVER () FROM t":                                       "window function",
		"WITH c AS NOT MATERIALIZED (SELECT random() < 0.5 AS b) SELECT b FROM c":             "not materialized",
		"WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT 2 FROM r WHERE random() < 0.5) FROM r": "a recursive term",
	} {
		if err := eval.CheckDraws(bind(sql)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", sql, err, want)
		}
	}
	if n := eval.Buckets(bind("SELECT random() < 0.25, floor(random() * 3)")); n != 12 {
		t.Errorf("quarters and thirds need 12 buckets, not %d", n)
	}
}

func TestWork(t *testing.T) {
	query := binder(t)("WITH c AS (SELECT k FROM t) SELECT count(*) FROM c JOIN two ON k > a")
	a, err := eval.Enumerate(query, eval.Options{})
	if want := (eval.Work{Buffered: 3, Joined: 5, Aggregated: 1}); err != nil || a.Work != want {
		t.Errorf("got %+v, %v; want %+v", a, err, want)
	}
}
