package fuzztest

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/oracle"
)

// Replay judges every case file under the folders on s, each in a subtest. A
// case must pass, unless it is known.
//
// The files must be ones that planfuzz wrote. For a script, or a file whose SQL
// was edited, `planfuzz shrink` writes such a file.
func Replay(t *testing.T, s Subject, folders ...string) {
	t.Helper()
	z := newFuzzer(t, s)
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

func (c savedCase) known(s Subject) bool { return finding.Listed(c.path, c.File, s.Known) }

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
	standing, err := z.pipeline.Learn(context.Background(), saved.path, saved.File)
	j, known := standing.Judgement, saved.known(z.Subject)
	switch {
	case err != nil:
		tb.Fatalf("planfuzz: %s: %v", saved.path, err)
	case known && standing.Bug != nil:
		z.bugs, z.nearKnown = append(z.bugs, standing.Bug), append(z.nearKnown, standing.Others...)
	case !j.Verdict.Judged():
		tb.Errorf("planfuzz: %s can no longer be judged: %s: %s", saved.path, j.Verdict, j.Reason)
	case known && !j.Verdict.Faulty():
		tb.Logf("planfuzz: %s is fixed; keep it as a regression case, no longer as a known one", saved.path)
	case z.pipeline.Fails(j) || j.Verdict.Faulty() && oracle.Verdict(j.Verdict) == saved.Verdict:
		z.show(tb, saved, j)
	}
}

// show fails the test with the fault that a saved case has today.
func (z *fuzzer) show(tb testing.TB, saved savedCase, j judge.Judgement) {
	tb.Helper()
	fault := finding.Fault{Case: saved.Case, Judgement: j, Base: *saved.File}
	found, err := z.pipeline.Describe(context.Background(), fault, finding.Minimal(saved.File))
	if err != nil {
		tb.Fatalf("planfuzz: %s: %v", saved.path, err)
	}
	text, err := casetext.Finding(found.File)
	if err != nil {
		text = err.Error()
	}
	tb.Errorf("planfuzz: %s: %s, blame: %s\n\n%s", saved.path, j.Verdict, casetext.Blame(found.Blame), text)
}
