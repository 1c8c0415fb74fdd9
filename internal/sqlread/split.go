package sqlread

import (
	"context"
	"slices"
	"strings"
)

// Statement is one statement of a script.
type Statement struct {
	// Text runs from the first word to the last, without the semicolon.
	Text string
	// Tokens leaves out comments. Its offsets count from the start of the script.
	Tokens []Token
	// Line is that of the first word.
	Line int
}

// Separator stands between the statements of a case whose SQL has several.
const Separator = ";\n"

// Explained returns the statement under an EXPLAIN.
func (s Statement) Explained() (inner Statement, ok bool) {
	if !s.Tokens[0].Is("EXPLAIN") {
		return s, false
	}
	for i := 1; i < len(s.Tokens); i++ {
		rest := s.Tokens[i:]
		// A bracket may hold options.
		first := rest[max(0, slices.IndexFunc(rest, func(t Token) bool { return !t.Is("(") }))]
		if first.Is("SELECT", "FROM", "WITH", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "CREATE", "INSERT", "UPDATE",
			"DELETE", "MERGE", "COPY", "EXECUTE") {
			return Statement{Text: s.span(rest), Tokens: rest, Line: s.Line}, true
		}
	}
	return s, false
}

// Analyzes reports whether an EXPLAIN runs its statement.
func (s Statement) Analyzes() bool {
	inner, _ := s.Explained()
	return has(s.Tokens[:len(s.Tokens)-len(inner.Tokens)], "ANALYZE", "ANALYSE")
}

// ListsRows reports whether the statement stores rows that it writes out as VALUES, with no query among them.
func (s Statement) ListsRows() bool {
	return s.Tokens[0].Is("INSERT", "CREATE") && has(s.Tokens, "VALUES") &&
		!has(s.Tokens, "SELECT", "FROM", "RETURNING", "CONFLICT")
}

// IsQuery reports whether the statement only returns rows.
func (s Statement) IsQuery() bool {
	if first := s.Tokens[0]; !first.Is("WITH") {
		return first.Is("SELECT", "FROM", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "(")
	}
	i := outermost(s.Tokens, "SELECT", "FROM", "VALUES", "INSERT", "UPDATE", "DELETE", "MERGE")
	return i < 0 || s.Tokens[i].Is("SELECT", "FROM", "VALUES")
}

// Split cuts a script into statements, and checks its quotes, its brackets and
// [MaxNesting]. It passes over a shell's dot commands. A [*SyntaxError] from it
// has no file name.
func (*Front) Split(_ context.Context, text, dialect string) ([]Statement, error) {
	return DialectOf(dialect).Split(text)
}

// Split is [Front.Split].
func (d Dialect) Split(text string) ([]Statement, error) {
	tokens, err := d.Tokens(text)
	if err != nil {
		return nil, err
	}
	return split(text, tokens)
}

// Statements returns the text of each statement in a case's SQL. One statement keeps its comments.
func (d Dialect) Statements(sql string) (texts []string) {
	statements, _ := d.Split(sql) // what cannot be read counts as one
	if len(statements) < 2 {
		return []string{sql}
	}
	for _, s := range statements {
		texts = append(texts, s.Text)
	}
	return texts
}

func split(text string, tokens []Token) ([]Statement, error) {
	var statements []Statement
	line, counted := 1, 0
	for rest := code(tokens); len(rest) > 0; {
		n := 1
		switch {
		case rest[0].Is(";"):
		case rest[0].Is("."):
			line, _, _ := strings.Cut(text[rest[0].Offset:], "\n")
			for n < len(rest) && rest[n].Offset < rest[0].Offset+len(line) {
				n++
			}
		default:
			for n < len(rest) && !rest[n].Is(";") {
				n++
			}
			if err := checkNesting(text, rest[:n]); err != nil {
				return nil, err
			}
			start := rest[0].Offset
			line, counted = line+strings.Count(text[counted:start], "\n"), start
			statements = append(statements, Statement{Text: text[start:rest[n-1].End()], Tokens: rest[:n:n], Line: line})
		}
		rest = rest[n:]
	}
	return statements, nil
}

func checkNesting(text string, tokens []Token) error {
	var open []Token
	cases := 0
	for _, t := range tokens {
		switch {
		case t.Nesting() > 0:
			open = append(open, t)
		case t.Nesting() < 0:
			if len(open) == 0 || !strings.Contains("() [] {}", open[len(open)-1].Text+t.Text) {
				return syntaxError("", text, t.Offset, "this %q has no opening bracket", t.Text)
			}
			open = open[:len(open)-1]
		case t.Is("CASE"):
			cases++
		case t.Is("END") && cases > 0:
			cases--
		}
		if len(open)+cases > MaxNesting {
			return syntaxError("", text, t.Offset, "brackets and CASE nest more than %d deep", MaxNesting)
		}
	}
	if len(open) > 0 {
		t := open[len(open)-1]
		return syntaxError("", text, t.Offset, "this %q is never closed", t.Text)
	}
	return nil
}
