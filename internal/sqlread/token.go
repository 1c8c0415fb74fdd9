package sqlread

import (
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
	if t.Kind != Word && t.Kind != Symbol {
		return false
	}
	for _, s := range texts {
		if len(s) == len(t.Text) && strings.EqualFold(s, t.Text) {
			return true
		}
	}
	return false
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

// code returns the tokens that are not comments.
func code(tokens []Token) []Token {
	isComment := func(t Token) bool { return t.Kind == Comment }
	if !slices.ContainsFunc(tokens, isComment) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), isComment)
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
