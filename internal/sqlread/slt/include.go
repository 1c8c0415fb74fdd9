package slt

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/planfuzz/planfuzz/internal/sys/textfile"
)

// dataFolder is where a source tree keeps the files that its tests read.
const dataFolder = "data"

// rootOf returns the top of the source tree that dir is in: the folder above the nearest one
// named test. Where there is none, or dir has a data folder of its own, it is dir.
func rootOf(dir string) string {
	if dir == "" {
		return ""
	}
	if info, err := os.Stat(filepath.Join(dir, dataFolder)); err == nil && info.IsDir() {
		return dir
	}
	for at := dir; ; at = filepath.Dir(at) {
		if filepath.Base(at) == "test" {
			return filepath.Dir(at)
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// include follows the files that a record names. Like data files, they must lie in the source tree.
func (r *reader) include(rec record, variables map[string]string, depth int) error {
	if depth == maxDepth {
		return r.errorf(rec, "includes nest more than %d deep; does a file include itself?", maxDepth)
	}
	if len(rec.words) < 2 {
		return r.errorf(rec, "this include names no file")
	}
	paths := r.find(rec, r.substitute(rec.words[1], variables))
	if len(paths) == 0 {
		r.Skipped["include of a file that is not in the source tree"]++
	}
	for _, path := range paths {
		text, err := textfile.Read(path)
		if err != nil {
			return r.errorf(rec, "%v", err)
		}
		r.bytes += len(text)
		records := r.records(text, filepath.Dir(path))
		for i := range records {
			records[i].line = rec.line
		}
		if err := r.follow(records, variables, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// find returns the files that an include's pattern stands for.
func (r *reader) find(rec record, pattern string) (paths []string) {
	// A file may include from a sister folder.
	top := r.root
	if top == r.Dir && !r.flavour.IncludesFromRoot && top != "" {
		top = filepath.Dir(top)
	}
	tree, err := os.OpenRoot(top)
	if err != nil {
		return nil
	}
	defer tree.Close()
	starts := []string{rec.dir, r.root}
	if r.flavour.IncludesFromRoot {
		slices.Reverse(starts)
	}
	for _, start := range starts {
		relative, _ := filepath.Rel(top, filepath.Join(start, pattern)) // one outside the tree matches nothing
		matches, _ := fs.Glob(tree.FS(), filepath.ToSlash(relative))
		for _, match := range matches {
			if info, err := tree.Stat(match); err == nil && info.Mode().IsRegular() {
				paths = append(paths, filepath.Join(top, match))
			}
		}
		if len(paths) > 0 {
			break
		}
	}
	return paths
}
