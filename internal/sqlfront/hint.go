package sqlfront

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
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
		return hint{}, fmt.Errorf("a hint must have the form /* #distinct@ table = column, column #*/")
	}
	names := hintNames.FindAllString(m[1], -1)
	for i, name := range names {
		names[i] = Token{Text: name}.plain()
	}
	return hint{names[0], names[1:]}, nil
}

func (h hint) String() string { return h.table + " = " + strings.Join(h.columns, ", ") }

// addKey gives t a key on the named columns, unless it has it, or says why the rows forbid it.
func addKey(t *plan.Table, names []string, source plan.KeySource) error {
	key := plan.Key{Source: source}
	for _, name := range names {
		i := slices.IndexFunc(t.Columns, func(c plan.TableColumn) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return fmt.Errorf("table %s has no column %s", t.Name, name)
		}
		key.Columns = append(key.Columns, t.Columns[i].Name)
	}
	if slices.ContainsFunc(t.Keys, func(k plan.Key) bool { return slices.Equal(k.Columns, key.Columns) }) {
		return nil
	}
	if err := t.CheckKey(key); err != nil {
		return fmt.Errorf("in table %s, %w", t.Name, err)
	}
	t.Keys = append(t.Keys, key)
	return nil
}
