// Package replay reads case files and scripts, and judges them on their targets.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/script"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/slt"
	"github.com/planfuzz/planfuzz/internal/sys/textfile"
	"github.com/planfuzz/planfuzz/internal/target"
)

// Loader reads cases. It starts the SQL front end only if a script needs it.
type Loader struct {
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	piped string
	front *sqlread.Front
	// judging lets the judges of several jobs share the front end.
	judging sync.Mutex
}

// Close stops the front end.
func (l *Loader) Close() {
	if l.front != nil {
		l.front.Close()
	}
}

func (l *Loader) sql() *sqlread.Front {
	if l.front == nil {
		l.front = sqlread.NewOn(target.Host())
	}
	return l.front
}

// TextReference returns the reference for SQL text on one engine.
func (l *Loader) TextReference() judge.Reference { return &sharedReference{loader: l} }

// sharedReference takes turns at the loader's front end.
type sharedReference struct {
	script.Reference
	loader *Loader
}

func (r *sharedReference) Judge(ctx context.Context, t *judge.Trial) judge.Judgement {
	r.loader.judging.Lock()
	defer r.loader.judging.Unlock()
	r.Front = r.loader.sql()
	return r.Reference.Judge(ctx, t)
}

// Expand lists a file, or the case files and test files under a folder, in order.
func Expand(path string) (files []string, err error) {
	if path == "-" {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	} else if !info.IsDir() {
		return []string{path}, nil
	}
	// The trailing separator follows a link to a folder.
	err = filepath.WalkDir(path+string(filepath.Separator), func(file string, d fs.DirEntry, err error) error {
		ext := strings.ToLower(filepath.Ext(file))
		if err == nil && !d.IsDir() && !strings.HasPrefix(d.Name(), ".") && (ext == ".sql" || slt.Target(file) != "") {
			files = append(files, file)
		}
		return err
	})
	return files, err
}

// Read reads a case file or a script. A script has no Case until [Loader.Prepare].
func (l *Loader) Read(path string) (*corpus.File, error) {
	if path != "-" {
		return corpus.Read(path)
	}
	text, err := l.text(path)
	if err != nil {
		return nil, err
	}
	return corpus.Parse(displayName(path), []byte(text))
}

// text returns what a file holds. Standard input can be read again.
func (l *Loader) text(path string) (_ string, err error) {
	if path != "-" {
		return textfile.Read(path)
	}
	if l.piped == "" {
		l.piped, err = textfile.ReadFrom(displayName(path), l.Stdin)
	}
	return l.piped, err
}

// folderOf returns the folder whose files a script may read. Standard input has none.
func folderOf(path string) string {
	if path == "-" {
		return ""
	}
	dir, _ := filepath.Abs(filepath.Dir(path)) // without it, the engine names the file that it misses
	return dir
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// sameKind reports whether f was written for the target, or for another build of it.
func sameKind(f *corpus.File, spec target.Spec, dialect string) bool {
	if f.Target == "" {
		return true
	}
	return (f.Target == "builtin") == spec.Builtin() && (spec.Worker != "" && dialect == "" || dialect == cmp.Or(f.Dialect, target.Dialect(f.Target)))
}

// Known reads the open bugs in the folders that concern the target.
func (l *Loader) Known(ctx context.Context, folders []string, spec target.Spec) (known []finding.KnownCase, err error) {
	dialect := spec.Dialect()
	for _, folder := range folders {
		files, err := Expand(folder)
		if err != nil {
			return nil, fmt.Errorf("--known: %w", err)
		}
		for _, path := range files {
			if slt.Target(path) != "" {
				continue
			}
			f, err := l.Read(path)
			if err != nil {
				return nil, fmt.Errorf("--known: %w", err)
			}
			if !sameKind(f, spec, dialect) {
				continue
			}
			prepared, err := l.Prepare(ctx, path, f, spec, cmp.Or(dialect, f.Dialect, "standard"))
			if err != nil {
				return nil, fmt.Errorf("--known: %w", err)
			}
			f.Case = prepared.Case
			known = append(known, finding.KnownCase{Path: path, File: f})
		}
	}
	return known, nil
}
