package sqlread

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

const hintName = `(?:"(?:[^"]|"")+"|[^\s",=#]+)`

var (
	hintStart = regexp.MustCompile(`(?i)^/\*\s*#distinct@`)
	hintForm  = regexp.MustCompile(`(?i)^/\*\s*#distinct@\s*(` + hintName + `\s*=\s*` + hintName + `(?:\s*,\s*` + hintName + `)*)\s*#\s*\*/$`)
	hintNames = regexp.MustCompile(hintName)
)

// hint promises that no two rows of a table agree on the columns.
type hint struct {
	table   string
	columns []string
}

func isHint(t Token) bool { return t.Kind == Comment && hintStart.MatchString(t.Text) }

func parseHint(comment string) (hint, error) {
	m := hintForm.FindStringSubmatch(comment)
	if m == nil {
		return hint{}, errors.New("a hint must have the form /* #distinct@ table = column, column #*/")
	}
	names := hintNames.FindAllString(m[1], -1)
	for i, name := range names {
		names[i] = Token{Text: name}.plain()
	}
	return hint{names[0], names[1:]}, nil
}

func (h hint) String() string { return h.table + " = " + strings.Join(h.columns, ", ") }

// checkHint holds a hint against the data.
func (c *catalog) checkHint(h hint) error {
	found := c.find(h.table)
	if len(found) != 1 {
		return fmt.Errorf("the hint %s does not name one table of the setup", h)
	}
	var columns, filled []string
	for _, name := range h.columns {
		columns, filled = append(columns, "t."+quoteName(name)), append(filled, "t."+quoteName(name)+" IS NOT NULL")
	}
	rows, err := c.rows(fmt.Sprintf("SELECT %[1]s FROM %s AS t WHERE %s GROUP BY %[1]s HAVING count(*) > 1 ORDER BY ALL LIMIT 1",
		strings.Join(columns, ", "), found[0].path, strings.Join(filled, " AND ")))
	if failure := (*engine.Error)(nil); errors.As(err, &failure) {
		return fmt.Errorf("the hint %s cannot be checked: %s", h, errtext.Line(failure.Message))
	}
	if err == nil && len(rows) > 0 {
		return fmt.Errorf("the hint %s is wrong: %v occurs more than once in %s", h, rows[0], h.table)
	}
	return err
}
