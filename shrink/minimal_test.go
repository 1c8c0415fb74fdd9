//go:build cgo

package shrink_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/rules"
	"github.com/planfuzz/planfuzz/shrink"
)

const schema = `
CREATE TABLE t (a BIGINT PRIMARY KEY, b VARCHAR, c DOUBLE NOT NULL);
INSERT INTO t SELECT range, 'row' || range % 7, range / 4 FROM range(1000);
CREATE TABLE u (a BIGINT, d DATE);
INSERT INTO u VALUES (3, '2020-01-01'), (500, NULL), (NULL, '1999-12-31');
`

func bind(t *testing.T, sql string) *plan.Case {
	front, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	c, err := front.Read(t.Context(), "test.sql", schema+sql, "duckdb")
	if err == nil {
		c, err = front.Bind(t.Context(), c, "duckdb")
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func script(t *testing.T, c *plan.Case) string {
	setup, err := sqltext.DuckDB().Setup(c)
	if err != nil {
		t.Fatal(err)
	}
	query, err := sqltext.DuckDB().Query(c)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(strings.Join(append(setup, query), "; ")), " ")
}

func TestPlantedFaultsShrinkToExactRepros(t *testing.T) {
	for _, test := range []struct{ fault, sql, want string }{
		{"push_filter_below_sort/no_limit",
			`SELECT upper(b), count(*) FROM (SELECT * FROM (SELECT * FROM t ORDER BY a DESC LIMIT 40) WHERE c < 245 AND b LIKE 'r%') GROUP BY 1`,
			"CREATE TABLE t (c INTEGER); INSERT INTO t VALUES (0), (1); SELECT c FROM (SELECT c FROM t ORDER BY c DESC NULLS LAST LIMIT 1) AS q1 WHERE c = 0"},
		{"push_filter_below_sort/no_limit",
			`SELECT d FROM u WHERE a IN (SELECT a FROM (SELECT a, b FROM t ORDER BY c LIMIT 2) WHERE a >= 3) OR d IS NULL`,
			"CREATE TABLE t (c INTEGER); INSERT INTO t VALUES (0), (1); SELECT c FROM (SELECT c FROM t ORDER BY c NULLS LAST LIMIT 1) AS q1 WHERE c = 1"},
		{"push_filter_into_join/not_padded",
			`WITH w AS (SELECT t.a, b, d FROM t LEFT JOIN u ON t.a = u.a WHERE d IS NULL) SELECT b FROM w UNION ALL SELECT 'x' FROM u`,
			"CREATE TABLE u (d INTEGER); INSERT INTO u VALUES (0); SELECT u.d, u_2.d FROM u LEFT JOIN u AS u_2 ON TRUE WHERE u_2.d IS NULL"},
		{"push_filter_below_aggregate/no_empty_set",
			`SELECT * FROM u, (SELECT sum(c) AS s, max(b) AS m FROM t WHERE a > 10 HAVING 1 = 0)`,
			"CREATE TABLE t (c INTEGER); SELECT count(*) FROM t HAVING FALSE"},
		{"push_filter_into_set_op/not_recursive",
			`WITH RECURSIVE r(n, s) AS (SELECT a, 'x' FROM u UNION ALL SELECT n + 1, s || 'y' FROM r WHERE n < 9) SELECT s FROM r WHERE n = 7`,
			"CREATE TABLE t (a INTEGER); INSERT INTO t VALUES (0); WITH RECURSIVE r AS (SELECT a FROM t UNION ALL SELECT 1 FROM r WHERE a = 0) SELECT a FROM r WHERE a = 1"},
	} {
		c := bind(t, test.sql)
		o := oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{Faults: []string{test.fault}}, nil)}
		asked := 0
		wrong := func(c *plan.Case) bool {
			asked++
			j, err := o.Judge(t.Context(), c, nil)
			return err == nil && j.Verdict == oracle.WrongResult
		}
		if !wrong(c) {
			t.Errorf("%s does not break %s", test.fault, test.sql)
		} else if got := script(t, shrink.Minimize(t.Context(), c, wrong)); got != test.want || asked > 400 {
			t.Errorf("%s, after %d questions:\n got %s\nwant %s", test.sql, asked, got, test.want)
		}
	}
}

func TestCandidatesOfARecursionEnd(t *testing.T) {
	for _, step := range []string{"SELECT n + 1 FROM r WHERE n < 9", "SELECT count(*) FROM r HAVING count(*) < 1"} {
		candidates := 0
		for c := range shrink.Plans(bind(t, "WITH RECURSIVE r(n) AS (SELECT a FROM u UNION ALL "+step+") FROM r")) {
			candidates++
			if _, err := eval.Run(c.Query, eval.Options{}); err != nil {
				t.Errorf("%s: %v", script(t, c), err)
			}
		}
		if candidates < 10 {
			t.Errorf("%s: only %d candidates", step, candidates)
		}
	}
}

func TestAPastShrinksToTheEventThatIsNeeded(t *testing.T) {
	c := bind(t, "SELECT a FROM u")
	u := *c.Table("u")
	u.Past = []plan.Event{
		{Kind: plan.Indexed, Column: "d"},
		{Kind: plan.Deleted, At: 1, Column: "a", Value: plan.Int(11)},
		{Kind: plan.Updated, At: 2, Column: "a", Value: plan.Int(-7)},
		{Kind: plan.Reopened, At: 3},
	}
	updates := func(c *plan.Case) bool { return strings.Contains(script(t, c), "UPDATE") }
	got := script(t, shrink.Minimize(t.Context(), c.WithTables(&u).WithQuery(new(plan.IDs).Scan(&u)), updates))
	if want := "CREATE TABLE u (a INTEGER); INSERT INTO u VALUES (0); UPDATE u SET a = 1 WHERE a = 0; SELECT a FROM u"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATableDoesNotStayOnlyForItsCheckpoint(t *testing.T) {
	c := bind(t, "SELECT a FROM t")
	u := *bind(t, "SELECT a FROM u").Table("u")
	u.Past = []plan.Event{{Kind: plan.Compacted, At: 1}}
	checkpoints := func(c *plan.Case) bool {
		text := script(t, c)
		return strings.Contains(text, "CHECKPOINT") && strings.HasSuffix(text, "FROM t")
	}
	got := script(t, shrink.Minimize(t.Context(), c.WithTables(c.Table("t"), &u), checkpoints))
	if want := "CREATE TABLE t (a INTEGER); CHECKPOINT; SELECT a FROM t"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPartsThatMustStayAlikeShrinkTogether(t *testing.T) {
	const part = "SELECT b FROM t JOIN u ON t.a - u.a < 3 AND d IS NULL WHERE b LIKE 'r%' AND c > 1"
	for copies := 2; copies <= 3; copies++ {
		alike := func(c *plan.Case) bool {
			text := script(t, c)
			parts := strings.Split(text[strings.LastIndex(text, ";")+2:], " UNION ALL ")
			return len(parts) == copies && len(slices.Compact(parts)) == 1 && strings.Contains(text, "b LIKE")
		}
		c := bind(t, part+strings.Repeat(" UNION ALL "+part, copies-1))
		want := "CREATE TABLE t (b VARCHAR); SELECT b FROM t WHERE b LIKE 'a'" + strings.Repeat(" UNION ALL SELECT b FROM t WHERE b LIKE 'a'", copies-1)
		if got := script(t, shrink.Minimize(t.Context(), c, alike)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTwinsWithACTEShrinkTogether(t *testing.T) {
	const part = "(WITH w AS MATERIALIZED (SELECT a, b FROM t) SELECT b FROM w WHERE b LIKE 'r%' AND a > 3 AND a < 90)"
	text := func(n plan.Node) string { return plan.Format(new(plan.IDs).Copy(n)) }
	alike := func(c *plan.Case) bool {
		union, ok := c.Query.(*plan.SetOp)
		sql := script(t, c)
		return ok && text(union.Left) == text(union.Right) && strings.Contains(sql, "WITH") && strings.Contains(sql, "b LIKE")
	}
	got := script(t, shrink.Minimize(t.Context(), bind(t, part+" UNION ALL "+part), alike))
	want := "CREATE TABLE t (b VARCHAR); (WITH w AS (SELECT b FROM t) SELECT b FROM w WHERE b LIKE 'a') " +
		"UNION ALL ( WITH w_2 AS (SELECT b FROM t) SELECT b FROM w_2 WHERE b LIKE 'a' )"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAFormStaysOnlyIfItIsNeeded(t *testing.T) {
	c := bind(t, "SELECT a FROM u")
	scan := new(plan.IDs).Scan(c.Table("u"))
	picked := plan.Call(plan.OpLt, plan.Ref(scan.Cols[0]), plan.Lit(plan.Int(7), plan.BigInt))
	c = &plan.Case{Tables: c.Tables, Query: plan.Where(scan, plan.Call(plan.OpIsNotTrue, picked)), Form: plan.AsDelete}
	for needed, want := range map[string]string{
		"DELETE":    "CREATE TABLE u (a INTEGER); DELETE FROM u WHERE a IS NULL; SELECT a FROM u",
		"WHERE a <": "CREATE TABLE u (a INTEGER); SELECT a FROM u WHERE a < 0",
	} {
		fails := func(c *plan.Case) bool { return strings.Contains(script(t, c), needed) }
		if got := script(t, shrink.Minimize(t.Context(), c, fails)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestANestedTypeKeepsOnlyWhatIsNeeded(t *testing.T) {
	const table = `CREATE TABLE n (s STRUCT(x BIGINT, y DATE, z STRUCT(x DOUBLE, y VARCHAR[])));
		INSERT INTO n VALUES ({'x': 7, 'y': DATE '2020-02-02', 'z': {'x': 1.5, 'y': ['p', 'q']}});`
	for _, test := range []struct{ query, needed, want string }{
		{"SELECT s.z.x FROM n", ".z.x", "CREATE TABLE n (s STRUCT(z STRUCT(x INTEGER))); SELECT s.z.x FROM n"},
		{"SELECT s FROM n", "'q']", "CREATE TABLE n (s STRUCT(z STRUCT(y VARCHAR[]))); INSERT INTO n VALUES ({'z': {'y': ['q']}}); SELECT s FROM n"},
		{"SELECT {'p': a, 'q': d, 'r': a + 1} FROM u", "'q': d", "CREATE TABLE u (d INTEGER); SELECT {'q': d} FROM u"},
		{"SELECT [a, 3] FROM u", "[a", "CREATE TABLE u (a INTEGER); SELECT [a] FROM u"},
	} {
		holds := func(c *plan.Case) bool { return strings.Contains(script(t, c), test.needed) }
		if got := script(t, shrink.Minimize(t.Context(), bind(t, table+test.query), holds)); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
