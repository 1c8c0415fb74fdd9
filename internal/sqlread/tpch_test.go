package sqlread_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/rules"
)

// DuckDB runs each plan with its optimizer off, so only ours makes the joins feasible.
func TestTPCHBindsOptimizesAndAnswers(t *testing.T) {
	f, duck := newFront(t), newDuckDB(t)
	setup := []string{"CALL dbgen(sf = 0.01)"}
	run := func(t *testing.T, sql string, unoptimized bool) []plan.Row {
		resp, err := duck.Run(t.Context(), engine.Request{Setup: setup, SQL: sql, Unoptimized: unoptimized})
		if err != nil {
			t.Fatalf("%v in\n%s", err, sql)
		}
		return resp.Answers[0]
	}
	queries := run(t, "SELECT query, answer FROM tpch_queries() JOIN tpch_answers() USING (query_nr) WHERE scale_factor = 0.01 ORDER BY query_nr", false)
	if len(queries) != 22 {
		t.Fatalf("DuckDB has %d queries", len(queries))
	}
	for i, q := range queries {
		t.Run(fmt.Sprint("q", i+1), func(t *testing.T) {
			c := mustBind(t, f, setup[0]+";\n"+q[0].Text())
			result, err := optimizer.Optimize(c.Query, rules.Batches(), optimizer.Options{Enable: []string{"push_table_through_subquery"}})
			if err != nil {
				t.Fatal(err)
			}
			sql, err := sqltext.DuckDB().Query(c.WithQuery(result.Plan))
			if err != nil {
				t.Fatal(err)
			}
			got, want := run(t, sql, true), strings.Split(strings.TrimSuffix(q[1].Text(), "\n"), "\n")[1:]
			if len(got) != len(want) {
				t.Fatalf("got %d rows, want %d, from\n%s", len(got), len(want), sql)
			}
			for j, line := range want {
				if !matchesLine(got[j], strings.Split(line, "|")) {
					t.Fatalf("row %d is %v, want %s, from\n%s", j+1, got[j], line, sql)
				}
			}
		})
	}
}

// matchesLine compares a row with its printed cells. Only a DOUBLE may be off, in its last digits.
func matchesLine(row plan.Row, cells []string) bool {
	for i, v := range row {
		number, err := strconv.ParseFloat(cells[i], 64)
		var ok bool
		switch v.Kind() {
		case plan.KindNull:
			ok = cells[i] == "" || cells[i] == "NULL"
		case plan.KindText:
			ok = v.Text() == cells[i]
		case plan.KindDouble:
			ok = err == nil && math.Abs(v.Float()-number) <= 1e-12*math.Abs(number)
		case plan.KindInt, plan.KindDecimal:
			ok = err == nil && v.Float() == number
		default:
			ok = v.String() == cells[i]
		}
		if !ok {
			return false
		}
	}
	return len(row) == len(cells)
}
