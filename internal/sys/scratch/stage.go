package scratch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxStaged is the most bytes that a script may read from its own folder.
const maxStaged = 2 << 30

var (
	fileWords = []string{"copy", "read_", "parquet", "csv", ".tsv", ".json", ".ndjson", "glob", "attach", "export", "import", "location", "external", "path", "orc", "json.", "text."}
	quoted    = regexp.MustCompile("--[^\n]*|(?s:/\\*.*?\\*/)|'((?:[^']|'')*)'|\"([^\"]*)\"|`([^`]*)`")
)

// UsesFiles reports whether any of the statements may name a file.
func UsesFiles(statements ...string) bool {
	return slices.ContainsFunc(statements, func(s string) bool {
		s = strings.ToLower(s)
		return slices.ContainsFunc(fileWords, func(word string) bool { return strings.Contains(s, word) })
	})
}

// Source is what a database is built from.
type Source struct {
	Setup []string
	// Files are the files under Dir that the statements name.
	Dir   string
	Files []string
}

// SourceOf returns the source of the database that a query needs.
func SourceOf(dir string, setup []string, query string) Source {
	if files := wanted(dir, setup, query); len(files) > 0 {
		return Source{setup, dir, files}
	}
	return Source{Setup: setup}
}

// Equal reports whether other is the same source. It may be nil.
func (s Source) Equal(other *Source) bool {
	return other != nil && s.Dir == other.Dir && slices.Equal(s.Setup, other.Setup) && slices.Equal(s.Files, other.Files)
}

// Clone returns a copy that the caller's changes cannot reach. Its Setup is not nil.
func (s Source) Clone() *Source {
	s.Setup = append([]string{}, s.Setup...)
	return &s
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
		for _, m := range quoted.FindAllStringSubmatch(statement, -1) {
			name := path.Clean(strings.ReplaceAll(m[1], "''", "'") + m[2] + m[3])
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

// Stage empties Data and copies the source's files into it. A script works on
// the copies, so it cannot harm the originals.
func (f *Folder) Stage(source Source) error {
	dir, files := source.Dir, source.Files
	if err := f.empty(); err != nil || len(files) == 0 {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	left := int64(maxStaged)
	for _, name := range files {
		n, err := copyFile(root, name, filepath.Join(f.Data, name), left)
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", filepath.Join(dir, name), err)
		}
		left -= n
	}
	return nil
}

func copyFile(root *os.Root, name, to string, limit int64) (int64, error) {
	in, err := root.Open(name)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	if info, err := in.Stat(); err == nil && info.Size() > limit {
		return 0, fmt.Errorf("the script names more than %d GiB of files", maxStaged>>30)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return 0, err
	}
	out, err := os.Create(to)
	if err != nil {
		return 0, err
	}
	n, err := io.Copy(out, in)
	return n, errors.Join(err, out.Close())
}
