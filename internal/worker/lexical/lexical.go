// Package lexical finds the quotes and semicolons of SQL in any dialect. It
// serves those who hand statements to an engine, and so cannot ask its parser.
package lexical

import (
	"regexp"
	"strings"
)

// Pattern matches a comment, a semicolon or a quoted text. It means the same to Go and to Python.
const Pattern = `--[^\n]*|/\*(?s:.*?)\*/|;|'(?:[^']|'')*'|"[^"]*"|` + "`[^`]*`"

var (
	token    = regexp.MustCompile(Pattern)
	prepares = regexp.MustCompile(`(?i)^\s*PREPARE\b`)
)

// First returns the first statement of the text.
func First(text string) string { return Statements(text)[0] }

// Explained returns the text that shows the plan under test, given the engine's form of EXPLAIN.
// That is the plan of the first statement or, if that is a PREPARE, of the last, once the others have run.
func Explained(explain, text string) string {
	parts := Statements(text)
	if !prepares.MatchString(text) {
		parts = parts[:1]
	}
	parts[len(parts)-1] = explain + " " + parts[len(parts)-1]
	return strings.Join(parts, ";")
}

// Statements cuts the text at its semicolons, but for those at its very end. It returns at least one part.
func Statements(text string) (parts []string) {
	text = strings.TrimRight(text, "; \t\r\n")
	if !strings.Contains(text, ";") {
		return []string{text}
	}
	start := 0
	for _, at := range token.FindAllStringIndex(text, -1) {
		if text[at[0]] == ';' {
			parts, start = append(parts, text[start:at[0]]), at[1]
		}
	}
	return append(parts, text[start:])
}

// Quoted returns the strings and quoted names in the text, without their quotes.
func Quoted(text string) (contents []string) {
	for _, t := range token.FindAllString(text, -1) {
		switch t[0] {
		case '\'':
			contents = append(contents, strings.ReplaceAll(t[1:len(t)-1], "''", "'"))
		case '"', '`':
			contents = append(contents, t[1:len(t)-1])
		}
	}
	return contents
}
