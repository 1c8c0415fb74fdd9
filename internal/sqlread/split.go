package sqlread

import (
	"context"
	"strings"
)

// Statement is one statement of a script.
type Statement struct {
	// Text runs from the first word to the last, without the semicolon.
	Text string
	// Tokens leaves out comments. Its offsets count from the start of the script.
	Tokens []Token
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
func (f *Front) Split(ctx context.Context, text, dialect string) ([]Statement, error) {
	tokens, err := f.Tokens(ctx, text, dialect)
	if err != nil {
		return nil, err
	}
	return split(text, tokens)
}

func split(text string, tokens []Token) ([]Statement, error) {
	var statements []Statement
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
			statements = append(statements, Statement{Text: text[rest[0].Offset:rest[n-1].End()], Tokens: rest[:n:n]})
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
