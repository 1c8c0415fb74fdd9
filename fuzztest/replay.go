package fuzztest

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

// Replay judges every case file under the folders on s, each in a subtest. A
// case must pass, unless it is known.
//
// The files must be ones that planfuzz wrote. For a script, or a file whose SQL
// was edited, `planfuzz shrink` writes such a file.
func Replay(t *testing.T, s Subject, folders ...string) {
	t.Helper()
	z := &fuzzer{Subject: s, oracle: s.start(t)}
	cases := load(t, folders)
	if len(cases) == 0 {
		t.Fatalf("planfuzz: no .sql files in %s", strings.Join(folders, ", "))
	}
	for _, saved := range cases {
		t.Run(filepath.ToSlash(saved.path), func(t *testing.T) { z.replay(t, saved) })
	}
}

type savedCase struct {
	path string
	*corpus.File
}

func (c savedCase) known(s Subject) bool {
	return c.Known != "" || slices.ContainsFunc(s.Known, func(dir string) bool {
		rel, err := filepath.Rel(dir, c.path)
		return err == nil && filepath.IsLocal(rel)
	})
}

// load reads the case files under the folders. A bad one fails the test, and the rest go on.
func load(tb testing.TB, folders []string) (cases []savedCase) {
	tb.Helper()
	for _, folder := range folders {
		// The trailing separator follows a link to a folder.
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			folder += string(filepath.Separator)
		}
		err := filepath.WalkDir(folder, func(path string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() || !strings.EqualFold(filepath.Ext(path), ".sql") {
				return err
			}
			switch f, err := corpus.Read(path); {
			case err != nil:
				tb.Error("planfuzz: ", err)
			case f.Case == nil:
				tb.Errorf("planfuzz: %s has no saved plan, or its SQL was edited; judge it with `planfuzz replay`", path)
			default:
				cases = append(cases, savedCase{path, f})
			}
			return nil
		})
		if err != nil {
			tb.Error("planfuzz: ", err)
		}
	}
	return cases
}

// replay judges a saved case, and takes note of it if it is a known bug.
func (z *fuzzer) replay(tb testing.TB, saved savedCase) {
	tb.Helper()
	signature, j, err := finding.Current(context.Background(), z.oracle, saved.File, z.Faults, z.plant)
	switch known := saved.known(z.Subject); {
	case err != nil:
		tb.Fatalf("planfuzz: %s: %v", saved.path, err)
	case known && j.Verdict.Faulty():
		z.known = append(z.known, signature)
	case !j.Verdict.Judged():
		tb.Errorf("planfuzz: %s can no longer be judged: %s: %s", saved.path, j.Verdict, j.Reason)
	case known:
		tb.Logf("planfuzz: %s is fixed; keep it as a regression case, no longer as a known one", saved.path)
	case z.fails(j.Verdict) || j.Verdict.Faulty() && j.Verdict == saved.Verdict:
		now := *saved.File
		finding.SetEvidence(&now, j)
		text, err := casetext.Finding(&now)
		if err != nil {
			text = err.Error()
		}
		tb.Errorf("planfuzz: %s: %s, blame: %s\n\n%s", saved.path, j.Verdict, casetext.Blame(signature.Blame), text)
	}
}
