package scratch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/worker/lexical"
)

var fileWords = []string{
	"copy", "read_", "parquet", "csv", ".tsv", ".json", ".ndjson", "glob", "attach", "export", "import",
	"location", "external", "path", "orc", "json.", "text.",
}

// UsesFiles reports whether any of the statements may name a file.
func UsesFiles(statements ...string) bool {
	return slices.ContainsFunc(statements, func(s string) bool {
		s = strings.ToLower(s)
		return slices.ContainsFunc(fileWords, func(word string) bool { return strings.Contains(s, word) })
	})
}

// Source is what a database is built from.
type Source struct {
	// Setup is not nil, and out of reach of the caller's changes.
	Setup []string
	// Files are the files under Dir that the statements name.
	Dir   string
	Files []string
}

// SourceOf returns the source of the database that a query needs.
func SourceOf(dir string, setup []string, query string) *Source {
	return &Source{Setup: append([]string{}, setup...), Dir: dir, Files: wanted(dir, setup, query)}
}

// Extend reports whether a database built from s serves the query, once the
// statements that it returns have run too. If so, they become part of s, which may be nil.
func (s *Source) Extend(dir string, setup []string, query string) (more []string, ok bool) {
	if s == nil || dir != s.Dir || len(setup) < len(s.Setup) || !slices.Equal(setup[:len(s.Setup)], s.Setup) {
		return nil, false
	}
	more = setup[len(s.Setup):]
	for _, file := range wanted(dir, more, query) {
		if _, staged := slices.BinarySearch(s.Files, file); !staged {
			return nil, false
		}
	}
	s.Setup = append(s.Setup, more...)
	return more, true
}

// wanted lists the files under dir that the quoted names, folders and patterns
// in the statements stand for. Nothing outside dir is listed, even by a link.
func wanted(dir string, setup []string, query string) []string {
	if dir == "" {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil // the engine reports the file that it misses
	}
	defer root.Close()
	var files []string
	seen := map[string]bool{}
	for _, statement := range append(slices.Clip(setup), query) {
		if !UsesFiles(statement) {
			continue
		}
		for _, text := range lexical.Quoted(statement) {
			name := path.Clean(text)
			if name != "." && filepath.IsLocal(name) && !seen[name] {
				seen[name] = true
				files = append(files, expand(root.FS(), name)...)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func expand(dir fs.FS, name string) (files []string) {
	matches, last := []string{name}, "*"
	if above, _, deep := strings.Cut(name, "**"); deep {
		matches, _ = fs.Glob(dir, path.Clean(above))
		last = path.Base(name)
	} else if _, err := fs.Stat(dir, name); err != nil {
		matches, _ = fs.Glob(dir, name)
		// A pattern is often a regular expression or a delimiter, so it brings no folders.
		matches = slices.DeleteFunc(matches, func(m string) bool {
			info, err := fs.Stat(dir, m)
			return err != nil || info.IsDir() && !strings.Contains(name, "/")
		})
	}
	for _, match := range matches {
		_ = fs.WalkDir(dir, match, func(p string, _ fs.DirEntry, _ error) error { // what cannot be read is left out
			info, err := fs.Stat(dir, p)
			if ok, _ := path.Match(last, path.Base(p)); ok && err == nil && info.Mode().IsRegular() {
				files = append(files, p)
			}
			return nil
		})
	}
	return files
}
