package gen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func anyNode[N plan.Node](c *plan.Case, test func(N) bool) (found bool) {
	plan.Walk(c.Query, func(n plan.Node) {
		if n, ok := n.(N); ok && test(n) {
			found = true
		}
	})
	return found
}

func anyExpr(c *plan.Case, test func(*plan.Expr) bool) bool {
	return anyNode(c, func(n plan.Node) (found bool) {
		for _, e := range plan.Exprs(n) {
			e.Walk(func(e *plan.Expr) { found = found || test(e) })
		}
		return found
	})
}

func anyTable(test func(*plan.Table) bool) func(*plan.Case) bool {
	return func(c *plan.Case) bool { return slices.ContainsFunc(c.Tables, test) }
}

func indexed(t *plan.Table, column string) bool {
	return slices.ContainsFunc(t.Past, func(e plan.Event) bool {
		return e.Kind == plan.Indexed && (column == "" || e.Column == column)
	})
}

// findsByIndex reports whether a filter on a scan equates an indexed column with a value that it holds.
func findsByIndex(f *plan.Filter) bool {
	scan, ok := f.Input.(*plan.Scan)
	if !ok || f.Cond.Op() != plan.OpEq || f.Cond.Arg(1).Op() != plan.OpLiteral {
		return false
	}
	j := slices.Index(scan.Cols, f.Cond.Arg(0).Column())
	return j >= 0 && indexed(scan.Table, scan.Table.Columns[j].Name) &&
		slices.ContainsFunc(scan.Table.Rows, func(row plan.Row) bool { return row[j].Identical(f.Cond.Arg(1).Value()) })
}

func long(t *plan.Table) bool     { return len(t.Rows)*t.Repeat > 2048 }
func middling(t *plan.Table) bool { return len(t.Rows)*t.Repeat > 32 && !long(t) }

// reads reports whether n is a scan of such a table, or picks columns from one.
func reads(n plan.Node, such func(*plan.Table) bool) bool {
	if p, ok := n.(*plan.Project); ok {
		n = p.Input
	}
	scan, ok := n.(*plan.Scan)
	return ok && such(scan.Table)
}

func TestQueriesSeekWhatIsRareInTheirDatabase(t *testing.T) {
	like := engine.Function{Name: "operator ~", Params: []plan.Type{plan.Varchar, plan.Varchar}, Result: plan.Boolean}
	all := cases(t, gen.Options{Dialect: sqltext.DuckDB(), Functions: append(slices.Clip(functions), like), Types: types}, 6000)
	always := func(*plan.Case) bool { return true }
	for _, test := range []struct {
		name        string
		given, then func(*plan.Case) bool
		least       float64
	}{
		{"an index is looked up", anyTable(func(t *plan.Table) bool { return indexed(t, "") }),
			func(c *plan.Case) bool { return anyNode(c, findsByIndex) }, 3},
		{"a long table's top is taken", anyTable(long), func(c *plan.Case) bool {
			return anyNode(c, func(n *plan.Limit) bool { return reads(n.Input, long) })
		}, 9},
		{"a middling table is under a window", anyTable(middling), func(c *plan.Case) bool {
			return anyNode(c, func(n *plan.Window) bool { return reads(n.Input, middling) })
		}, 12},
		{"a past ends with a reopened file", has("past"), anyTable(func(t *plan.Table) bool {
			return len(t.Past) > 2 && t.Past[len(t.Past)-1].Kind == plan.Reopened
		}), 14},
		{"subqueries are asked of padded rows", always, func(c *plan.Case) bool {
			return anyNode(c, func(n *plan.Project) bool {
				j, ok := n.Input.(*plan.Join)
				return ok && j.Kind == plan.LeftJoin && slices.ContainsFunc(plan.Exprs(n), (*plan.Expr).HasSubquery)
			})
		}, 0.9},
		{"a pattern is made of the data", func(c *plan.Case) bool {
			return anyExpr(c, func(e *plan.Expr) bool { return e.Op() == plan.OpNative && e.Name() == like.Name })
		}, func(c *plan.Case) bool {
			return anyExpr(c, func(e *plan.Expr) bool {
				return e.Op() == plan.OpLiteral && e.Type() == plan.Varchar && !e.Value().IsNull() &&
					strings.HasPrefix(e.Value().Text(), "^") && !slices.Contains([]string{"^a", "^a$", "^(a|1)$"}, e.Value().Text())
			})
		}, 35},
	} {
		given := slices.DeleteFunc(slices.Clone(all), func(c *plan.Case) bool { return !test.given(c) })
		if got := percent(given, test.then); len(given) == 0 || got < test.least {
			t.Errorf("%s in %.1f%% of %d cases, want %.1f%%", test.name, got, len(given), test.least)
		}
	}
}

// A sum of such doubles has as many answers as orders.
func TestDoublesThatRoundAreNeverSummed(t *testing.T) {
	rounds := anyTable(func(t *plan.Table) bool {
		return slices.ContainsFunc(slices.Concat(t.Rows...), func(v plan.Value) bool {
			return v.Kind() == plan.KindDouble && (v.Float() == 0.1 || v.Float() == 1<<53)
		})
	})
	sums := func(a plan.Agg) bool {
		return (a.Func == plan.Sum || a.Func == plan.Avg) && a.Args[0].Type() == plan.Double
	}
	all := cases(t, gen.Options{}, 3000)
	if got := percent(all, rounds); got < 2 {
		t.Errorf("%.1f%% of cases have doubles that round, want 2%%", got)
	}
	for _, c := range all {
		if rounds(c) && anyNode(c, func(n *plan.Aggregate) bool { return slices.ContainsFunc(n.Aggs, sums) }) {
			t.Errorf("they are summed in:\n%s", plan.Format(c.Query))
		}
	}
}

func TestStacksRepeatOperatorsOfTwoInputs(t *testing.T) {
	twice := func(c *plan.Case) bool {
		return anyNode(c, func(n *plan.SetOp) bool {
			below, ok := n.Left.(*plan.SetOp)
			return ok && n.Kind == plan.Except && below.Kind == plan.Except
		})
	}
	if got := percent(cases(t, gen.Options{}, 8000), twice); got < 0.05 {
		t.Errorf("EXCEPT is directly over EXCEPT in %.3f%% of cases, want 0.05%%", got)
	}
}
