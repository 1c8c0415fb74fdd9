package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sys/textfile"
	"github.com/planfuzz/planfuzz/plan"
)

// Parse reads a case file or a plain script. Its errors are one line that starts with name.
func Parse(name string, data []byte) (*File, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return parse(name, text)
}

// outline locates the parts of a file by line. A missing title or data line is -1.
type outline struct {
	lines []string
	// The header runs from the title to headerEnd.
	title, headerEnd, data int
}

func outlineOf(text string) outline {
	o := outline{lines: strings.Split(text, "\n"), title: -1, data: -1}
	for i, line := range o.lines {
		if isCode(line) {
			break
		}
		if _, ok := cutPrefix(line, titlePrefix); ok {
			o.title, o.headerEnd = i, i
			break
		}
	}
	if o.title < 0 {
		return o
	}
	// Some tools double every line end, which puts blank lines in the header.
	step := 2
	for i, line := range o.lines {
		if _, ok := cutPrefix(line, dataPrefix); ok {
			o.data = i
		}
		if (i-o.title)%2 != 0 && strings.TrimSpace(line) != "" {
			step = 1
		}
	}
	if o.data < 0 {
		step = 1
	}
	for o.headerEnd < len(o.lines) && isComment(o.lines[o.headerEnd]) {
		o.headerEnd = min(o.headerEnd+step, len(o.lines))
	}
	return o
}

// cutPrefix returns the rest of a line that starts with prefix, in any letter case.
func cutPrefix(line, prefix string) (string, bool) {
	line, prefix = strings.TrimSpace(line), strings.TrimSpace(prefix)
	if len(line) < len(prefix) || !strings.EqualFold(line[:len(prefix)], prefix) {
		return "", false
	}
	return strings.TrimSpace(line[len(prefix):]), true
}

func parse(name, text string) (*File, error) {
	f, o := &File{}, outlineOf(text)
	fail := func(line int, err error) (*File, error) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s:%d: %s", name, line+1, cause)
	}
	if o.title >= 0 {
		if err := checkVersion(o.lines[o.title]); err != nil {
			return fail(o.title, err)
		}
		for i := o.title + 1; i < o.headerEnd; i++ {
			if e, value, ok := match(o.lines[i], f.entries()); ok {
				if err := e.set(value); err != nil {
					return fail(i, err)
				}
			}
		}
	}
	if !slices.ContainsFunc(o.lines, isCode) {
		return nil, fmt.Errorf("%s: the file holds no SQL", name)
	}
	if o.data >= 0 {
		if err := f.load(o.lines[o.data], text); err != nil {
			return fail(o.data, fmt.Errorf("the saved case is damaged (delete this line to run the SQL as it stands): %w", err))
		}
	}
	if f.Case == nil {
		f.Script = text
	}
	for _, i := range o.markLines(f.Case) {
		// In someone's own script, "-- Known: since Tuesday" is prose, and must not mute a fault.
		prose := o.title < 0 && strings.HasPrefix(strings.TrimLeft(o.lines[i], "- \t"), "Known")
		if e, value, ok := match(o.lines[i], f.marks()); ok && !prose {
			*e.field.(*string) = unescape(value)
			if e.key == "known" {
				f.Known = cmp.Or(f.Known, "no reason given")
			}
		}
	}
	return f, nil
}

func checkVersion(title string) error {
	number, _ := cutPrefix(title, titlePrefix)
	switch version, err := strconv.Atoi(number); {
	case err != nil || version < 1:
		return fmt.Errorf("the case file is damaged: %.40q is not a format version", number)
	case version > formatVersion:
		return fmt.Errorf("the case file has format %d, and this planfuzz reads up to %d: use a newer planfuzz", version, formatVersion)
	}
	return nil
}

// match finds the entry that a comment line fills.
func match(line string, entries []entry) (entry, string, bool) {
	if comment, ok := cutPrefix(line, "--"); ok {
		key, value, found := strings.Cut(comment, ":")
		for _, e := range entries {
			if found && strings.EqualFold(strings.TrimSpace(key), e.key) {
				return e, strings.TrimSpace(value), true
			}
		}
	}
	return entry{}, "", false
}

// markLines returns the lines that are sure to be comments, and no part of a
// string: those before and after the SQL, and those added to a saved case.
func (o outline) markLines(c *plan.Case) []int {
	first, last := slices.IndexFunc(o.lines, isCode), len(o.lines)-1
	for last >= 0 && !isCode(o.lines[last]) {
		last--
	}
	own := map[string]bool{}
	if c != nil {
		for line := range strings.FieldsFuncSeq(strings.Join(c.Setup, "\n")+"\n"+c.SQL, isLineEnd) {
			own[strings.TrimSpace(line)] = true
		}
	}
	var found []int
	for i, line := range o.lines {
		outside := c != nil && !own[strings.TrimSpace(line)] || c == nil && (i < first || i > last)
		if isComment(line) && (i < o.headerEnd || outside) {
			found = append(found, i)
		}
	}
	return found
}

// load fills in the saved case, unless the SQL is no longer the one that it gave.
func (f *File) load(line, text string) error {
	data, _ := cutPrefix(line, dataPrefix)
	var saved envelope
	if err := json.Unmarshal([]byte(data), &saved); err != nil {
		return err
	}
	if saved.SQL == "" {
		return errors.New("it has no hash")
	}
	if saved.SQL != sqlHash(text) {
		return nil
	}
	if saved.Sum != digest(saved.Data) {
		return errors.New("it does not match its checksum")
	}
	var p payload
	if err := json.Unmarshal(saved.Data, &p); err != nil {
		return err
	}
	if p.Case == nil {
		return errors.New("it is empty")
	}
	f.Case, f.Presets, f.DialectChanges, f.StepDiff = p.Case, p.Presets, string(p.Dialect), p.StepDiff
	f.Expected, f.Actual, f.Ordered, f.Open = p.Expected, p.Actual, p.Ordered, p.Open
	return nil
}

// bareScript returns a script without the comments that [File.Marshal] writes.
func bareScript(text string) string {
	o, marks := outlineOf(text), new(File).marks()
	drop := map[int]bool{}
	for _, i := range o.markLines(nil) {
		_, _, marked := match(o.lines[i], marks)
		drop[i] = drop[i] || marked || i >= o.title && i < o.headerEnd
	}
	var kept []string
	for i, line := range o.lines {
		if _, saved := cutPrefix(line, dataPrefix); !saved && !drop[i] {
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}
