// Package outline finds the structure of a SQL statement in its tokens: brackets,
// clauses, lists and conjuncts. It reads any dialect, passes over what it does
// not know, and edits the text in place, so that the rest stays as it was written.
package outline

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
)

// Node is a token, or a group: a pair of brackets or CASE..END with what they hold.
type Node struct {
	// Token is the one that opens a group.
	sqlread.Token
	Inner Seq
	// To is the offset just past the node.
	To     int
	source string
}

// Seq is a run of nodes at one depth.
type Seq []Node

// Of returns the nodes of a statement. Their offsets count from its start.
func Of(s sqlread.Statement) Seq {
	tokens := slices.Clone(s.Tokens)
	for i := range tokens {
		tokens[i].Offset -= s.Tokens[0].Offset
	}
	return Nest(s.Text, tokens)
}

// Nest groups the tokens of source, leaving out comments.
func Nest(source string, tokens []sqlread.Token) Seq {
	stack := []Node{{}}
	pop := func(to int) {
		done := stack[len(stack)-1]
		done.To, stack = to, stack[:len(stack)-1]
		stack[len(stack)-1].Inner = append(stack[len(stack)-1].Inner, done)
	}
	for i, t := range tokens {
		if t.Kind == sqlread.Comment {
			continue
		}
		keyword := i == 0 || !tokens[i-1].Is(".", "AS") || tokens[i-1].Is("AS") && t.Is("CASE")
		// A name that was taken for CASE ends with its brackets.
		for t.Nesting() < 0 && stack[len(stack)-1].Is("CASE") {
			pop(tokens[i-1].End())
		}
		if len(stack) > 1 && (t.Nesting() < 0 || keyword && t.Is("END") && stack[len(stack)-1].Is("CASE")) {
			pop(t.End())
			continue
		}
		if stack = append(stack, Node{Token: t, source: source}); t.Nesting() <= 0 && (!keyword || !t.Is("CASE")) {
			pop(t.End())
		}
	}
	for len(stack) > 1 {
		pop(len(source))
	}
	return stack[0].Inner
}

// Name returns a word or a quoted name in lower case, without quotes, and "" for other nodes.
func (n Node) Name() string {
	switch {
	case n.Kind == sqlread.Word:
		return strings.ToLower(n.Text)
	case n.Kind == sqlread.QuotedName && len(n.Text) > 1:
		return strings.ToLower(n.Text[1 : len(n.Text)-1])
	}
	return ""
}

// At returns the node at i, or a node that is nothing if there is none.
func (s Seq) At(i int) Node {
	if i < 0 || i >= len(s) {
		return Node{}
	}
	return s[i]
}

// Last returns the last node, if any.
func (s Seq) Last() Node { return s.At(len(s) - 1) }

// String returns the text from the first node to the last.
func (s Seq) String() string {
	if len(s) == 0 {
		return ""
	}
	return s[0].source[s[0].Offset:s.Last().To]
}

// Same reports whether two runs are the same but for spacing and the case of names.
func (s Seq) Same(t Seq) bool {
	return slices.EqualFunc(s, t, func(a, b Node) bool {
		return (a.Text == b.Text || a.Name() != "" && a.Name() == b.Name()) && a.Inner.Same(b.Inner)
	})
}

// Keyword reports whether the node at i is one of the words, and is not used as a name.
func (s Seq) Keyword(i int, words ...string) bool {
	return s.At(i).Is(words...) && (s[i].Kind != sqlread.Word || !s.At(i-1).Is(".", "AS") && !s.At(i+1).Is("."))
}

// Index returns the position of the first of the keywords or symbols, or -1.
func (s Seq) Index(words ...string) int {
	for i := range s {
		if s.Keyword(i, words...) {
			return i
		}
	}
	return -1
}

// Before returns the nodes ahead of the first of the keywords, or all of them.
func (s Seq) Before(words ...string) Seq {
	if i := s.Index(words...); i >= 0 {
		return s[:i]
	}
	return s
}

// Split cuts s at each of the separators, and leaves out empty parts. The AND of a BETWEEN is none.
func (s Seq) Split(separators ...string) (parts []Seq) {
	start, between := 0, false
	for i := 0; i <= len(s); i++ {
		switch {
		case s.Keyword(i, "BETWEEN"):
			between = true
		case between && s.Keyword(i, "AND"):
			between = false
		case i == len(s) || s.Keyword(i, separators...):
			if i > start {
				parts = append(parts, s[start:i])
			}
			start = i + 1
		}
	}
	return parts
}

// Count returns the number of nodes, at any depth, for which test holds.
func (s Seq) Count(test func(Node) bool) (n int) {
	for _, node := range s {
		if n += node.Inner.Count(test); test(node) {
			n++
		}
	}
	return n
}

// Mentions returns how often a lower-case name occurs, at any depth.
func (s Seq) Mentions(name string) int {
	return s.Count(func(n Node) bool { return name != "" && n.Name() == name })
}

// Has reports whether any of the words or symbols occurs, at any depth.
func (s Seq) Has(words ...string) bool {
	return s.Count(func(n Node) bool { return n.Is(words...) }) > 0
}

// Alias splits a select item into its expression and the name that it is given, if any.
func (s Seq) Alias() (expr Seq, name string) {
	n := len(s)
	switch last, before := s.Last(), s.At(n-2); {
	case n > 2 && before.Is("AS"):
		return s[:n-2], last.Name()
	case n > 2 && s[1].Is(":"):
		return s[2:], s[0].Name()
	case n > 1 && last.Name() != "" && last.Inner == nil && !last.Is("NULL", "TRUE", "FALSE") &&
		(before.Inner != nil || before.Is("(") || before.Kind != sqlread.Symbol && (n == 2 || s.At(n-3).Is(".")) && !before.Is("NOT")):
		return s[:n-1], last.Name()
	}
	return s, ""
}

// Edit replaces the text between two offsets.
type Edit struct {
	From, To int
	Text     string
}

// Replace returns the edit that puts text in place of s, which is not empty.
func (s Seq) Replace(text string) Edit { return Edit{s[0].Offset, s.Last().To, text} }

// Append returns the edit that puts text after s, which is not empty.
func (s Seq) Append(text string) Edit { return Edit{s.Last().To, s.Last().To, text} }

// Apply makes the edits. One that lies within another is left out.
func Apply(source string, edits ...Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.From - b.From })
	var out []byte
	add := func(piece string) {
		if piece = strings.Trim(piece, " "); piece == "" {
			return
		}
		if len(out) > 0 && !strings.ContainsRune("([.", rune(out[len(out)-1])) && !strings.ContainsRune(")],.:", rune(piece[0])) {
			out = append(out, ' ')
		}
		out = append(out, piece...)
	}
	at := 0
	for _, e := range edits {
		if e.From >= at {
			add(source[at:e.From])
			add(e.Text)
		}
		at = max(at, e.To)
	}
	add(source[at:])
	return string(out)
}
