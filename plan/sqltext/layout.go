package sqltext

import "strings"

// Text is laid out from the inside: no literal or name holds a line break, so
// indenting a piece of SQL cannot change it.
const (
	lineWidth   = 88
	inlineWidth = 64
)

func joined[T any](items []T, spell func(T) string) string {
	if len(items) == 1 {
		return spell(items[0])
	}
	return strings.Join(spelled(items, spell), ", ")
}

func spelled[T any](items []T, spell func(T) string) []string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
	}
	return parts
}

func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") }

// fits reports whether the parts make one line of at most that width.
func fits(parts []string, width int) bool {
	for _, part := range parts {
		if width -= len(part) + 1; width < 0 || strings.Contains(part, "\n") {
			return false
		}
	}
	return true
}

// parenthesize puts a query in parentheses, on lines of its own if it is long.
func parenthesize(query string) string {
	if len(query) <= inlineWidth && !strings.Contains(query, "\n") {
		return "(" + query + ")"
	}
	return "(\n  " + indent(query) + "\n)"
}

// listed follows a keyword with a list, one item a line if it is long.
func listed(keyword string, items []string) string {
	if len(items) == 1 || fits(items, lineWidth-len(keyword)-len(items)) {
		return keyword + " " + strings.Join(items, ", ")
	}
	return keyword + indent("\n"+strings.Join(items, ",\n"))
}

// stacked joins the clauses of a statement, on one line if they are short.
func stacked(clauses ...string) string {
	if fits(clauses, inlineWidth) {
		return strings.Join(clauses, " ")
	}
	return strings.Join(clauses, "\n")
}

func when(ok bool, text string) string {
	if ok {
		return text
	}
	return ""
}
