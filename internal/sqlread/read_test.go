package sqlread_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/plan"
)

func TestReadSplitsScripts(t *testing.T) {
	f := newFront(t)
	type settings = map[string]string
	for _, c := range []struct {
		name, dialect, script string
		setup                 []string
		settings              settings
		sql                   string
	}{
		{"comments and strings", "duckdb", "-- a; b\r\ncreate table \"é;\"(a text); /* ; /* ; */ */;;\ninsert into \"é;\" values ('--;'''), ($$;$$), (e'\\';');\nsElEcT /* x */ a from \"é;\" -- end",
			[]string{`create table "é;"(a text)`, `insert into "é;" values ('--;'''), ($$;$$), (e'\';')`}, nil, `sElEcT /* x */ a from "é;"`},
		{"the last query", "duckdb", ".mode csv\nSELECT 1; WITH c AS (SELECT 1) INSERT INTO t FROM c; (FROM t); EXPLAIN FROM t; DROP TABLE t;",
			[]string{"WITH c AS (SELECT 1) INSERT INTO t FROM c"}, nil, "(FROM t)"},
		{"settings", "duckdb", "SET SESSION Push_Table_Through_Subquery = TRUE; SET threads = 2; CREATE TABLE t(a INT); set disabled_optimizers to 'a,b'; SET x = -1; FROM t",
			[]string{"SET threads = 2", "CREATE TABLE t(a INT)"}, settings{"push_table_through_subquery": "true", "disabled_optimizers": "a,b", "x": "-1"}, "FROM t"},
		{"what is no setting", "duckdb", "SET some_rule = true; RESET some_rule; SET VARIABLE v = 1; SET threads = 1 + 1; SELECT 1",
			[]string{"SET VARIABLE v = 1", "SET threads = 1 + 1"}, nil, "SELECT 1"},
		{"a hint goes with the query", "duckdb", "/* #distinct@ t = a #*/ SELECT '/* #distinct@ #*/';",
			nil, nil, "SELECT '/* #distinct@ #*/' /* #distinct@ t = a #*/"},
		{"spark", "spark", "SET spark.sql.optimizer.excludedRules=a.B,c.D; CREATE TABLE `a;b` (s STRING);\nSET spark.sql.ansi.enabled = false; SELECT 'it\\'s;', \"\\\";\", '\\\\', 1L;",
			[]string{"CREATE TABLE `a;b` (s STRING)"}, settings{"spark.sql.optimizer.excludedRules": "a.B,c.D", "spark.sql.ansi.enabled": "false"}, `SELECT 'it\'s;', "\";", '\\', 1L`},
		{"datafusion", "datafusion", "SET datafusion.sql_parser.dialect = 'PostgreSQL'; CREATE TABLE t(a INT); SET datafusion.optimizer.max_passes TO 0; SELECT '\\' FROM t LEFT SEMI JOIN t u ON true",
			[]string{"SET datafusion.sql_parser.dialect = 'PostgreSQL'", "CREATE TABLE t(a INT)"}, settings{"datafusion.optimizer.max_passes": "0"}, `SELECT '\' FROM t LEFT SEMI JOIN t u ON true`},
	} {
		if got := read(t, f, c.script, c.dialect); !slices.Equal(got.Setup, c.setup) || !maps.Equal(got.Settings, c.settings) || got.SQL != c.sql {
			t.Errorf("%s: got setup %q, settings %q and the query %q", c.name, got.Setup, got.Settings, got.SQL)
		}
	}
}

func TestSyntaxErrorsNameFileLineAndCause(t *testing.T) {
	f := newFront(t)
	nested := func(open, middle, close string, n int) string {
		return "SELECT " + strings.Repeat(open, n) + middle + strings.Repeat(close, n)
	}
	for script, want := range map[string]string{
		"SELECT 'é€';\n\nCREATE TABLE t(\na INT b);\nSELECT 1": `my case.sql:4: syntax error at or near "b"`,
		"SELECT 1;\nSELECT 1\nFROM;":                           "my case.sql:3: syntax error",
		"SELECT 1;\nSELECT 'a;\n":                              "my case.sql:2: this quote is never closed",
		"SELECT \"a":                                           "my case.sql:1: this quote is never closed",
		"SELECT 1\n/* a":                                       "my case.sql:2: this comment is never closed",
		"SELECT\n(1;\nSELECT 2":                                `my case.sql:2: this "(" is never closed`,
		"SELECT (1\n]":                                         `my case.sql:2: this "]" has no opening bracket`,
		"SELECT 1\n\x00":                                       "my case.sql:2: the byte 0x00 is not text",
		"SELECT '\xff'":                                        "my case.sql:1: the byte 0xff is not text",
		"explain SELECT 1":                                     "my case.sql:1: the script has no query: EXPLAIN is not judged",
		"":                                                     "my case.sql:1: the script has no query",
		"-- a\nCREATE TABLE t(a INT);\n":                       "my case.sql:2: the script has no query",
		"SELECT 1\n/* #distinct@ t #*/":                        "my case.sql:2: a hint must have the form",
		nested("(", "1", ")", sqlread.MaxNesting+1):            "my case.sql:1: brackets and CASE nest more than 200 deep",
		nested("CASE WHEN a THEN ", "1", " END", 5000):         "my case.sql:1: brackets and CASE nest more than 200 deep",
		nested("NOT ", "true", "", 5000):                       "my case.sql:1: an expression is more than 1000 operators deep",
		// DuckDB's own tokenizer, left to itself, would never finish these.
		nested("(", "1", "", 60):                    `my case.sql:1: this "(" is never closed`,
		"SELECT 1;\n" + nested("(", "1 2", ")", 60): "my case.sql:2: syntax error",
		strings.Repeat(" ", sqlread.MaxBytes+1):     "my case.sql:1: the script is larger than 16 MiB",
	} {
		_, err := f.Read(t.Context(), "my case.sql", script, "duckdb")
		if bad := (*sqlread.SyntaxError)(nil); !errors.As(err, &bad) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", script, err, want)
		}
	}
	mustBind(t, f, nested("(", "1", " + 1)", sqlread.MaxNesting))
}

func TestTokensHaveKindsAndOffsets(t *testing.T) {
	const text = "é.\"b\" <= .5 /* c */ || e'x';"
	tokens, err := newFront(t).Tokens(t.Context(), text, "duckdb")
	want := []sqlread.Token{
		{Kind: sqlread.Word, Text: "é"}, {Kind: sqlread.Symbol, Text: ".", Offset: 2}, {Kind: sqlread.QuotedName, Text: `"b"`, Offset: 3},
		{Kind: sqlread.Symbol, Text: "<=", Offset: 7}, {Kind: sqlread.Number, Text: ".5", Offset: 10}, {Kind: sqlread.Comment, Text: "/* c */", Offset: 13},
		{Kind: sqlread.Symbol, Text: "||", Offset: 21}, {Kind: sqlread.String, Text: "e'x'", Offset: 24}, {Kind: sqlread.Symbol, Text: ";", Offset: 28},
	}
	if err != nil || !slices.Equal(tokens, want) {
		t.Errorf("got %v, %v", tokens, err)
	}
}

// The host's own tokenizer is too slow for long scripts, but it is the reference.
func TestTokensAreTheHosts(t *testing.T) {
	host := newDuckDB(t)
	odd := "SELECT a<-1, b>=+2, 1.e3, 1_000, x'ff', $t$ $$ $t$, a::INT[], m->>'k', {'a':1}, f(n:=1), 2*-3, a!~~b /* /* */ */"
	for _, sql := range append(queries(t, "agree.sql"), odd) {
		resp, err := host.Run(t.Context(), engine.Request{
			SQL: "SELECT word FROM sql_tokenize($q$" + sql + "$q$) AS t(start, kind, word) WHERE word <> '' ORDER BY start",
		})
		if err != nil {
			t.Fatal(err)
		}
		tokens, err := sqlread.DialectOf("duckdb").Tokens(sql)
		same := func(token sqlread.Token, row plan.Row) bool { return token.Text == row[0].Text() }
		if err != nil || !slices.EqualFunc(tokens, resp.Answers[0], same) {
			t.Errorf("got %v, %v\nwant %v", tokens, err, resp.Answers[0])
		}
	}
}

func TestAnUnknownDialectIsReadButNotBound(t *testing.T) {
	f := newFront(t)
	c := read(t, f, "CREATE TABLE t (a TEXT); SET x = 1; INSERT INTO t VALUES ('\\'); SELECT a FROM t", "standard")
	if len(c.Setup) != 3 || c.SQL != "SELECT a FROM t" {
		t.Errorf("got %q and %q", c.Setup, c.SQL)
	}
	_, err := f.Bind(t.Context(), c, "standard")
	wantUnsupported(t, "standard", err, "the standard dialect")
}
