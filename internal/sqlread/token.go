package sqlread

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// TokenKind classifies a token.
type TokenKind uint8

// The kinds of token.
const (
	Word       TokenKind = iota // a keyword or a bare name
	QuotedName                  // "a" or `a`
	String
	Number
	Symbol // an operator, a bracket or punctuation
	Comment
)

// Token is a piece of SQL text.
type Token struct {
	Kind TokenKind
	Text string
	// Offset counts bytes from the start of the text.
	Offset int
}

// End returns the offset just past the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Is reports whether the token is one of these words, in any letter case, or symbols.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Word || t.Kind == Symbol) && slices.ContainsFunc(texts, func(s string) bool { return strings.EqualFold(s, t.Text) })
}

// Nesting is 1 for an opening bracket, -1 for a closing one, and else 0.
func (t Token) Nesting() int {
	switch {
	case t.Kind != Symbol:
		return 0
	case t.Is("(", "[", "{"):
		return 1
	case t.Is(")", "]", "}"):
		return -1
	}
	return 0
}

// plain returns a name or a simple string without its quotes.
func (t Token) plain() string {
	if q := t.Text[:1]; len(t.Text) > 1 && strings.Contains("'\"`", q) {
		return strings.ReplaceAll(t.Text[1:len(t.Text)-1], q+q, q)
	}
	return t.Text
}

// Tokens returns the tokens of text, comments included. The text need not be
// valid SQL. A [*SyntaxError] from it has no file name.
func (f *Front) Tokens(ctx context.Context, text, dialect string) ([]Token, error) {
	if err := checkText(text); err != nil {
		return nil, err
	}
	// DuckDB refines its tokens by matching each statement with its grammar,
	// which takes exponential time on an error inside brackets. So it is shown
	// one statement, which fails at once. The end mark is swallowed by a string
	// or a comment that is not closed.
	const stop, end = ") ", "\n)"
	masks := []string{";", ","}
	// SQL copied from a web page has these between its words, and DuckDB takes them for spaces.
	for _, space := range "\u00a0\u2002\u2003\u2009\u202f\u3000" {
		masks = append(masks, string(space), strings.Repeat(" ", utf8.RuneLen(space)))
	}
	if dialect == "spark" {
		masks = append(masks, `\\`, "__", `\'`, "__", `\"`, "__")
	}
	rows, err := f.ask(ctx, "SELECT list(start ORDER BY start), list(strlen(word) ORDER BY start) FROM sql_tokenize("+
		textValue(stop+strings.NewReplacer(masks...).Replace(text)+end)+") AS t(start, kind, word)")
	if err != nil {
		return nil, fmt.Errorf("cannot split the script: %w", err)
	}
	var tokens []Token
	for i, start := range rows[0][0].Items() {
		from := int(start.Int()) - len(stop)
		to := from + int(rows[0][1].Items()[i].Int())
		if from < 0 || from >= len(text) || to <= from {
			continue
		}
		t := Token{Text: text[from:min(to, len(text))], Offset: from}
		t.Kind = kindOf(t.Text, dialect)
		if to >= len(text)+len(end) {
			return nil, syntaxError("", text, from, "this %s is never closed", map[bool]string{true: "comment", false: "quote"}[t.Kind == Comment])
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

func checkText(text string) error {
	if len(text) > MaxBytes {
		return syntaxError("", text, 0, "the script is larger than %d MiB", MaxBytes>>20)
	}
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return syntaxError("", text, i, "the byte %#02x is not text", text[i])
		}
	}
	return nil
}

func kindOf(text, dialect string) TokenKind {
	switch c := text[0]; {
	case strings.HasPrefix(text, "--") || strings.HasPrefix(text, "/*"):
		return Comment
	case c == '`' || c == '"' && dialect != "spark":
		return QuotedName
	case c == '"' || strings.HasSuffix(text, "'") || c == '$' && len(text) > 1:
		return String
	case c >= '0' && c <= '9' || c == '.' && len(text) > 1 && text[1] >= '0' && text[1] <= '9':
		return Number
	case c == '_' || c >= utf8.RuneSelf || c|0x20 >= 'a' && c|0x20 <= 'z':
		return Word
	}
	return Symbol
}

// code returns the tokens that are not comments.
func code(tokens []Token) []Token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t Token) bool { return t.Kind == Comment })
}

// starts reports whether the tokens begin with these words.
func starts(tokens []Token, words ...string) bool {
	return len(tokens) >= len(words) && slices.EqualFunc(tokens[:len(words)], words, func(t Token, w string) bool { return t.Is(w) })
}

// has reports whether any token is one of the words.
func has(tokens []Token, words ...string) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Is(words...) })
}

// outermost returns the position of the first of the words outside brackets, or -1.
func outermost(tokens []Token, words ...string) int {
	depth := 0
	for i, t := range tokens {
		if depth == 0 && t.Is(words...) {
			return i
		}
		depth += t.Nesting()
	}
	return -1
}

// bracketed returns the comma-separated items in the first round brackets, and what follows them.
func bracketed(tokens []Token) (items [][]Token, rest []Token) {
	rest = tokens[outermost(tokens, "(")+1:]
	for {
		i := outermost(rest, ",", ")")
		if i < 0 {
			return items, nil
		}
		closed := rest[i].Is(")")
		if items, rest = append(items, rest[:i]), rest[i+1:]; closed {
			return items, rest
		}
	}
}
