// Package slt reads the SQL of sqllogictest files, in each engine's flavour.
// It passes over the expected results, because planfuzz has its own references.
package slt

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// MaxRecords is the most statements and queries in a file, with its loops unrolled.
const MaxRecords = 20_000

// Record is a statement or a query that is expected to succeed.
type Record struct {
	// Line is that of the directive, or of the include that brought it in.
	Line int
	SQL  string
}

// File is what can be followed of a test file.
type File struct {
	Records []Record
	// Skipped counts the directives that cannot be followed, by name.
	Skipped map[string]int
	// Dir is the folder from which the SQL names its data files. It is empty for a text that is in no file.
	Dir string
}

// Target returns the engine whose tests have the path's extension, or "".
func Target(path string) string {
	extension := strings.ToLower(filepath.Ext(path))
	for _, p := range engines.All() {
		if files := p.Reading.TestFiles; files != nil && slices.Contains(files.Extensions, extension) {
			return p.Name
		}
	}
	return ""
}

var opening = regexp.MustCompile(`(?im)^[ \t]*(statement[ \t]+(ok|error|count)\b.*\n|query\b.*\n(.+\n)+----[ \t]*$)`)

// Resembles reports whether text with no file name is a test file, not a script.
func Resembles(text string) bool { return opening.MatchString(text) }

type reader struct {
	File
	name, engine string
	flavour      profile.TestFiles
	// root is the top of the source tree that the file is in.
	root string
	// variables are those that are set for the rest of the file.
	variables map[string]string
	// muted counts the `mode skip` directives that no `mode unskip` has ended.
	muted int
	// continued is set from a `continue` to the end of the loop's turn.
	continued, halted bool
	// steps and bytes bound the work of unrolling.
	steps, bytes int
}

// Read reads a test file as the runner of that engine would. Errors start with name.
// dir is the file's folder, or "" if it has none.
func Read(name, dir, text, engine string) (*File, error) {
	r := &reader{File: File{Skipped: map[string]int{}, Dir: dir}, name: name, engine: engine, root: rootOf(dir)}
	if p := engines.Named(engine); p != nil && p.Reading.TestFiles != nil {
		r.flavour = *p.Reading.TestFiles
	}
	records := r.records(text, dir)
	if !slices.ContainsFunc(records, func(rec record) bool { return rec.holdsSQL() || rec.word(0) == "include" }) {
		return nil, fmt.Errorf("%s: the test file has no `statement` or `query` record", name)
	}
	// Files are written to the engine's scratch folder, and the data is copied there.
	r.variables = map[string]string{
		"TEST_DIR": ".", "TEMP_DIR": ".", "__TEST_DIR__": ".", "WORKING_DIR": ".", "__WORKING_DIRECTORY__": ".",
		"DATA_DIR": dataFolder,
	}
	if err := r.follow(records, map[string]string{}, 0); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(r.Records, func(rec Record) bool { return strings.Contains(rec.SQL, dataFolder+"/") }) {
		r.Dir = r.root
	}
	return &r.File, nil
}

// record is a directive, with its SQL if it has any.
type record struct {
	line  int
	words []string
	sql   string
	// dir is the folder of the file that it stands in.
	dir string
}

// word returns a word of the directive in lower case, or "".
func (rec record) word(i int) string {
	if i >= len(rec.words) {
		return ""
	}
	return strings.ToLower(rec.words[i])
}

func (rec record) holdsSQL() bool { return rec.word(0) == "statement" || rec.word(0) == "query" }

func (r *reader) records(text, dir string) (records []record) {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	at := func(i int) string {
		if i >= len(lines) {
			return ""
		}
		return strings.TrimSpace(lines[i])
	}
	for i := 0; i < len(lines); {
		rec := record{line: i + 1, dir: dir, words: strings.Fields(at(i))}
		if i++; len(rec.words) == 0 || rec.words[0][0] == '#' {
			continue
		}
		if rec.holdsSQL() {
			var sql []string
			for ; at(i) != "" && at(i) != "----"; i++ {
				if !strings.HasPrefix(lines[i], "#") {
					sql = append(sql, lines[i])
				} else if r.flavour.CommentEndsSQL && len(sql) > 0 {
					break
				}
			}
			message := r.flavour.LongErrors && rec.word(1) == "error"
			for results := at(i) == "----"; results && (at(i) != "" || message && at(i+1) != "" && !startsRecord(at(i+1))); {
				i++
			}
			rec.sql = strings.Join(sql, "\n")
		}
		records = append(records, rec)
	}
	return records
}

func startsRecord(text string) bool {
	return strings.HasPrefix(text, "#") || record{words: strings.Fields(text)}.holdsSQL()
}

func (r *reader) errorf(rec record, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", r.name, rec.line, fmt.Sprintf(format, args...))
}
