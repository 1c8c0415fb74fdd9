package report

import (
	"encoding/xml"
	"errors"
	"html"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

const hostile = "</pre><script>document.title=\"owned\"</script><img src=x>``` ]]> | &amp;"

const (
	stack    = "Join Error\ncaused by\nInternal error: no such key\n\nStack Trace:\n\nframe_one()\nframe_two()"
	longText = "a value that is far too long for one line, "
)

// sample is a run in which every text is hostile, with a wrong result and a crash.
func sample(t *testing.T) (*runfolder.Folder, *runfolder.State) {
	t.Helper()
	folder := &runfolder.Folder{Dir: t.TempDir()}
	row := plan.Row{plan.Text(hostile + "'")}
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Varchar}}}
	table.Rows = []plan.Row{row, {plan.Text(strings.Repeat(longText, 5) + strings.Repeat("x", 300))}}
	c := &plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}
	state := runfolder.NewState(runfolder.Config{Target: "duckdb", Version: hostile, Shards: 1, Strict: true}, 0)
	state.Counts.Cases, state.Core = 1, "crate 55.2.0"
	state.Dropped = map[string]string{"lateral": "no LATERAL " + hostile}
	state.Known = []*runfolder.Known{
		{File: hostile, Issue: "javascript:alert(1)", Verdict: oracle.Crash, Hits: 7},
		{File: "old.sql", Issue: "https://example.org/issues/1", Verdict: oracle.OK},
	}
	for _, f := range []*corpus.File{
		{
			Verdict: oracle.WrongResult, Blame: []string{hostile}, Reason: "1 row is missing " + hostile,
			Expected: []plan.Row{row}, Presets: map[string]string{"threads": "1"},
			Step: "push", StepBasis: "proved", StepDiff: " scan\n-filter " + hostile + "\n+nothing\n",
			Needs: []string{"a LEFT JOIN", hostile}, Nearest: "known/alike.sql", CutShort: true,
			Baseline: "1.5.1 is right", FailsWith: []string{"day", "hour"},
		},
		{Verdict: oracle.Crash, Reason: "the engine crashed", Error: stack, StepBasis: "after the optimizer"},
	} {
		f.Case, f.Target, f.Dialect = c, "duckdb", "duckdb"
		e := runfolder.NewEntry(f, false)
		state.Put(e)
		data, err := f.Marshal()
		if err == nil {
			err = folder.WriteCase(e, data, runfolder.Plans{Unoptimized: hostile, Optimized: "the optimized plan"})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder, state
}

// render writes the reports, and returns them by name, with the text as "text".
func render(t *testing.T, folder *runfolder.Folder, state *runfolder.State) map[string]string {
	t.Helper()
	r, err := New(folder, state)
	if err == nil {
		err = r.WriteFiles()
	}
	if err != nil {
		t.Fatal(err)
	}
	reports := map[string]string{"text": r.Text()}
	for _, name := range Files() {
		data, err := os.ReadFile(folder.Path(name))
		if err != nil {
			t.Fatal(err)
		}
		reports[name] = string(data)
	}
	return reports
}

func read(t *testing.T, name string) string {
	t.Helper()
	folder, state := sample(t)
	return render(t, folder, state)[name]
}

func wantAll(t *testing.T, name, report string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(report), text) {
			t.Errorf("%s lacks %q", name, text)
		}
	}
}

func TestEachReportSaysWhatIsKnownOfTheCause(t *testing.T) {
	folder, state := sample(t)
	for name, report := range render(t, folder, state) {
		wantAll(t, name, report, "push loses a row with a LEFT JOIN and ", "push (proved)", "known/alike.sql", "day, hour",
			"cut short", "1.5.1 is right", "(crate 55.2.0)",
			"Internal error: no such key", "after the optimizer", "SET threads = 1;")
		if name != "text" {
			wantAll(t, name, report, stack)
		}
		if name != "junit.xml" {
			wantAll(t, name, report, "lateral")
		}
	}
}

func TestMissingFilesDoNotBlockTheReport(t *testing.T) {
	folder, state := sample(t)
	gone, other := state.Entries[0], state.Entries[1]
	err := errors.Join(
		os.Remove(folder.Path(gone.File())),
		os.WriteFile(folder.Path("plans/"+other.ID+".json"), []byte("{"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	for name, report := range render(t, folder, state) {
		wantAll(t, name, report, gone.ID+".sql is gone; restore it", "no such key")
		if name != "junit.xml" {
			wantAll(t, name, report, "2 new findings", other.ID+".json", "delete it")
		}
	}
}

func TestReplayIsToldWhatTheFileCannotSay(t *testing.T) {
	plain := &Report{State: new(runfolder.State)}
	for target, want := range map[string]string{
		"builtin": "", "duckdb": "", "datafusion": `--python "$PYTHON"`, "mine": `--worker "$WORKER"`,
	} {
		if got := strings.Join(plain.targetFlags(target), " "); got != want {
			t.Errorf("%s: got %q, want %q", target, got, want)
		}
	}
	folder, state := sample(t)
	state.Build = "duckdb@/my build"
	wantAll(t, "text", render(t, folder, state)["text"], "planfuzz replay --target 'duckdb@/my build' --strict ")
	// A merge may hold a run of a build and one of a running server, and replay takes only one of them.
	state.Running = true
	wantAll(t, "text", render(t, folder, state)["text"], "planfuzz replay --target 'duckdb@/my build' --strict ")
	state.Build = ""
	wantAll(t, "text", render(t, folder, state)["text"], `planfuzz replay --dsn "$DSN" --strict `)
}

func checkPage(t *testing.T, page string) {
	t.Helper()
	for _, markup := range []string{"<script>document", "<img", `href="javascript`, "<title>owned"} {
		if strings.Contains(page, markup) {
			t.Errorf("the data became markup: %s", markup)
		}
	}
	for _, want := range []string{"('" + hostile + "''')", "the optimized plan", "planfuzz replay --strict ", "7 hits", ">fixed<", `href="https://example.org/issues/1"`, "<polyline"} {
		if !strings.Contains(html.UnescapeString(page), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestDataStaysTextInHTML(t *testing.T) { checkPage(t, read(t, "report.html")) }

func TestDataStaysTextInJUnit(t *testing.T) {
	var doc junitSuites
	if err := xml.Unmarshal([]byte(read(t, "junit.xml")), &doc); err != nil {
		t.Fatal(err)
	}
	s := doc.Suite
	isHostile := func(c junitCase) bool {
		return c.Failure != nil && strings.HasSuffix(c.Failure.Message, hostile) &&
			strings.Contains(c.Failure.Text, hostile)
	}
	if s.Tests != 5 || s.Failures != 2 || s.Skipped != 1 || !slices.ContainsFunc(s.Cases, isHostile) {
		t.Errorf("%+v", s)
	}
}

func TestDataStaysTextInMarkdown(t *testing.T) {
	fence, blocks := "", 0
	for line := range strings.Lines(read(t, "summary.md")) {
		ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
		switch {
		case fence == "" && len(ticks) >= 3:
			fence, blocks = ticks, blocks+1
		case fence != "" && len(ticks) >= len(fence):
			fence = ""
		case fence == "" && (strings.Contains(line, "<script") || strings.Contains(line, "<javascript") || strings.Contains(line, "``")):
			t.Errorf("markup outside a code block: %s", line)
		}
	}
	if fence != "" || blocks != 8 {
		t.Errorf("%d code blocks, the last open with %q", blocks, fence)
	}
}

func TestTextCountsTheKnownCasesWithoutNews(t *testing.T) {
	got := knownText([]*runfolder.Known{
		{File: "hit.sql", Verdict: oracle.Crash, Hits: 2},
		{File: "quiet.sql", Verdict: oracle.WrongResult},
		{File: "old.sql", Verdict: oracle.OK},
		{File: "new.sql", Bug: "lost row", Verdict: oracle.Crash, Changed: true},
	})
	want := "\nKnown cases:\n  hit.sql: 2 hits\n  old.sql: fixed\n" +
		"  new.sql (lost row): changed: it now gives another fault (crash), and takes no hits\n" +
		"  still failing, with no hit: 1 case\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDiff(t *testing.T) {
	rows := func(values ...int64) (rows []plan.Row) {
		for _, v := range values {
			rows = append(rows, plan.Row{plan.Int(v)})
		}
		return rows
	}
	for _, tt := range []struct {
		file corpus.File
		want []DiffLine
	}{
		{corpus.File{Expected: rows(1, 1, 2), Actual: rows(3, 2, 1)}, []DiffLine{{"same", "(1)"}, {"missing", "(1)"}, {"same", "(2)"}, {"extra", "(3)"}}},
		{corpus.File{Expected: rows(1, 2), Actual: rows(2, 1), Ordered: true}, []DiffLine{{"missing", "(1)"}, {"extra", "(2)"}, {"missing", "(2)"}, {"extra", "(1)"}}},
	} {
		if got := (&Finding{Case: &tt.file}).Diff(); !slices.Equal(got, tt.want) {
			t.Errorf("got %v, want %v", got, tt.want)
		}
	}
}
