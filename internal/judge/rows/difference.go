package rows

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Keys returns a text for each row, sorted. Rows are identical exactly if their texts are.
func Keys(rows []plan.Row) []string {
	keys := make([]string, len(rows))
	buffer := make([]byte, 0, 128)
	for i, row := range rows {
		buffer = plan.AppendKey(buffer[:0], row...)
		keys[i] = string(buffer)
	}
	slices.Sort(keys)
	return keys
}

// BagKey is the same for two answers exactly if they have the same rows, in any order.
func BagKey(rows []plan.Row) string {
	return strings.Join(append(Keys(rows), ""), "\xff")
}

// Difference counts the rows that only one of two answers has.
type Difference struct{ Missing, Extra int }

// Difference says how an answer departs from the expected one.
func (tol Tolerance) Difference(actual, expected []plan.Row) Difference {
	extra := tol.Strays(actual, expected)
	return Difference{Missing: len(expected) - len(actual) + extra, Extra: extra}
}

// String describes the difference of two answers that do not match.
func (d Difference) String() string {
	switch {
	case d.Extra > 0 && d.Missing > 0:
		return rowsAre(d.Missing) + " missing and " + rowsAre(d.Extra) + " extra"
	case d.Extra > 0:
		return rowsAre(d.Extra) + " extra"
	case d.Missing > 0:
		return rowsAre(d.Missing) + " missing"
	}
	return "the rows are in the wrong order"
}

func rowsAre(n int) string {
	if n == 1 {
		return "1 row is"
	}
	return fmt.Sprintf("%d rows are", n)
}
