package replay_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

var scriptHeader = regexp.MustCompile(`-- right rows: (.*)\n-- wrong on: (.*)\n`)

// Each script states its right rows, and releases that are known to get it wrong.
// On any release, it must fail exactly if the engine gives other rows.
func TestRegressionScripts(t *testing.T) {
	for _, name := range []string{"duckdb", "duckdb-python", "datafusion", "spark"} {
		t.Run(name, func(t *testing.T) {
			spec := target.Spec{Name: name, Timeout: 2 * time.Minute}
			if name != "duckdb" {
				spec.Python = enginetest.Python(t, name)
			}
			r := newReplayer(t, spec)
			paths, err := filepath.Glob("../../corpus/cases/scripts/" + target.Dialect(name) + "/*.sql")
			if err != nil || len(paths) == 0 {
				t.Fatalf("no scripts: %v", err)
			}
			for _, path := range paths {
				text, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				header, result := scriptHeader.FindStringSubmatch(string(text)), judgeFile(t, r, path)
				wrong := slices.Contains(strings.Fields(header[2]), result.Version) || result.Error != "" || spell(result.Actual) != header[1]
				if result.Fails != wrong || !wrong && result.Verdict != oracle.OK || spell(result.Expected) != header[1] {
					t.Errorf("%s on %s is %s (%s): expected %s, actual %s; the right rows are %s", filepath.Base(path), result.Version,
						result.Verdict, result.Reason, spell(result.Expected), spell(result.Actual), header[1])
				}
			}
		})
	}
}

// DataFusion lists distinct values in the order of a hash table, and a rule replaces that table.
func TestAnUnorderedListOnDataFusionIsNoFault(t *testing.T) {
	r := newReplayer(t, target.Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion"), Timeout: time.Minute})
	const table = "CREATE TABLE t (s VARCHAR, g INT) AS VALUES ('a', 1), ('b', 1), ('c', 1), ('d', 2), ('e', 2), ('f', 2), ('g', 1), ('h', 1);\n"
	for _, query := range []string{
		"SELECT array_agg(DISTINCT s) FROM t",
		"SELECT g, array_to_string(array_agg(DISTINCT s), ',') FROM t GROUP BY g",
		"SELECT array_agg(DISTINCT s) FILTER (WHERE g = 1) FROM t",
	} {
		if result := judgeFile(t, r, save(t, "list.sql", table+query)); result.Verdict.Faulty() {
			t.Errorf("%s: %s (%s)", query, result.Verdict, result.Reason)
		}
	}
}

func spell(rows []plan.Row) string {
	if len(rows) == 0 {
		return "none"
	}
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = "(" + strings.Trim(plan.List(row...).String(), "[]") + ")"
	}
	slices.Sort(texts)
	return strings.Join(texts, " ")
}

func TestNoBreakSpacesSeparateWordsAndStayInStrings(t *testing.T) {
	result := judgeFile(t, newReplayer(t, target.Spec{Timeout: time.Minute}), save(t, "pasted.sql", "SELECT\u00a0'a\u00a0b'\u00a0AS\u00a0s"))
	if got := spell(result.Actual); result.Verdict != oracle.OK || got != "('a\u00a0b')" {
		t.Errorf("got %s with %s", result.Verdict, got)
	}
}
