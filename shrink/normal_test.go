//go:build cgo

package shrink_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

func scans(c *plan.Case) (n int) {
	plan.Walk(c.Query, func(node plan.Node) {
		if _, ok := node.(*plan.Scan); ok {
			n++
		}
	})
	return n
}

func hasRows(c *plan.Case) bool {
	answer, err := eval.Run(c.Query, eval.Options{})
	return err == nil && len(answer.Rows) > 0
}

func TestEachWayToReadTwoInputsShrinksToOneJoin(t *testing.T) {
	for sql, want := range map[string]string{
		`SELECT a FROM u WHERE EXISTS (SELECT 1 FROM u AS v WHERE v.a = u.a)`: "CREATE TABLE u (d INTEGER); SELECT u.d, u_2.d FROM u CROSS JOIN u AS u_2",
		`SELECT a FROM u WHERE a IN (SELECT a FROM u AS v)`:                   "CREATE TABLE u (d INTEGER); SELECT u.d, u_2.d FROM u CROSS JOIN u AS u_2",
		`SELECT (SELECT v.a FROM u AS v WHERE v.a = u.a) FROM u`:              "CREATE TABLE u (a INTEGER); SELECT u.a, u_2.a FROM u CROSS JOIN u AS u_2",
	} {
		small := shrink.Minimize(t.Context(), bind(t, sql), func(c *plan.Case) bool { return scans(c) == 2 })
		if got := script(t, small); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sql, got, want)
		}
	}
}

func TestAComputedValueShrinksToAStoredOne(t *testing.T) {
	for sql, want := range map[string]string{
		`SELECT a FROM u WHERE year(d) > 2000`:               "CREATE TABLE u (x INTEGER); INSERT INTO u VALUES (1); SELECT x FROM u WHERE x > 0",
		`SELECT a FROM u WHERE (SELECT count(*) FROM u) > 0`: "CREATE TABLE t (count INTEGER); INSERT INTO t VALUES (1); SELECT count FROM t WHERE count > 0",
	} {
		// The fault needs a comparison that the optimizer cannot fold.
		small := shrink.Minimize(t.Context(), bind(t, sql), func(c *plan.Case) (found bool) {
			plan.Walk(c.Query, func(n plan.Node) {
				found = found || slices.ContainsFunc(plan.Exprs(n), func(e *plan.Expr) bool {
					return e.Op() == plan.OpGt && e.Arg(0).Op() != plan.OpLiteral && e.Arg(1).Op() == plan.OpLiteral
				})
			})
			return found && hasRows(c)
		})
		if got := script(t, small); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sql, got, want)
		}
	}
}

func TestAnyComputedNumberShrinksToOneSum(t *testing.T) {
	for _, computed := range []string{"abs(a)", "-a", "coalesce(a, 7)", "CASE a WHEN 1 THEN 2 ELSE a END"} {
		small := shrink.Minimize(t.Context(), bind(t, "SELECT "+computed+" AS x FROM u"), func(c *plan.Case) bool {
			root, ok := c.Query.(*plan.Project)
			if !ok {
				return false
			}
			x := root.Items[0].Expr
			return len(x.Args()) > 0 && !x.Free().Empty() && x.Type().Numeric() && x.Op() != plan.OpCast
		})
		if got, want := script(t, small), "CREATE TABLE u (a INTEGER); SELECT a + 0 FROM u"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", computed, got, want)
		}
	}
}

func TestACallOnLiteralsShrinksToItsValue(t *testing.T) {
	const want = "SELECT 42"
	small := shrink.Minimize(t.Context(), bind(t, `SELECT 6 * (3 + 4)`), func(c *plan.Case) bool {
		answer, err := eval.Run(c.Query, eval.Options{})
		return err == nil && len(answer.Rows) == 1 && slices.ContainsFunc(answer.Rows[0], plan.Int(42).Identical)
	})
	if got := script(t, small); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAKeyLosesTheColumnsThatTheFaultDoesNotNeed(t *testing.T) {
	const want = "CREATE TABLE k (b INTEGER, UNIQUE (b)); SELECT b FROM k"
	c := bind(t, `CREATE TABLE k (a BIGINT, b BIGINT, UNIQUE (a, b)); SELECT DISTINCT a, b FROM k`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		return slices.ContainsFunc(c.Tables, func(t *plan.Table) bool { return t.Name == "k" && len(t.Keys) > 0 })
	})
	if got := script(t, small); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAJoinThatOnlyFeedsItsConditionShrinksToAFilter(t *testing.T) {
	const want = "CREATE TABLE t (a INTEGER, a1 INTEGER); INSERT INTO t VALUES (1, 0); SELECT * FROM t WHERE a > a1"
	c := bind(t, `CREATE TABLE k (a INTEGER); INSERT INTO k VALUES (1), (2); SELECT * FROM k JOIN k AS l ON k.a > l.a`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) (found bool) {
		plan.Walk(c.Query, func(n plan.Node) {
			found = found || slices.ContainsFunc(plan.Exprs(n), func(e *plan.Expr) bool {
				return e.Op() == plan.OpGt && e.Arg(0).Op() == plan.OpColumn && e.Arg(1).Op() == plan.OpColumn
			})
		})
		return found && hasRows(c)
	})
	if got := script(t, small); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestALateralFilterShrinksToAJoinsCondition(t *testing.T) {
	c := bind(t, `SELECT u.a FROM u LEFT JOIN LATERAL (SELECT * FROM u AS v WHERE v.a < u.a) AS q ON true`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		text := script(t, c)
		return strings.Contains(text, "LEFT JOIN") && strings.Contains(text, " < u") && !strings.Contains(text, "0")
	})
	if got := script(t, small); strings.Contains(got, "LATERAL") {
		t.Errorf("got %s", got)
	}
}

func TestAComputedKeyShrinksToAWindowsKey(t *testing.T) {
	c := bind(t, `SELECT u.a FROM u JOIN u AS v ON abs(u.a) < v.a`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		text := script(t, c)
		return strings.Contains(text, "ON abs(u") || strings.Contains(text, "BY abs(a")
	})
	const want = "CREATE TABLE u (a INTEGER); SELECT a, count(*) OVER (ORDER BY abs(a) NULLS LAST) FROM u"
	if got := script(t, small); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestAnExpressionThatMustStandTwiceShrinksInBothPlaces(t *testing.T) {
	sql := `SELECT CASE WHEN a > 1 THEN abs(a) * 3 ELSE 7 END = 2 AS p, CASE WHEN a > 1 THEN abs(a) * 3 ELSE 7 END = 2 AS q FROM u`
	small := shrink.Minimize(t.Context(), bind(t, sql), func(c *plan.Case) bool {
		items := plan.Exprs(c.Query)
		return len(items) == 2 && items[0].Equal(items[1]) && items[0].Op() == plan.OpEq
	})
	if got, want := script(t, small), "CREATE TABLE u (a INTEGER); SELECT a = 0, a = 0 FROM u"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestTheCallsOfAnAggregateMoveToOneProjection(t *testing.T) {
	small := shrink.Minimize(t.Context(), bind(t, `SELECT count(abs(a)), count(-a) FROM u`), func(c *plan.Case) bool {
		text := plan.Format(c.Query)
		return strings.Contains(text, "abs") && strings.Contains(text, "neg")
	})
	if slices.Contains(plan.Features(small), "aggregate") {
		t.Errorf("got %s", script(t, small))
	}
}

func TestACallThatOnlyReadsItsArgumentsShrinksToThem(t *testing.T) {
	small := shrink.Minimize(t.Context(), bind(t, `SELECT {'p': abs(a), 'q': -a} FROM u`), func(c *plan.Case) bool {
		text := plan.Format(c.Query)
		return strings.Contains(text, "abs") && strings.Contains(text, "neg")
	})
	if got, want := script(t, small), "CREATE TABLE u (a INTEGER); SELECT abs(0), -CAST(0 AS INTEGER) FROM u"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAWindowThatOnlySortsShrinksToASort(t *testing.T) {
	c := bind(t, `SELECT a, row_number() OVER (ORDER BY d) FROM u`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool { return strings.Contains(script(t, c), "ORDER BY") })
	if got := script(t, small); strings.Contains(got, "OVER") {
		t.Errorf("got %s", got)
	}
}

func TestAPartThatOnlyMakesAKeyShrinksToATableWithThatKey(t *testing.T) {
	c := bind(t, `SELECT a FROM u GROUP BY a LIMIT 2`)
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		limit, ok := c.Query.(*plan.Limit)
		return ok && hasRows(c) && scans(c) == 1 && len(plan.Derive(limit.Input).Keys) > 0
	})
	if got := script(t, small); !strings.Contains(got, "UNIQUE") || strings.Contains(got, "GROUP BY") {
		t.Errorf("got %s", got)
	}
}

func TestADrawThatIsOnlyNeverNullShrinksToSuchAColumn(t *testing.T) {
	small := shrink.Minimize(t.Context(), bind(t, `SELECT (random() < 0.5) IS TRUE FROM u`), func(c *plan.Case) bool {
		items := plan.Exprs(c.Query)
		if len(items) != 1 || items[0].Op() != plan.OpIsTrue {
			return false
		}
		tested := items[0].Args()[0]
		return tested.Volatile() || tested.Op() == plan.OpColumn && !plan.Derive(plan.Inputs(c.Query)[0]).NotNull.Empty()
	})
	if got := script(t, small); strings.Contains(got, "random") || !strings.Contains(got, "NOT NULL") {
		t.Errorf("got %s", got)
	}
}

func TestAnEnginesOwnFloatShrinksToADoubleIfItMustBeInfinite(t *testing.T) {
	own := plan.EngineType("REAL")
	table := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: own}},
		Rows: []plan.Row{{plan.Ranked(3, "0.1")}, {plan.Ranked(0, "-inf")}},
	}
	column := plan.Column{ID: 1, Name: "a", Type: own}
	asText := plan.Item{Col: plan.Column{ID: 2, Name: "b", Type: plan.Varchar}, Expr: plan.Cast(plan.Ref(column), plan.Varchar)}
	scan := &plan.Scan{Table: table, Cols: []plan.Column{column}, Sources: []string{"a"}}
	c := &plan.Case{Tables: []*plan.Table{table}, Query: &plan.Project{Input: scan, Items: []plan.Item{asText}}}
	small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		return scans(c) == 1 && strings.Contains(strings.ToLower(script(t, c)), "-inf")
	})
	if got, want := script(t, small), "CREATE TABLE t (a DOUBLE); INSERT INTO t VALUES (CAST('-Infinity' AS DOUBLE)); SELECT a FROM t"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
