package testfile

import (
	"errors"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// Records writes a sqllogictest file. The zero value is ready.
type Records struct {
	blocks []string
	err    error
}

// Block appends text as it stands.
func (r *Records) Block(text string) { r.blocks = append(r.blocks, text) }

// Add appends a directive with its SQL, which a blank line, # or ---- would cut short.
func (r *Records) Add(directive, sql string, after ...string) {
	lines, quoted := []string{directive}, false
	for line := range strings.SplitSeq(strings.TrimSpace(sql), "\n") {
		trimmed := strings.TrimSpace(line)
		ends := trimmed == "" || line[0] == '#' || strings.HasPrefix(line, "----")
		switch {
		case quoted && ends:
			r.err = errors.New("a string in the SQL has a line that would end a sqllogictest record")
		case !quoted && (trimmed == "" || strings.HasPrefix(trimmed, "--")):
			continue
		case ends:
			line = " " + line
		}
		lines = append(lines, line)
		quoted = quoted != (strings.Count(line, "'")%2 == 1)
	}
	r.Block(strings.Join(append(lines, after...), "\n"))
}

// Statements appends statements that must succeed.
func (r *Records) Statements(statements ...string) {
	for _, statement := range statements {
		r.Add("statement ok", statement)
	}
}

// Query appends the test's query, with a letter for each column's type, and its rows.
func (r *Records) Query(t *Test, letter func(plan.Type) string, rows []string) {
	directive := "query "
	for _, typ := range t.Types {
		directive += letter(typ)
	}
	if !t.Ordered && len(rows) > 1 {
		directive += " rowsort"
	}
	r.Add(directive, t.Query, append([]string{"----"}, rows...)...)
}

// Text returns the file.
func (r *Records) Text() (string, error) { return strings.Join(r.blocks, "\n\n") + "\n", r.err }
