//go:build cgo

package rules_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/rules"
)

// Ten items have ten sales each. Items 0 and 1 are red, and item 0 is featured.
const shop = `
CREATE TABLE sales AS SELECT CAST(i % 10 AS INTEGER) AS item, CAST(i AS INTEGER) AS n FROM range(100) t(i);
CREATE TABLE items (id INTEGER PRIMARY KEY, red BOOLEAN);
INSERT INTO items SELECT i, i < 2 FROM range(10) t(i);
CREATE TABLE featured (id INTEGER);
INSERT INTO featured VALUES (0);
`

func TestRulesSaveWork(t *testing.T) {
	front, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	buffered := func(w eval.Work) int { return w.Buffered }
	joined := func(w eval.Work) int { return w.Joined }
	aggregated := func(w eval.Work) int { return w.Aggregated }
	for _, test := range []struct {
		rule, sql     string
		count         func(eval.Work) int
		without, with int
	}{
		{"push_down_materialized_cte_filter", `WITH s AS MATERIALIZED (FROM sales)
			SELECT n FROM s WHERE item = 1 UNION ALL SELECT n FROM s WHERE item = 2`, buffered, 100, 20},
		// As a subquery, the aggregate runs once for each item.
		{"rewrite_predicate_subquery", `SELECT id FROM items
			WHERE id IN (SELECT max(n) FROM sales GROUP BY item HAVING count(*) > id)`, aggregated, 100 * 10, 100},
		// Rows enter two joins: 100 + 10 and 100 + 1, against 10 + 1 and 100 + 1.
		{"push_down_semi_anti_join", `SELECT n FROM sales JOIN items ON item = id
			WHERE id IN (SELECT id FROM featured)`, joined, 211, 112},
		{"eliminate_outer_join", `SELECT n FROM sales LEFT JOIN items ON item = id
			WHERE id IN (SELECT id FROM featured)`, joined, 211, 112},
		{"push_table_through_subquery", `SELECT id, total FROM items, (SELECT item, sum(n) AS total FROM sales GROUP BY item)
			WHERE id = item AND red`, aggregated, 100, 20},
	} {
		t.Run(test.rule, func(t *testing.T) {
			c := bind(t, front, shop+test.sql)
			work := func(opt optimizer.Options) int {
				if j := judge(t, c, opt); j.Verdict != oracle.OK {
					t.Fatalf("%s: %s", j.Verdict, j.Reason)
				}
				result, err := optimizer.Optimize(c.Query, rules.Batches(), opt)
				if err != nil {
					t.Fatal(err)
				}
				answers, err := eval.Enumerate(result.Plan, eval.Options{})
				if err != nil {
					t.Fatal(err)
				}
				return test.count(answers.Work)
			}
			without, with := work(optimizer.Options{Disable: []string{test.rule}}), work(optimizer.Options{Enable: []string{test.rule}})
			if without != test.without || with != test.with {
				t.Errorf("%d rows without the rule and %d with it, want %d and %d", without, with, test.without, test.with)
			}
		})
	}
}
