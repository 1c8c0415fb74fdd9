// Package suite writes tests for DataFusion's sqllogictest runner.
package suite

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/plan"
)

// Format describes an .slt file.
func Format() *profile.Suite {
	return &profile.Suite{
		Dialect: "datafusion",
		Kind:    ".slt",
		Files:   func(test string) string { return "test_files/scratch/" + test + "/" },
		Write:   write,
	}
}

func write(t *testfile.Test) (string, error) {
	var r testfile.Records
	r.Block(testfile.Commented("# ", t.Comments()...))
	r.Statements(t.Statements...)
	if t.Fails {
		r.Add("query error", t.Query)
	} else {
		r.Query(t, letter, t.Lines(" ", cell))
	}
	// The runner fails a file that leaves a setting changed.
	for _, name := range t.Changed {
		if name == "datafusion.execution.target_partitions" {
			r.Statements("SET " + name + " = 4") // The runner's own value is not the default.
		} else {
			r.Statements("RESET " + name)
		}
	}
	return r.Text()
}

func letter(t plan.Type) string {
	letters := map[plan.Kind]string{plan.KindBool: "B", plan.KindInt: "I", plan.KindDouble: "R", plan.KindDecimal: "R",
		plan.KindText: "T", plan.KindDate: "D", plan.KindTimestamp: "P"}
	return cmp.Or(letters[t.Kind()], "?")
}

var trailingZeros = regexp.MustCompile(`\.?0*$`)

func cell(v plan.Value) string {
	switch v.Kind() {
	case plan.KindDouble:
		text := strconv.FormatFloat(v.Float(), 'f', 12, 64)
		text = strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity").Replace(text)
		text = trailingZeros.ReplaceAllString(text, "")
		if text == "-0" {
			return "0"
		}
		return text
	case plan.KindTimestamp:
		layout := "2006-01-02T15:04:05"
		if v.Int()%1000 != 0 {
			layout += ".000000"
		} else if v.Int()%1_000_000 != 0 {
			layout += ".000"
		}
		return v.Time().Format(layout)
	}
	return testfile.Cell(v)
}
