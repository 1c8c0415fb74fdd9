// Package suite writes inputs for Spark's SQLQueryTestSuite.
package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/testfile"
)

// Format describes such an input.
func Format() *profile.Suite {
	return &profile.Suite{
		Dialect:        "spark",
		Kind:           "SQL test input",
		Files:          func(test string) string { return "target/tmp/" + test + "/" },
		TemporaryViews: true,
		Write:          write,
	}
}

func write(t *testfile.Test) (string, error) {
	blocks := []string{testfile.Commented("-- ", slices.Concat(t.Comments(), expectation(t))...)}
	for _, statement := range slices.Concat(t.Statements, []string{t.Query}) {
		statement = testfile.Terminated(statement)
		if strings.Count(statement, ";") > 1 {
			statement = "--QUERY-DELIMITER-START\n" + statement + "\n--QUERY-DELIMITER-END"
		}
		blocks = append(blocks, statement)
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}

// expectation goes in a comment. The suite keeps results in a golden file,
// which a faulty build would fill with its wrong rows.
func expectation(t *testfile.Test) []string {
	const must = "In the golden file, the last query must "
	lines := []string{fmt.Sprintf(must+"give %d rows:", len(t.Rows))}
	switch {
	case t.Fails:
		return []string{must + "raise an error."}
	case len(t.Rows) == 0:
		return []string{must + "give no rows."}
	case len(t.Rows) == 1:
		lines[0] = must + "give 1 row:"
	}
	for _, line := range t.Lines("\t", testfile.Cell) {
		lines = append(lines, "  "+line)
	}
	return lines
}
