package corpus_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

func ExampleExport() {
	fmt.Print(must(corpus.Export(finding(), "duckdb")))
	// Output:
	// # name: test/optimizer/planfuzz_7f3a.test
	// # description: The query loses a row under filter_pushdown
	// # group: [optimizer]
	//
	// # Found by planfuzz in duckdb 2.0.0, with filter_pushdown.
	//
	// statement ok
	// CREATE TABLE t (a INTEGER)
	//
	// statement ok
	// INSERT INTO t VALUES (1), (10), (2)
	//
	// statement ok
	// SET threads = 1
	//
	// query I rowsort
	// SELECT a FROM t WHERE a > 1
	// ----
	// 10
	// 2
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestCellsAsEachRunnerSpellsThem(t *testing.T) {
	ids, values := new(plan.IDs), &plan.Values{Rows: [][]*plan.Expr{{
		plan.BoolLit(true), plan.Lit(plan.Float(10), plan.Double), plan.Lit(plan.Decimal(150, 2), plan.DecimalOf(4, 2)),
		plan.Lit(plan.Text(""), plan.Varchar), plan.Lit(plan.Null(), plan.Date), plan.Lit(plan.Micros(500_000), plan.Timestamp),
	}}}
	for _, e := range values.Rows[0] {
		values.Cols = append(values.Cols, ids.Column("c", e.Type()))
	}
	settings := map[string]string{"datafusion.optimizer.x": "true"}
	f := &corpus.File{Case: &plan.Case{Query: values, Settings: settings}, Target: "datafusion", Verdict: oracle.WrongResult}
	wantParts(t, must(corpus.Export(f, "datafusion")), "query BRRTDP\n",
		"----\ntrue 10 1.50 (empty) NULL 1970-01-01T00:00:00.500\n\nstatement ok\nRESET datafusion.optimizer.x\n")
	duck := must(corpus.Export(f, "duckdb"))
	wantParts(t, duck, "----\n1\t10.0\t1.50\t(empty)\tNULL\t1970-01-01 00:00:00.5\n")
	if strings.Contains(duck, "SET") {
		t.Errorf("another engine's setting is in:\n%s", duck)
	}
}

func TestSparkInput(t *testing.T) {
	c := over(plan.Varchar, []plan.Row{{plan.Text("a;b")}}, func(scan *plan.Scan, _ *plan.Expr) plan.Node { return scan })
	wantParts(t, must(corpus.Export(&corpus.File{Case: c, Verdict: oracle.WrongResult}, "spark")),
		"must give 1 row:\n--   a;b\n", "--QUERY-DELIMITER-START\nCREATE TEMPORARY VIEW t AS SELECT 'a;b' AS a;\n--QUERY-DELIMITER-END", "\nSELECT a FROM t;\n")
}

// passes runs an exported DuckDB test whose result is one number.
func passes(t *testing.T, e engine.Engine, test string) bool {
	t.Helper()
	request, want := engine.Request{Seed: 1, Fresh: true}, ""
	for record := range strings.SplitSeq(test, "\n\n") {
		if statement, ok := strings.CutPrefix(record, "statement ok\n"); ok {
			request.Setup = append(request.Setup, statement)
		} else if query, ok := strings.CutPrefix(record, "query I\n"); ok {
			request.SQL, want, _ = strings.Cut(query, "\n----\n")
		}
	}
	response, err := e.Run(t.Context(), request)
	if err != nil {
		t.Fatalf("%v\n%s", err, test)
	}
	return response.Answers[0][0][0].String()+"\n" == want
}

// Each test must pass as exported, and fail once its SQL is made to do what the fault did.
func TestInvariantsTellRightFromWrong(t *testing.T) {
	coin := plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.5), plan.Double))
	sampled := over(plan.Integer, ints(1, 2), func(scan *plan.Scan, _ *plan.Expr) plan.Node { return plan.Where(scan, coin) })
	anyTwo := over(plan.Integer, ints(1, 2, 3), func(scan *plan.Scan, _ *plan.Expr) plan.Node { return &plan.Limit{Input: scan, Count: 2} })
	tabbed := over(plan.Varchar, []plan.Row{{plan.Text("a\tb")}}, func(scan *plan.Scan, _ *plan.Expr) plan.Node { return scan })
	written := &plan.Case{SQL: "SELECT * FROM range(5)\n\n-- any\nLIMIT 2 -- two"}
	inForm := func(c *plan.Case, form plan.Form) *plan.Case {
		out := *c
		out.Form = form
		return &out
	}
	kept := over(plan.Integer, ints(1, 2), func(scan *plan.Scan, a *plan.Expr) plan.Node {
		return plan.Where(scan, plan.Call(plan.OpIsNotTrue, plan.Call(plan.OpEq, a, plan.Lit(plan.Int(1), plan.Integer))))
	})
	e := duckdb.New()
	defer e.Close()
	for name, test := range map[string]struct {
		file         corpus.File
		right, wrong string
	}{
		"too few rows":   {corpus.File{Case: anyTwo, Open: true, Actual: ints(1)}, "LIMIT 2", "LIMIT 1"},
		"a row twice":    {corpus.File{Case: anyTwo, Open: true, Actual: ints(1, 1)}, "(1), (2), (3)", "(1), (1), (3)"},
		"a drawn row":    {corpus.File{Case: sampled, Open: true, Actual: ints(7)}, "(1), (2)", "(1), (7)"},
		"a tab":          {corpus.File{Case: tabbed}, "VALUES (('a'", "VALUES (('x'"},
		"SQL with ties":  {corpus.File{Case: written, Open: true, Expected: ints(0, 1), Actual: ints(0)}, "LIMIT 2", "LIMIT 1"},
		"a DELETE":       {corpus.File{Case: inForm(kept, plan.AsDelete)}, "WHERE a = 1", "WHERE a = 2"},
		"a parameter":    {corpus.File{Case: inForm(kept, plan.AsPrepared)}, "p(1)", "p(2)"},
		"an INSERT":      {corpus.File{Case: inForm(anyTwo, plan.AsInsert), Open: true, Actual: ints(1)}, "LIMIT 2", "LIMIT 1"},
		"a prepared tie": {corpus.File{Case: inForm(anyTwo, plan.AsPrepared), Open: true, Actual: ints(1)}, "LIMIT 2", "LIMIT 1"},
		"a filter applied twice": {corpus.File{Case: sampled, Verdict: oracle.WrongDistribution},
			"random() < 0.5", "random() < 0.25"},
	} {
		t.Run(name, func(t *testing.T) {
			if test.file.Verdict == "" {
				test.file.Verdict = oracle.WrongResult
			}
			exported := must(corpus.Export(&test.file, "duckdb"))
			if !passes(t, e, exported) || passes(t, e, strings.Replace(exported, test.right, test.wrong, 1)) {
				t.Errorf("the test does not tell %s from %s:\n%s", test.right, test.wrong, exported)
			}
		})
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	f := finding()
	f.Reason, f.Error = "<b>*x*</b> @all", "```\n# no title"
	wantParts(t, must(corpus.Export(f, "markdown")), "Found by planfuzz in duckdb 2.0.0, with filter_pushdown.\n",
		`\<b\>\*x\*\</b\> \@all`, "````text\n```\n# no title\n````", "## Expected: 2 rows\n\n```text\n(10)\n(2)\n```", "SELECT a FROM t WHERE a > 1;\n```")
}

func TestExportRefusals(t *testing.T) {
	written := &corpus.File{Case: &plan.Case{SQL: "SELECT 1"}, Verdict: oracle.Crash}
	lost := finding()
	lost.Verdict, lost.Case.Form = oracle.LostError, plan.AsPrepared
	for _, test := range []struct {
		file         *corpus.File
		format, want string
	}{
		{finding(), "csv", "use duckdb, datafusion, spark or markdown"},
		{&corpus.File{Script: "SELECT 1"}, "duckdb", "planfuzz shrink"},
		{lost, "duckdb", "which of the case's statements must fail"},
		{written, "spark", "cannot be written for spark"},
		{written, "duckdb", "holds no right rows"},
	} {
		_, err := corpus.Export(test.file, test.format)
		wantParts(t, fmt.Sprint(err), test.want)
	}
}

func TestMarkdownShowsTheStepAndTheNeeds(t *testing.T) {
	f := finding()
	f.Reason, f.Step, f.StepBasis = "1 row is missing", "filter_pushdown", "proved"
	f.StepDiff, f.Needs, f.CutShort = "-FILTER\n+SCAN\n", []string{"a filter", "<b>"}, true
	f.Core, f.Baseline, f.FailsWith = "crate 2.1", "duckdb 1.5.1 is right", []string{"day", "hour"}
	const title = "filter_pushdown loses a row with a filter and "
	wantParts(t, must(corpus.Export(f, "markdown")), "# "+title, "Proved: the fault first shows after filter_pushdown.",
		"```diff\n-FILTER\n+SCAN\n```", "- a filter\n- \\<b\\>\n", "Shrinking was cut short",
		"2.0.0 (crate 2.1)", "- Baseline: duckdb 1.5.1 is right", "each of these functions in its call: day, hour")
	for _, format := range []string{"duckdb", "datafusion", "spark"} {
		wantParts(t, must(corpus.Export(f, format)), title)
	}
	f.StepBasis = "suspected"
	wantParts(t, must(corpus.Export(f, "markdown")), "Suspected, but not proved: filter_pushdown.")
	f.Step, f.StepBasis = "", "after the optimizer"
	wantParts(t, must(corpus.Export(f, "markdown")), "None: the fault lies after the optimizer.")
}

func TestDuckDBTestsRequireTheirExtensions(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT 'a' COLLATE NOCASE":                      "",
		"SELECT 'a' COLLATE nfc, TIMESTAMP '2020-01-01'": "",
		"SELECT 'a' COLLATE de":                          "icu",
		"SELECT 'a' COLLATE noaccent.en_us":              "icu",
		"SELECT '2020-01-01'::TIMESTAMPTZ":               "icu",
		"SELECT a AT TIME ZONE 'UTC' FROM 'a.parquet'":   "parquet icu",
		"SELECT CAST('{}' AS JSON)":                      "json",
	} {
		f := &corpus.File{Case: &plan.Case{SQL: sql}, Verdict: oracle.WrongResult, Expected: ints(1)}
		var got []string
		for _, rest := range strings.Split(must(corpus.Export(f, "duckdb")), "\nrequire ")[1:] {
			got = append(got, strings.Fields(rest)[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s requires %q, want %q", sql, got, want)
		}
	}
}

func TestDuckDBTestsWriteToTheTestFolder(t *testing.T) {
	f := finding()
	table := f.Case.Tables[0]
	file := plan.File{Columns: []plan.Field{{Name: "a", Type: plan.Integer}}, Rows: table.Rows}
	stored := must(table.WithFiles(file))
	f.Case = &plan.Case{Tables: []*plan.Table{stored}, Query: new(plan.IDs).Scan(stored)}
	wantParts(t, must(corpus.Export(f, "duckdb")), " TO '{TEST_DIR}/planfuzz_7f3a_t-0.parquet'")
}

// A fault may show only in the SQL that its file has.
func TestExportsKeepTheDialectChanges(t *testing.T) {
	f := finding()
	f.DialectChanges = `{"alias_tables": true}`
	wantParts(t, must(corpus.Export(f, "duckdb")), "FROM t AS t_2 WHERE")
	wantParts(t, must(corpus.Export(f, "spark")), "FROM t WHERE")
}
