package sqltext_test

import (
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestFormsAndPausesArePrinted(t *testing.T) {
	const create, all = "CREATE TABLE t (a INTEGER, b INTEGER); ", "INSERT INTO t VALUES (1, 2), (2, NULL), (2, 0)"
	const first, rest = create + "INSERT INTO t VALUES (1, 2); ", "INSERT INTO t VALUES (2, NULL), (2, 0)"
	for _, test := range []struct {
		dialect string
		form    plan.Form
		pause   plan.EventKind
		want    string
	}{
		{"duckdb", "", plan.Begun, first + "BEGIN; " + rest + " | SELECT * FROM t WHERE a > 1"},
		{"postgres", plan.AsPrepared, plan.Prepared,
			first[:len(first)-2] + " | PREPARE p(INTEGER) AS SELECT * FROM t WHERE a > $1; EXECUTE p(1); " + rest + "; EXECUTE p(1)"},
		{"duckdb", plan.AsPrepared, "", create + all + " | PREPARE p AS SELECT * FROM t WHERE a > $1; EXECUTE p(1)"},
		{"sqlite", plan.AsInsert, "", create + all + "; CREATE TABLE answer (c1 INTEGER, c2 INTEGER) | " +
			"INSERT INTO answer (c1, c2) SELECT * FROM t WHERE a > 1; SELECT * FROM answer"},
		{"sqlite", plan.AsDelete, "", create + all + " | DELETE FROM t WHERE a > 1; SELECT * FROM t"},
		{"sqlite", plan.AsUpdate, "", create + all + " | UPDATE t SET b = a WHERE a > 1; SELECT b FROM t"},
	} {
		b := newBuilder()
		if test.pause != "" {
			b.t.Past = []plan.Event{{Kind: test.pause, At: 1}}
		}
		scan, x, y := b.scan()
		picked := plan.Call(plan.OpGt, x, num(1))
		c := b.withQuery(plan.Where(scan, picked))
		switch c.Form = test.form; c.Form {
		case plan.AsDelete:
			c.Query = plan.Where(scan, plan.Call(plan.OpIsNotTrue, picked))
		case plan.AsUpdate:
			c.Query = b.project(scan, plan.Call(plan.OpCase, picked, x, y))
		}
		d := must(sqltext.Named(test.dialect))
		if got := oneLine(strings.Join(must(d.Setup(c)), "; ") + " | " + must(d.Query(c))); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
