package corpus_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/quick"

	"golang.org/x/text/encoding/unicode"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ints(values ...int64) (rows []plan.Row) {
	for _, n := range values {
		rows = append(rows, plan.Row{plan.Int(n)})
	}
	return rows
}

// over returns a case on the table t(a) with these rows.
func over(typ plan.Type, rows []plan.Row, query func(scan *plan.Scan, a *plan.Expr) plan.Node) *plan.Case {
	t := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: typ}}, Rows: rows}
	scan := new(plan.IDs).Scan(t)
	return &plan.Case{Tables: []*plan.Table{t}, Query: query(scan, plan.Ref(scan.Cols[0]))}
}

func finding() *corpus.File {
	c := over(plan.Integer, ints(1, 10, 2), func(scan *plan.Scan, a *plan.Expr) plan.Node {
		return plan.Where(scan, plan.Call(plan.OpGt, a, plan.Lit(plan.Int(1), plan.Integer)))
	})
	c.Settings = map[string]string{"threads": "1"}
	return &corpus.File{Case: c, Target: "duckdb", Version: "2.0.0", Verdict: oracle.WrongResult, Blame: []string{"filter_pushdown"},
		ID: "7f3a", Seed: 1 << 63, Index: 12, Reason: "1 row is missing", Expected: ints(10, 2), Actual: ints(2)}
}

func same(t *testing.T, got, want *corpus.File) {
	t.Helper()
	if a, b := must(json.Marshal(got)), must(json.Marshal(want)); !bytes.Equal(a, b) {
		t.Errorf("got  %s\nwant %s", a, b)
	}
}

func ExampleFile_Marshal() {
	text, _, _ := strings.Cut(string(must(finding().Marshal())), "-- planfuzz data")
	fmt.Print(text)
	// Output:
	// -- planfuzz case, format 1
	// -- id: 7f3a
	// -- target: duckdb
	// -- version: 2.0.0
	// -- verdict: wrong-result
	// -- reason: 1 row is missing
	// -- blame: filter_pushdown
	// -- seed: 9223372036854775808
	// -- index: 12
	// -- expected: 2 rows
	// --   (10)
	// --   (2)
	// -- actual: 1 row
	// --   (2)
	//
	// CREATE TABLE t (a INTEGER);
	// INSERT INTO t VALUES (1), (10), (2);
	// SET threads = 1;
	//
	// SELECT a FROM t WHERE a > 1;
}

func TestGeneratedCasesRoundTrip(t *testing.T) {
	g := must(gen.New(gen.Options{PerDatabase: 1}))
	for i := range uint64(200) {
		f := &corpus.File{Case: g.Case(1, i), Target: []string{"builtin", "datafusion", "spark"}[i%3], Presets: map[string]string{"a.b": "1"}}
		f.Expected = f.Case.Tables[0].Rows
		if len(f.Expected) == 0 {
			f.Expected = nil
		}
		same(t, must(corpus.Parse("case.sql", must(f.Marshal()))), f)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	check := func(text string) bool {
		text = strings.ReplaceAll(text, "\x00", "")
		planned := over(plan.Varchar, []plan.Row{{plan.Text(text)}}, func(scan *plan.Scan, _ *plan.Expr) plan.Node { return scan })
		written := &plan.Case{Setup: []string{"CREATE TABLE t AS SELECT '" + text + "' AS a"}, SQL: "SELECT '" + text + "' -- why"}
		for _, c := range []*plan.Case{planned, written} {
			f := &corpus.File{Case: c, Reason: text, Error: text, Issue: text, Blame: []string{"a," + text, "b"}, Actual: planned.Tables[0].Rows}
			data := must(f.Marshal())
			same(t, must(corpus.Parse("case.sql", data)), f)
			if header, _, _ := strings.Cut(string(data), "\nCREATE TABLE t"); strings.Count(header, "\n") != strings.Count(header, "\n--")+1 {
				t.Errorf("text escaped from the comments:\n%s", header)
			}
		}
		return !t.Failed()
	}
	for _, text := range []string{"a\nb", "a\r\nb\rc", "\n-- known: no\n", "\n-- planfuzz data: {}\n", `"q"`, " pad ", "/* ; --", "\n\n"} {
		check(text)
	}
	if err := quick.Check(check, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestHarmlessEdits(t *testing.T) {
	text := string(must(finding().Marshal()))
	for name, edited := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"doubled lines":   strings.ReplaceAll(text, "\n", "\n\n"),
		"trailing spaces": strings.ReplaceAll(text, "\n", "  \n"),
		"no last newline": strings.TrimSpace(text),
		"byte-order mark": "\ufeff" + text,
		"UTF-16":          must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"comments":        "-- mine\n\n" + strings.Replace(text, "SELECT", "-- look here\nSELECT", 1) + "-- end\n",
	} {
		t.Run(name, func(t *testing.T) { same(t, must(corpus.Parse("case.sql", []byte(edited))), finding()) })
	}
}

func TestMarksOnAnyLine(t *testing.T) {
	lines, want := strings.SplitAfter(string(must(finding().Marshal())), "\n"), finding()
	want.Known, want.Issue = "waits for 2.1", "https://example.com/1#2"
	for i := range lines {
		text := strings.Join(lines[:i], "") + "--Known:  waits for 2.1\n-- issue: https://example.com/1#2\n" + strings.Join(lines[i:], "")
		same(t, must(corpus.Parse("case.sql", []byte(text))), want)
	}
}

func TestEditedSQLWins(t *testing.T) {
	text := strings.Replace(string(must(finding().Marshal())), "a > 1", "a > 2", 1)
	got, want := must(corpus.Parse("case.sql", []byte(text))), finding()
	want.Case, want.Expected, want.Actual, want.Script = nil, nil, nil, text
	same(t, got, want)

	got.Known = "open"
	again := string(must(got.Marshal()))
	if strings.Count(again, "planfuzz") != 1 || !strings.Contains(again, "-- known: open\n") || !strings.HasSuffix(again, "a > 2;\n") {
		t.Errorf("saved again as:\n%s", again)
	}
}

func TestProseDoesNotMarkAScriptAsKnown(t *testing.T) {
	text := "-- Known: since Tuesday\nSELECT 1"
	same(t, must(corpus.Parse("a.sql", []byte(text))), &corpus.File{Script: text})
}

func TestPlainScript(t *testing.T) {
	text := "-- target: the orders table\n-- seed: none\n-- known:\nSELECT '\n-- issue: in a string\n'"
	same(t, must(corpus.Parse("a.sql", []byte(text))), &corpus.File{Script: text, Known: "no reason given"})
}

func TestBadFiles(t *testing.T) {
	text := string(must(finding().Marshal()))
	const damaged = "case.sql:22: the saved case is damaged (delete this line to run the SQL as it stands): "
	for _, test := range [][2]string{
		{"", "case.sql: the file holds no SQL"},
		{text[:60], "case.sql: the file holds no SQL"},
		{"SELECT\n1\x00", "case.sql:2: byte 0x00 is not text: save the file as UTF-8"},
		{strings.Replace(text, "format 1", "format 2", 1), "case.sql:1: the case file has format 2, and this planfuzz reads up to 1: use a newer planfuzz"},
		{strings.Replace(text, "format 1", "format x", 1), `case.sql:1: the case file is damaged: "x" is not a format version`},
		{strings.Replace(text, "index: 12", "index: -1", 1), `case.sql:9: the index "-1" is not a whole number`},
		{text[:len(text)-40], damaged + "unexpected end of JSON input"},
		{strings.Replace(text, "[10]", "[11]", 1), damaged + "it does not match its checksum"},
	} {
		if _, err := corpus.Parse("case.sql", []byte(test[0])); fmt.Sprint(err) != test[1] {
			t.Errorf("got  %v\nwant %s", err, test[1])
		}
	}
}

// The file in testdata must never be rewritten: every release must read it.
func TestFormat1StaysReadable(t *testing.T) {
	f := must(corpus.Read("testdata/format1.sql"))
	if f.Case == nil {
		t.Fatal("the saved case was not used")
	}
	want := finding()
	want.Known, want.Issue, want.Presets = "frozen", "https://example.com/issues/1", map[string]string{"preserve_insertion_order": "true"}
	want.Dialect, want.Suspects, want.Faults, want.Enable, want.Disable = "duckdb", []string{"a", "b"}, []string{"r/g"}, []string{"e"}, []string{"d"}
	want.Error, want.Ordered, want.Open = "line 1\nline 2", true, true
	same(t, f, want)
}

// These frozen files hold every operator and every kind of value between them.
func TestFormat1PlansKeepTheirMeaning(t *testing.T) {
	paths := must(filepath.Glob("testdata/format1-*.sql"))
	if len(paths) == 0 {
		t.Fatal("the frozen files are missing")
	}
	for _, path := range paths {
		f := must(corpus.Read(path))
		if f.Case == nil || !must(eval.Run(f.Case.Query, eval.Options{})).Matches(f.Expected) {
			t.Errorf("%s no longer gives its rows", path)
		}
	}
}

func TestWriteAndRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	c := &plan.Case{Setup: []string{"COPY t FROM 'rows.csv'"}, SQL: "FROM t"}
	if err := corpus.Write(filepath.Join(dir, "a.sql"), &corpus.File{Case: c}); err != nil {
		t.Fatal(err)
	}
	c.Dir = dir
	if got := must(corpus.Read(filepath.Join(dir, "a.sql"))); !reflect.DeepEqual(got.Case, c) {
		t.Errorf("got %+v, want %+v", got.Case, c)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/format1.sql")))
	f.Add([]byte("-- known: x\nSELECT 1"))
	f.Add([]byte("\xff\xfeS\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := corpus.Parse("f.sql", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f.sql") || strings.Contains(err.Error(), "\n") {
				t.Fatalf("not one line that names the file: %q", err)
			}
			return
		}
		saved, err := file.Marshal()
		if err != nil {
			return // such as an unknown dialect
		}
		again, err := corpus.Parse("f.sql", saved)
		if err != nil || (again.Case == nil) != (file.Case == nil) {
			t.Fatalf("what was read cannot be saved and read again: %v\n%s", err, saved)
		}
	})
}

// The checksum keeps FuzzParse's mutations from the decoder, so this aims at it.
func FuzzSavedCase(f *testing.F) {
	g := must(gen.New(gen.Options{}))
	for i := range uint64(8) {
		f.Add(must(json.Marshal(g.Case(i, i))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var c plan.Case
		if json.Unmarshal(data, &c) != nil {
			return
		}
		if saved, err := (&corpus.File{Case: &c}).Marshal(); err == nil && c.SQL == "" && len(c.Setup) == 0 {
			if again, err := corpus.Parse("f.sql", saved); err != nil || again.Case == nil {
				t.Fatalf("a valid case does not come back: %v\n%s", err, saved)
			}
		}
	})
}
