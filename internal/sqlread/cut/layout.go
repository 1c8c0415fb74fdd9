package cut

import (
	"context"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// lineWidth is the length past which a query is broken into its clauses.
const lineWidth = 100

// Compact returns the script with each statement on one line, and no comments but hints.
func Compact(ctx context.Context, r *outline.Reader, c *plan.Case) *plan.Case {
	s, ch := read(ctx, r, c), change{}
	for _, st := range s.all {
		tokens, err := sqlread.DialectOf(r.Dialect).Tokens(st.text)
		if err != nil {
			continue
		}
		var text strings.Builder
		var last sqlread.Token
		for _, t := range tokens {
			if t.Kind == sqlread.Comment && !strings.HasPrefix(t.Text, "/*+") {
				continue
			}
			if text.Len() > 0 && t.Offset > last.End() && last.Nesting() <= 0 && t.Nesting() >= 0 && !t.Is(",") {
				text.WriteByte(' ')
			}
			text.WriteString(t.Text)
			last = t
		}
		ch[st] = text.String()
	}
	return s.changed(ch)
}

// Spread returns a compact script with its long queries broken into lines.
func Spread(ctx context.Context, r *outline.Reader, c *plan.Case) *plan.Case {
	s, ch := read(ctx, r, c), change{}
	for _, st := range s.all {
		if len(st.text) <= lineWidth || st.rows() != nil || strings.Contains(st.text, "\n") {
			continue
		}
		breaks := map[int]int{}
		st.queries(func(q *outline.Query, scope outline.Scope) { findBreaks(q, scope.Depth-1, breaks) })
		var text []byte
		for i := range len(st.text) {
			if depth, ok := breaks[i]; ok && i > 0 {
				text = append([]byte(strings.TrimRight(string(text), " ")), "\n"+strings.Repeat("  ", depth)...)
			}
			text = append(text, st.text[i])
		}
		ch[st] = string(text)
	}
	return s.changed(ch)
}

// findBreaks notes the offsets at which a long query's lines start, with their depth.
func findBreaks(q *outline.Query, depth int, breaks map[int]int) {
	long := func(s outline.Seq) bool { return len(s.String())+2*depth > lineWidth }
	start := func(s outline.Seq, depth int) {
		if len(s) > 0 {
			breaks[s[0].Offset] = depth
		}
	}
	if !long(q.All) && depth > 0 {
		return
	}
	start(q.All, depth)
	for i := 1; i < len(q.CTEs); i++ {
		start(q.CTEs[i].All, depth)
	}
	for i, arm := range q.Arms {
		if start(arm.All, depth); i > 0 {
			start(covering(q.Body, q.Arms[i-1].All.Last().To, arm.All[0].Offset), depth)
		}
		for _, c := range arm.Clauses {
			if long(arm.All) {
				start(c.All, depth)
			}
			if sources := c.Body.Sources(); c.Name == "FROM" && long(c.All) {
				for _, src := range sources {
					if src.Join.Last().Is("JOIN") {
						start(src.All, depth)
					}
				}
			}
		}
	}
	start(q.Tail.All, depth)
}
