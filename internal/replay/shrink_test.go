package replay_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle"
)

// shrunk shrinks a script, checks that the result fails where it is saved, and returns its SQL.
func shrunk(t testing.TB, r *replay.Replayer, path string) (sql string, rows int) {
	t.Helper()
	result := judgeFile(t, r, path)
	if !result.Fails {
		t.Fatalf("the script is %s: %s", result.Verdict, result.Reason)
	}
	rows, err := r.Shrink(t.Context(), result, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(t.TempDir(), "small.sql")
	if err := corpus.Write(out, result.File); err != nil {
		t.Fatal(err)
	}
	if err := replay.CopyData(result.Case, filepath.Dir(out)); err != nil {
		t.Fatal(err)
	}
	if again := judgeFile(t, r, out); !again.Fails {
		t.Errorf("the saved case is %s: %s", again.Verdict, again.Reason)
	}
	text, _ := result.Marshal()
	for line := range strings.Lines(string(text)) {
		if line != "\n" && !strings.HasPrefix(line, "--") && !strings.HasPrefix(line, "SET ") {
			sql += line
		}
	}
	return sql, rows
}

func TestShrinkFindsABuriedFault(t *testing.T) {
	sql, rows := shrunk(t, newReplayer(t, target.Spec{Timeout: 20 * time.Second}), "testdata/report.sql")
	if strings.Count(sql, "\n") > 8 || rows != 2 || !strings.Contains(sql, "EXCEPT") {
		t.Errorf("got %d rows in\n%s", rows, sql)
	}
}

// Its casts keep the evaluator out, and only DuckDB's unoptimized run is wrong.
func TestShrinkFindsOutAWrongReference(t *testing.T) {
	r := newReplayer(t, target.Spec{Name: "duckdb"})
	result := judgeFile(t, r, "testdata/wrong_reference.sql")
	if _, err := r.Shrink(t.Context(), result, time.Hour); err != nil {
		t.Fatal(err)
	}
	if result.Verdict != oracle.ReferenceDisagreement || len(result.Blame) > 0 || len(result.Expected) != 4 {
		t.Errorf("got %s, with the blame %v and the right rows %v", result.Verdict, result.Blame, result.Expected)
	}
}

// Without its array_agg the query has other values, and the unoptimized run still splits the one group.
func TestShrinkFindsOutAWrongReferenceByItsCountOfRows(t *testing.T) {
	r := newReplayer(t, target.Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")})
	result := judgeFile(t, r, "testdata/wrong_reference_datafusion.sql")
	if _, err := r.Shrink(t.Context(), result, time.Hour); err != nil {
		t.Fatal(err)
	}
	if result.Verdict != oracle.ReferenceDisagreement || len(result.Blame) > 0 || len(result.Expected) != 1 {
		t.Errorf("got %s, with the blame %v and the right rows %v", result.Verdict, result.Blame, result.Expected)
	}
}

func TestShrinkKeepsWhatHasNoPlan(t *testing.T) {
	path := save(t, "long.sql", `
CREATE SEQUENCE unused;
CREATE TABLE a (id INTEGER, word VARCHAR COLLATE NOCASE);
INSERT INTO a VALUES (1, 'x');
INSERT INTO a VALUES (2, 'Y');
CREATE TABLE b (word VARCHAR, n INTEGER);
COPY b FROM 'b.csv';
CREATE VIEW rest AS SELECT word FROM a WHERE id > 0 EXCEPT SELECT word FROM b;
SELECT upper(word), 1 + 2 FROM rest WHERE hex(word) = '59' AND length(word) < 9 ORDER BY 1;`)
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), "b.csv"), []byte("word,n\ny,1\nz,2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	want := `CREATE TABLE a (word VARCHAR COLLATE NOCASE);
INSERT INTO a VALUES ('Y');
CREATE TABLE b (word VARCHAR);
INSERT INTO b VALUES ('y');
SELECT 1 FROM (SELECT word FROM a EXCEPT SELECT word FROM b) WHERE hex(word) = '59';
`
	if sql, rows := shrunk(t, newReplayer(t, target.Spec{Timeout: time.Minute}), path); sql != want || rows != 2 {
		t.Errorf("got %d rows in\n%s", rows, sql)
	}
}

// DataFusion is wrong here with its optimizer off too.
func TestShrinkAFaultThatOnlyTheEvaluatorSees(t *testing.T) {
	r := newReplayer(t, target.Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion"), Timeout: time.Minute})
	sql, rows := shrunk(t, r, save(t, "long.sql", `
CREATE TABLE a (k INT, v INT);
INSERT INTO a VALUES (1, 1), (1, 2), (2, 3), (3, 4);
CREATE TABLE b (k INT);
INSERT INTO b VALUES (1), (4);
SELECT k, count(*) AS n FROM (SELECT k FROM a WHERE v < 9 EXCEPT ALL SELECT k FROM b) d GROUP BY k;`))
	if rows > 3 || !strings.Contains(sql, "EXCEPT ALL") || strings.Contains(sql, "GROUP") {
		t.Errorf("got %d rows in\n%s", rows, sql)
	}
}

func BenchmarkShrinkABuriedFault(b *testing.B) {
	for b.Loop() {
		shrunk(b, newReplayer(b, target.Spec{}), "testdata/report.sql")
	}
}
