// Package casetext shows a case file's SQL and evidence to a person.
package casetext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/report/title"
	"github.com/planfuzz/planfuzz/plan"
)

// maxRows is the most rows that are shown of one answer.
const maxRows = 20

// SQL returns the statements of a case file, without its comments.
func SQL(f *corpus.File) (string, error) {
	sql, err := f.SQL()
	return strings.TrimSpace(sql), err
}

// Title says in one line what a case file shows.
func Title(f *corpus.File) string {
	return title.Of(title.Facts{
		Verdict: f.Verdict, Reason: f.Reason, Error: f.Error,
		Step: f.Step, StepBasis: f.StepBasis, Blame: f.Blame, Needs: f.Needs,
	})
}

// Row shows a row on one line.
func Row(row plan.Row) string {
	values := make([]string, len(row))
	for i, v := range row {
		values[i] = v.String()
	}
	return Printable("(" + strings.Join(values, ", ") + ")")
}

// Printable escapes what would break a line or drive a terminal.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Rows shows an answer, one row a line.
func Rows(rows []plan.Row) []string {
	if len(rows) == 0 {
		return []string{"no rows"}
	}
	var lines []string
	for _, row := range rows[:min(len(rows), maxRows)] {
		lines = append(lines, Row(row))
	}
	if len(rows) > maxRows {
		lines = append(lines, fmt.Sprintf("and %d more rows", len(rows)-maxRows))
	}
	return lines
}

// HasRows reports whether the evidence is rows, and not an error.
func HasRows(f *corpus.File) bool { return f.Error == "" && len(f.Expected)+len(f.Actual) > 0 }

// Finding shows a case's SQL, indented, and then its evidence.
func Finding(f *corpus.File) (string, error) {
	sql, err := SQL(f)
	return Indent(sql, "    ") + "\n\n" + Indent(strings.TrimRight(Evidence(f), "\n"), "  ") + "\n", err
}

// Indent puts a prefix before each line, and leaves no space at the end of an empty one.
func Indent(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = prefix + line
		if line == "" {
			lines[i] = strings.TrimRight(prefix, " ")
		}
	}
	return strings.Join(lines, "\n")
}

// Blame shows a set of switches.
func Blame(switches []string) string {
	if len(switches) == 0 {
		return "no rule that can be turned off"
	}
	return strings.Join(switches, " + ")
}

var backticks = regexp.MustCompile("`+")

// Fence returns a Markdown code block that no content can break out of.
func Fence(language, content string) string {
	fence := "```"
	for _, run := range backticks.FindAllString(content, -1) {
		fence = strings.Repeat("`", max(len(fence), len(run)+1))
	}
	return fence + language + "\n" + strings.TrimRight(content, "\n") + "\n" + fence + "\n"
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Shell quotes a word for a POSIX shell, if it needs that.
func Shell(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
