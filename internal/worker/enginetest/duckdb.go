package enginetest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
)

// EndlessDuckDB is a query that never ends.
const EndlessDuckDB = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"

// TestDuckDB checks a DuckDB build's contract, sandbox, seeds and catalog.
func TestDuckDB(t *testing.T, e engine.Engine) {
	Contract{
		Rule: "top_n", Query: "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Setting: "threads", Value: "2", ShowSetting: "SELECT current_setting('threads')", With: "[[2]]", Without: "[[1]]",
		Endless: EndlessDuckDB,
		ReadCSV: "CREATE VIEW v AS FROM read_csv('in.csv', header = true)",
	}.Test(t, e)
	t.Run("sandbox", func(t *testing.T) { sandbox(t, e) })
	t.Run("seed", func(t *testing.T) {
		var draws []float64
		for _, seed := range []uint64{1 << 63, 7, 1 << 63} {
			resp, err := e.Run(t.Context(), engine.Request{SQL: "SELECT random()", Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			draws = append(draws, resp.Answers[0][0][0].Float())
		}
		if draws[0] != draws[2] || draws[0] == draws[1] {
			t.Errorf("seeds a, b, a drew %v", draws)
		}
	})
	t.Run("too large", func(t *testing.T) {
		WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM range(1000001)"}, engine.TooLarge, "1000000 rows")
	})
	t.Run("functions", func(t *testing.T) {
		info, err := e.Describe(t.Context())
		for name, want := range map[string]bool{"levenshtein": true, "setseed": false, "nextval": false, "repeat": false} {
			if got := slices.ContainsFunc(info.Functions, func(f engine.Function) bool { return f.Name == name }); got != want {
				t.Errorf("%s listed: %v (%v)", name, got, err)
			}
		}
	})
}

func sandbox(t *testing.T, e engine.Engine) {
	dir := t.TempDir()
	file := filepath.Join(dir, "in.csv")
	if err := os.WriteFile(file, []byte("n\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM read_csv('" + file + "')"}, engine.Rejected, "Permission")
	for statement, text := range map[string]string{
		"COPY (SELECT 2 AS n) TO '" + file + "'": "Permission",
		"SET enable_external_access = true":      "Cannot",
		"SET profiling_output = '" + file + "'":  "cannot be set",
	} {
		WantFailure(t.Context(), t, e, engine.Request{Setup: []string{statement}, SQL: "SELECT 1"}, engine.BadSetup, text)
	}
	Want(t, e, engine.Request{Setup: []string{"COPY (SELECT 2 AS n) TO 'in.csv'"}, Dir: dir, SQL: "FROM 'in.csv'"}, "[[2]]")
	if text, err := os.ReadFile(file); string(text) != "n\n1\n" {
		t.Errorf("the script's own file is now %q (%v)", text, err)
	}
	hive := []string{"COPY (SELECT 1 AS a, 2 AS b) TO 'h' (FORMAT parquet, PARTITION_BY (b))"}
	for range 2 { // DuckDB refuses to write into a folder that is left over
		Want(t, e, engine.Request{Setup: hive, Fresh: true, SQL: "FROM 'h/*/*.parquet'"}, "[[1 2]]")
	}
}
