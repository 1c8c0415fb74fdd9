package runfolder_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/report"
	"github.com/planfuzz/planfuzz/oracle"
)

// format1 was written by release 0.1.0. Never write it again: it stands for users' folders.
const format1 = "testdata/format1"

func TestFormat1StillOpens(t *testing.T) {
	old := &runfolder.Folder{Dir: format1}
	state, err := old.Load()
	if err != nil {
		t.Fatal(err)
	}
	if state.Next != 1000 || !state.Finished || state.Config.Faults[0] != "push_filter_below_sort/no_limit" {
		t.Errorf("the state is %+v", state)
	}
	checkFormat1(t, old, state)

	out := &runfolder.Folder{Dir: t.TempDir()}
	if state, err = runfolder.Merge(out, []string{format1}); err != nil {
		t.Fatal(err)
	}
	checkFormat1(t, out, state)
}

func checkFormat1(t *testing.T, folder *runfolder.Folder, state *runfolder.State) {
	t.Helper()
	s := folder.Summary(state)
	got := []any{s.Target, s.Seed, s.Cases, s.Judged, s.Nonempty, s.Verdicts[oracle.WrongResult], s.Features["limit"], s.Rules["push_limit"], state.Counts.Digest, s.Known, s.Findings}
	blame := []string{"push_filter_below_sort"}
	want := []any{
		"builtin", uint64(1), 1000, 1000, 838, 2, 173, 21, uint64(11037390734598874158),
		[]*runfolder.Known{{File: "known/53dd19295c.sql", Verdict: oracle.WrongResult, Blame: blame}},
		[]runfolder.Finding{{
			ID: "53dd19295c", Verdict: oracle.WrongResult, Blame: blame, Kinds: []string{"limit"}, File: folder.Path("findings/53dd19295c.sql"),
			Variants: []string{}, Hits: 3, Operators: 3, Rows: 2, FirstSeconds: 0.457, ShrinkSeconds: 0.02, Needs: []string{}, Minimal: true,
		}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	r, err := report.New(folder, state)
	if err != nil {
		t.Fatal(err)
	}
	if f := r.Findings[0]; len(f.Case.Actual) != 1 || !strings.HasPrefix(f.Plans.Unoptimized, "filter") || !strings.HasPrefix(f.Plans.Optimized, "limit") {
		t.Errorf("the finding has the rows %v and the plans %+v", f.Case.Actual, f.Plans)
	}
}

func TestLockRemovesOnlyHalfWrittenFiles(t *testing.T) {
	folder := &runfolder.Folder{Dir: t.TempDir()}
	stays := map[string]bool{".planfuzz-1.tmp": false, "findings/.planfuzz-2.tmp": false, "findings/ab.sql": true, "mine.tmp": true}
	for name := range stays {
		if err := folder.Write(name, nil); err != nil {
			t.Fatal(err)
		}
	}
	locked, err := runfolder.Lock(folder.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer locked.Close()
	for name, want := range stays {
		if _, err := os.Stat(folder.Path(name)); (err == nil) != want {
			t.Errorf("%s: %v, but whether it stays is %v", name, err, want)
		}
	}
}
