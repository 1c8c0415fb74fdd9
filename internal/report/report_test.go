package report

import (
	"encoding/xml"
	"html"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

const hostile = "</pre><script>document.title=\"owned\"</script><img src=x>``` ]]> | &amp;"

// written returns a run folder with reports, in which every text is hostile.
func written(t *testing.T) *runfolder.Folder {
	t.Helper()
	folder := &runfolder.Folder{Dir: t.TempDir()}
	row := plan.Row{plan.Text(hostile + "'")}
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Varchar}}, Rows: []plan.Row{row}}
	query := &plan.Scan{Table: table, Cols: []plan.Column{{ID: 1, Name: "a", Type: plan.Varchar}}, Sources: []string{"a"}}
	f := &corpus.File{
		Case: &plan.Case{Tables: []*plan.Table{table}, Query: query}, Target: "duckdb", Dialect: "duckdb",
		Verdict: oracle.WrongResult, Blame: []string{hostile}, Reason: hostile, Expected: []plan.Row{row},
	}
	state := runfolder.NewState(runfolder.Config{Target: "duckdb", Version: hostile, Shards: 1, Strict: true}, 0)
	state.Counts.Cases = 1
	state.Known = []*runfolder.Known{
		{File: hostile, Issue: "javascript:alert(1)", Verdict: oracle.Crash, Hits: 7},
		{File: "old.sql", Issue: "https://example.org/issues/1", Verdict: oracle.OK},
	}
	e := runfolder.NewEntry(f, false)
	state.Put(e)
	data, err := f.Marshal()
	if err == nil {
		err = folder.WriteCase(e, data, runfolder.Plans{Unoptimized: hostile, Optimized: "the optimized plan"})
	}
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(folder, state)
	if err == nil {
		err = r.WriteFiles()
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(written(t).Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func checkPage(t *testing.T, page string) {
	t.Helper()
	for _, markup := range []string{"<script", "<img", `href="javascript`, "<title>owned"} {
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

func TestDataStaysTextInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("PLANFUZZ_REQUIRE_BROWSER") == "" {
		t.Skip("chromium is not installed")
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	dom, err := exec.CommandContext(t.Context(), chromium, append(args, "file://"+written(t).Path("report.html"))...).Output()
	if err != nil {
		t.Fatal("chromium: ", err)
	}
	checkPage(t, string(dom))
}

func TestDataStaysTextInJUnit(t *testing.T) {
	var doc junitSuites
	if err := xml.Unmarshal([]byte(read(t, "junit.xml")), &doc); err != nil {
		t.Fatal(err)
	}
	s := doc.Suite
	if s.Tests != 4 || s.Failures != 1 || s.Skipped != 1 || s.Cases[1].Failure.Message != hostile || !strings.Contains(s.Cases[1].Failure.Text, hostile) {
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
	if fence != "" || blocks != 3 {
		t.Errorf("%d code blocks, the last open with %q", blocks, fence)
	}
}

func TestTextCountsTheKnownCasesWithoutNews(t *testing.T) {
	got := knownText([]*runfolder.Known{
		{File: "hit.sql", Verdict: oracle.Crash, Hits: 2},
		{File: "quiet.sql", Verdict: oracle.WrongResult},
		{File: "old.sql", Verdict: oracle.OK},
	})
	if want := "\nKnown cases:\n  hit.sql: 2 hits\n  old.sql: fixed\n  still failing, with no hit: 1 case\n"; got != want {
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
