package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planfuzz/planfuzz/internal/engines/testfile"
	"github.com/planfuzz/planfuzz/internal/sys/textfile"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// envelope is the JSON of the last comment. Its fields must never change.
type envelope struct {
	// SQL is the hash of the statements, and Sum that of Data.
	SQL  string          `json:"sql"`
	Sum  string          `json:"sum"`
	Data json.RawMessage `json:"data"`
}

type payload struct {
	Case     *plan.Case        `json:"case"`
	Presets  map[string]string `json:"presets,omitempty"`
	Expected []plan.Row        `json:"expected,omitempty"`
	Actual   []plan.Row        `json:"actual,omitempty"`
	Ordered  bool              `json:"ordered,omitempty"`
	Open     bool              `json:"open,omitempty"`
	Dialect  json.RawMessage   `json:"dialect,omitempty"`
	StepDiff string            `json:"step_diff,omitempty"`
}

// Marshal returns the text of the case file.
func (f *File) Marshal() ([]byte, error) {
	sql, err := f.SQL()
	if err != nil {
		return nil, err
	}
	if !utf8.ValidString(sql) || strings.ContainsRune(sql, 0) {
		return nil, errors.New("the SQL of the case is not text")
	}
	text := strings.Join(f.header(), "\n") + "\n\n" + sql
	if f.Case != nil {
		data, err := json.Marshal(payload{f.Case, f.Presets, f.Expected, f.Actual, f.Ordered, f.Open, []byte(f.DialectChanges), f.StepDiff})
		if err != nil {
			return nil, err
		}
		line, err := json.Marshal(envelope{SQL: sqlHash(sql), Sum: digest(data), Data: data})
		if err != nil {
			return nil, err
		}
		text += "\n" + dataPrefix + string(line) + "\n"
	}
	if len(text) > textfile.MaxSize {
		return nil, fmt.Errorf("the case file would be larger than the limit of %d MiB", textfile.MaxSize>>20)
	}
	return []byte(text), nil
}

// SQL returns the file's statements as one script.
func (f *File) SQL() (string, error) {
	if f.Case == nil {
		if body := bareScript(f.Script); body != "" {
			return body + "\n", nil
		}
		return "", errors.New("the file has neither a case nor a script")
	}
	d, err := f.dialect()
	if err != nil {
		return "", err
	}
	s, err := printScript(f.Case, f.Presets, d)
	return s.String(), err
}

// script is a case as statements, without their semicolons.
type script struct {
	setup, settings []string
	query           string
	// changed names the settings that it sets.
	changed []string
}

func printScript(c *plan.Case, presets map[string]string, d *sqltext.Dialect) (s script, err error) {
	setup, err := d.Setup(c)
	if err != nil {
		return s, err
	}
	for _, name := range slices.Sorted(maps.Keys(presets)) {
		if _, overridden := c.Settings[name]; !overridden {
			s.setup, s.changed = append(s.setup, d.Set(name, presets[name])), append(s.changed, name)
		}
	}
	s.setup = append(s.setup, setup...)
	for _, name := range slices.Sorted(maps.Keys(c.Settings)) {
		s.settings, s.changed = append(s.settings, d.Set(name, c.Settings[name])), append(s.changed, name)
	}
	s.query, err = d.Query(c)
	return s, err
}

func (s script) String() string {
	var text strings.Builder
	for _, statement := range slices.Concat(s.setup, s.settings) {
		text.WriteString(testfile.Terminated(statement) + "\n")
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String() + testfile.Terminated(s.query) + "\n"
}

// sqlHash ignores what changes no statement: comment lines, blank lines, line
// ends, and the space around a line.
func sqlHash(text string) string {
	var code []byte
	for line := range strings.FieldsFuncSeq(text, isLineEnd) {
		if isCode(line) {
			code = append(append(code, strings.TrimSpace(line)...), '\n')
		}
	}
	return digest(code)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "--") }

func isCode(line string) bool { return strings.TrimSpace(line) != "" && !isComment(line) }

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }
