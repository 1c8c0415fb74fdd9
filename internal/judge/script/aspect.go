package script

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// aspect is a part of an answer that may be fixed though the answer is not.
type aspect struct {
	name string
	// of returns rows that stand for it, as a bag.
	of func([]plan.Row) []plan.Row
}

var (
	wholeRows = aspect{"rows", func(rows []plan.Row) []plan.Row { return rows }}
	rowCount  = aspect{"number of rows", eachRow(func(plan.Row) plan.Row { return nil })}
	// contents is what no order of a list or of a concatenation changes.
	contents = aspect{"contents", eachRow(sortedInside)}
)

// aspectsOf lists the aspects of answers like this one.
func aspectsOf(answer []plan.Row) []aspect {
	aspects := []aspect{wholeRows, rowCount}
	for i := 0; len(answer) > 0 && i < len(answer[0]); i++ {
		column := func(row plan.Row) plan.Row { return row[min(i, len(row)):min(i+1, len(row))] }
		aspects = append(aspects, aspect{fmt.Sprint("values in column ", i+1), eachRow(column)})
		if slices.ContainsFunc(answer, func(row plan.Row) bool { return hasItems(row[i]) }) {
			sorted := func(row plan.Row) plan.Row { return sortedInside(column(row)) }
			aspects = append(aspects, aspect{fmt.Sprint("items in column ", i+1), eachRow(sorted)})
		}
	}
	return aspects
}

func eachRow(change func(plan.Row) plan.Row) func([]plan.Row) []plan.Row {
	return func(rows []plan.Row) []plan.Row {
		out := make([]plan.Row, len(rows))
		for i, row := range rows {
			out[i] = change(row)
		}
		return out
	}
}

func hasItems(v plan.Value) bool { return v.Kind() == plan.KindList || v.Kind() == plan.KindText }

// sortedInside sorts the items of each list, and the letters of each text.
func sortedInside(row plan.Row) plan.Row {
	out := slices.Clone(row)
	for i, v := range row {
		switch v.Kind() {
		case plan.KindText:
			out[i] = plan.Text(string(slices.Sorted(slices.Values([]rune(v.Text())))))
		case plan.KindList:
			items := sortedInside(v.Items())
			slices.SortFunc(items, func(a, b plan.Value) int {
				return slices.Compare(plan.AppendKey(nil, a), plan.AppendKey(nil, b))
			})
			out[i] = plan.List(items...)
		default:
		}
	}
	return out
}

// agree reports whether two answers are alike in an aspect.
func (t *trial) agree(a aspect, x, y []plan.Row) bool { return t.SameBag(a.of(x), a.of(y)) }
