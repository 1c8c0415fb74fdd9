// Package suite writes tests for DuckDB's sqllogictest runner. It builds without cgo.
package suite

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/plan"
)

// Format describes a .test file.
func Format() *profile.Suite {
	return &profile.Suite{
		Dialect:     "duckdb",
		Kind:        ".test",
		Files:       func(test string) string { return "{TEST_DIR}/" + test + "_" },
		ReadsFloats: true,
		Write:       write,
	}
}

// extensions tells from a script which ones it needs: the runner loads none unasked.
var extensions = []struct {
	name string
	used *regexp.Regexp
}{
	{"parquet", regexp.MustCompile(`(?i)parquet`)},
	{"json", regexp.MustCompile(`(?i)\b(json|json_\w+|\w+_json)\b`)},
	// Time zones, calendars, and the collations that are named after a language.
	{"icu", regexp.MustCompile(`(?i)\b(\w*(timestamptz|timetz|timezone)\w*|time\s+zone|calendar|icu_\w+|current_date|` +
		`(collate|default_collation\s*(=|to))\s*['"]?(\w+\.)*([a-z]{2}|fil|kok|yue)(_[a-z]{2})?)\b`)},
}

func write(t *testfile.Test) (string, error) {
	var r testfile.Records
	r.Block(testfile.Commented("# ",
		"name: test/optimizer/"+t.Name+".test", "description: "+t.Title, "group: [optimizer]"))
	r.Block(testfile.Commented("# ", append([]string{t.Origin}, t.Notes...)...))
	script := strings.Join(t.Statements, "\n") + "\n" + t.Query
	for _, extension := range extensions {
		if extension.used.MatchString(script) {
			r.Block("require " + extension.name)
		}
	}
	r.Statements(t.Statements...)
	if t.Fails {
		r.Add("statement error", t.Query, "----", "Error")
	} else {
		// The runner checks only how many letters there are.
		r.Query(t, func(plan.Type) string { return "I" }, t.Lines("\t", cell))
	}
	return r.Text()
}

func cell(v plan.Value) string {
	if v.Kind() == plan.KindBool {
		return strconv.FormatInt(v.Int(), 10)
	}
	return testfile.Cell(v)
}
