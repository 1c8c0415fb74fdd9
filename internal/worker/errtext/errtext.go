// Package errtext reduces an engine's error message to what identifies it.
package errtext

import (
	"regexp"
	"strings"
)

const (
	maxLine    = 300
	classWords = 10
)

// Line returns the first line of a message, cut to a readable length.
func Line(message string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if runes := []rune(line); len(runes) > maxLine {
		return string(runes[:maxLine]) + "..."
	}
	return line
}

// particulars are the parts of a message that change with the query: quoted
// or bracketed text, words with a digit, and the names of types.
var particulars = regexp.MustCompile(`"[^"]*"|'[^']*'|` + "`[^`]*`" + `|\([^()]*\)|\[[^A-Z\]][^\]]*\]|\S*\d\S*` +
	`|\b(?i:bool|boolean|smallint|int|integer|bigint|hugeint|double|decimal|varchar|string|date|timestamp)\b`)

// bareNames are the one-letter names of generated tables and columns. One of them is also an article.
var bareNames = regexp.MustCompile(`(?:\w+\.)?\b[a-z]\b(?:\.\w+)?`)

// Gist returns the start of a message without its particulars, for people to read.
func Gist(message string) string { return start(particulars.ReplaceAllString(Line(message), " ")) }

// Class is a [Gist] without bare names either. Messages of one class most
// likely come from one place in the engine.
func Class(message string) string {
	return start(bareNames.ReplaceAllString(particulars.ReplaceAllString(Line(message), " "), " "))
}

func start(text string) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(len(words), classWords)], " ")
}
