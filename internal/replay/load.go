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
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/sqlfront"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/textfile"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// Loader reads cases. It starts the SQL front end only if a script needs it.
type Loader struct {
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	front *sqlfront.Front
}

// Close stops the front end.
func (l *Loader) Close() {
	if l.front != nil {
		l.front.Close()
	}
}

func (l *Loader) sql() (_ *sqlfront.Front, err error) {
	if l.front == nil {
		l.front, err = sqlfront.New()
	}
	return l.front, err
}

// ScriptJudge is a [target.ScriptJudge].
func (l *Loader) ScriptJudge(_, _ engine.Engine, _ time.Duration) func(context.Context, *plan.Case, []string) (oracle.Judgement, error) {
	return nil
}

// Expand lists a file, or the case files under a folder, in order.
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
		if err == nil && !d.IsDir() && !strings.HasPrefix(d.Name(), ".") && slices.Contains([]string{".sql"}, ext) {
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
	text, err := textfile.ReadFrom(displayName(path), l.Stdin)
	if err != nil {
		return nil, err
	}
	return corpus.Parse(displayName(path), []byte(text))
}

// Prepared is a case that is ready for a target.
type Prepared struct {
	*plan.Case
	// Unbound says why a script has no plan.
	Unbound error
}

// Prepare returns f's case for a target of that name and dialect. It binds
// SQL text to a plan where it can.
func (l *Loader) Prepare(ctx context.Context, path string, f *corpus.File, spec target.Spec, dialect string) (Prepared, error) {
	var c plan.Case
	if f.Case != nil {
		c = *f.Case
		// Settings mean nothing to another kind of target.
		if !sameKind(f, spec, dialect) {
			c.Settings = nil
		}
		if c.Query != nil {
			return Prepared{Case: &c}, nil
		}
	}
	front, err := l.sql()
	if err != nil {
		return Prepared{}, err
	}
	if f.Case == nil {
		read, err := front.Read(ctx, displayName(path), f.Script, dialect)
		if err != nil {
			return Prepared{}, err
		}
		c = *read
	}
	if path != "-" {
		if c.Dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
			return Prepared{}, err
		}
	}
	bound, err := front.Bind(ctx, &c, dialect)
	if err == nil {
		return Prepared{Case: bound}, nil
	}
	// What the embedded DuckDB refuses, another engine may well take.
	if _, outside := errors.AsType[*sqlfront.Unsupported](err); outside || !spec.Embedded() && ctx.Err() == nil {
		return Prepared{Case: &c, Unbound: err}, nil
	}
	return Prepared{}, fmt.Errorf("%s: %w", displayName(path), err)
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
func (l *Loader) Known(ctx context.Context, folders []string, spec target.Spec) (known []campaign.KnownCase, err error) {
	dialect := ""
	if spec.Worker == "" {
		dialect = target.Dialect(spec.Name)
	}
	for _, folder := range folders {
		files, err := Expand(folder)
		if err != nil {
			return nil, fmt.Errorf("--known: %w", err)
		}
		for _, path := range files {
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
			known = append(known, campaign.KnownCase{Path: path, File: f})
		}
	}
	return known, nil
}
