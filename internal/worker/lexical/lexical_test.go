package lexical

import (
	"slices"
	"strings"
	"testing"
)

const sample = "INSERT INTO \"a;\" VALUES ('it''s;') -- don't;\n/* ; */;\nSELECT `b`;\n"

func TestQuotesAndCommentsHideSemicolons(t *testing.T) {
	if got := Statements(sample); len(got) != 2 || got[1] != "\nSELECT `b`" {
		t.Errorf("statements %q", got)
	}
	if got := Quoted(sample); !slices.Equal(got, []string{"a;", "it's;", "b"}) {
		t.Errorf("quoted %q", got)
	}
}

func FuzzStatementsLoseNothing(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		Quoted(text)
		if got := strings.Join(Statements(text), ";"); got != strings.TrimRight(text, "; \t\r\n") {
			t.Errorf("got %q", got)
		}
	})
}
