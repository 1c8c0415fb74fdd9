package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

const (
	// formatVersion is the newest format that this release reads, and the one that it writes.
	formatVersion = 1
	titlePrefix   = "-- planfuzz case, format "
	dataPrefix    = "-- planfuzz data: "
	// shownRows is how many rows of an answer the comments list.
	shownRows = 20
)

// entry is one "-- key: value" line, and the field that it fills.
type entry struct {
	key   string
	field any
}

// marks are the entries that people add, to any file and anywhere in it.
func (f *File) marks() []entry { return []entry{{"known", &f.Known}, {"issue", &f.Issue}} }

func (f *File) entries() []entry {
	return append(f.marks(), []entry{
		{"id", &f.ID}, {"target", &f.Target}, {"version", &f.Version}, {"core", &f.Core}, {"dialect", &f.Dialect},
		{"verdict", (*string)(&f.Verdict)}, {"reason", &f.Reason}, {"blame", &f.Blame}, {"suspects", &f.Suspects},
		{"step", &f.Step}, {"step is", &f.StepBasis}, {"needs", &f.Needs}, {"fails with", &f.FailsWith},
		{"cut short", &f.CutShort}, {"nearest", &f.Nearest}, {"baseline", &f.Baseline},
		{"faults", &f.Faults}, {"enable", &f.Enable}, {"disable", &f.Disable},
		{"seed", &f.Seed}, {"index", &f.Index}, {"error", &f.Error},
	}...)
}

func (e entry) value() string {
	switch field := e.field.(type) {
	case *string:
		return escape(*field, "")
	case *bool:
		if *field {
			return "yes"
		}
	case *uint64:
		if *field != 0 {
			return strconv.FormatUint(*field, 10)
		}
	case *[]string:
		items := make([]string, len(*field))
		for i, item := range *field {
			items[i] = escape(item, ",")
		}
		return strings.Join(items, ", ")
	}
	return ""
}

func (e entry) set(value string) (err error) {
	switch field := e.field.(type) {
	case *string:
		*field = unescape(value)
	case *bool:
		*field = strings.EqualFold(value, "yes")
	case *uint64:
		if *field, err = strconv.ParseUint(value, 10, 64); err != nil {
			return fmt.Errorf("the %s %.40q is not a whole number", e.key, value)
		}
	case *[]string:
		*field = nil
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item != "" {
				*field = append(*field, unescape(item))
			}
		}
	}
	return nil
}

// escape keeps text on one line, and free of the separator.
func escape(text, separator string) string {
	odd := func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }
	separated := separator != "" && strings.Contains(text, separator)
	if text == strings.TrimSpace(text) && text == unescape(text) && !separated && !strings.ContainsFunc(text, odd) {
		return text
	}
	if separated {
		return strings.ReplaceAll(strconv.Quote(text), separator, fmt.Sprintf(`\x%02x`, separator))
	}
	return strconv.Quote(text)
}

func unescape(value string) string {
	if text, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return text
	}
	return value
}

// header returns the leading comments.
func (f *File) header() []string {
	lines := []string{titlePrefix + strconv.Itoa(formatVersion)}
	for _, e := range f.entries() {
		if value := e.value(); value != "" {
			lines = append(lines, "-- "+e.key+": "+value)
		}
	}
	if f.Case == nil {
		return lines
	}
	for _, a := range f.answers() {
		lines = append(lines, "-- "+a.title+": "+a.summary)
		for _, row := range rowLines(a.rows) {
			lines = append(lines, "--   "+row)
		}
	}
	return lines
}

// answer is a set of rows to show to a person.
type answer struct {
	title, summary string
	rows           []plan.Row
}

func (f *File) answers() []answer {
	var answers []answer
	if f.Verdict == oracle.LostError {
		answers = append(answers, answer{"expected", "an error", nil})
	} else if len(f.Expected) > 0 || f.Verdict == oracle.WrongResult || f.Verdict == oracle.ReferenceDisagreement {
		summary := countRows(len(f.Expected))
		if f.Ordered && len(f.Expected) > 1 {
			summary += ", in order"
		}
		if f.Open {
			summary += ", one of several legal answers"
		}
		answers = append(answers, answer{"expected", summary, f.Expected})
	}
	answered := []oracle.Verdict{oracle.WrongResult, oracle.ReferenceDisagreement, oracle.LostError}
	if len(f.Actual) > 0 || f.Error == "" && slices.Contains(answered, f.Verdict) {
		answers = append(answers, answer{"actual", countRows(len(f.Actual)), f.Actual})
	}
	return answers
}

func countRows(n int) string {
	switch n {
	case 0:
		return "no rows"
	case 1:
		return "1 row"
	}
	return strconv.Itoa(n) + " rows"
}

func rowLines(rows []plan.Row) []string {
	var lines []string
	for _, row := range rows[:min(len(rows), shownRows)] {
		cells := make([]string, len(row))
		for i, v := range row {
			cells[i] = escape(v.String(), "")
		}
		lines = append(lines, "("+strings.Join(cells, ", ")+")")
	}
	if len(rows) > shownRows {
		lines = append(lines, fmt.Sprintf("and %d more", len(rows)-shownRows))
	}
	return lines
}
