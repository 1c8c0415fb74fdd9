package suite

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/internal/worker/nest"
	"github.com/planfuzz/planfuzz/plan"
)

// places is how many digits of a fraction a float keeps. Those after them depend on the order of a sum.
const places = 8

// printable returns a query that prints in one way only, and the lines that it must print.
// pg_regress compares text. So if the rows need sorting or rounding, an outer query does that, over
// a MATERIALIZED CTE, which the planner plans as it would the query alone.
func printable(t *testfile.Test, query string) (string, []string) {
	sorts := !t.Ordered && len(t.Rows) > 1
	rows := make([]plan.Row, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = rounded(row)
	}
	if sorts {
		slices.SortFunc(rows, func(a, b plan.Row) int { return slices.CompareFunc(a, b, plan.Compare) })
	}
	listed := testfile.Test{Rows: rows, Ordered: true}
	lines := listed.Lines("|", cell)
	var names, items, positions []string
	plain := !sorts
	for i := range t.Types {
		name := "c" + strconv.Itoa(i+1)
		item := name
		switch {
		case holds(t.Rows, i, plan.KindDouble):
			item, plain = "trim_scale(round("+name+"::numeric, "+strconv.Itoa(places)+"))", false
		case holds(t.Rows, i, plan.KindDecimal), t.Types[i].Kind() == plan.KindDecimal && len(rows) > 0:
			item, plain = "trim_scale("+name+"::numeric)", false
		case holds(t.Rows, i, plan.KindText):
			item += `::text COLLATE "C"`
		}
		names, items, positions = append(names, name), append(items, item), append(positions, strconv.Itoa(i+1))
	}
	if plain {
		return query, lines
	}
	columns, list := " ("+strings.Join(names, ", ")+") AS ", "SELECT "+strings.Join(items, ", ")
	if nest.Read(query).Is(0, "EXECUTE") { // which cannot stand in a CTE
		query = "CREATE TABLE planfuzz_answer" + columns + query + ";\n" + list + " FROM planfuzz_answer"
	} else {
		query = "WITH answer" + columns + "MATERIALIZED (\n" + query + "\n)\n" + list + " FROM answer"
	}
	if sorts {
		query += " ORDER BY " + strings.Join(positions, ", ")
	}
	return query, lines
}

func holds(rows []plan.Row, column int, kind plan.Kind) bool {
	return slices.ContainsFunc(rows, func(row plan.Row) bool { return row[column].Kind() == kind })
}

// rounded rounds floats as the query does: a cast to NUMERIC keeps 15 digits, and a half goes away from zero.
func rounded(row plan.Row) plan.Row {
	row = slices.Clone(row)
	for i, v := range row {
		if v.Kind() != plan.KindDouble {
			continue
		}
		if exact, finite := new(big.Rat).SetString(strconv.FormatFloat(v.Float(), 'e', 14, 64)); finite {
			f, _ := strconv.ParseFloat(exact.FloatString(places), 64) // it is all digits
			row[i] = plan.Float(f)
		}
	}
	return row
}

func cell(v plan.Value) string {
	switch v.Kind() {
	case plan.KindBool:
		return v.String()[:1]
	case plan.KindText:
		return v.Text()
	case plan.KindDouble:
		return float(v.Float())
	case plan.KindDecimal:
		if v.Scale() > 0 {
			return strings.TrimSuffix(strings.TrimRight(v.String(), "0"), ".")
		}
	}
	return v.String()
}

func float(f float64) string {
	switch {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case f == 0:
		return "0" // a NUMERIC has no negative zero
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
