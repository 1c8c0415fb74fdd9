package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/oracle"
)

// pairs returns a test file that adds a row and asks a query, so many times.
func pairs(n int) string {
	var text strings.Builder
	text.WriteString("statement ok\nCREATE TABLE t (a INT)\n\n")
	for i := range n {
		fmt.Fprintf(&text, "statement ok\nINSERT INTO t VALUES (%d)\n\n", i)
		text.WriteString("query I\nSELECT count(*) FROM t WHERE a > 3\n----\n0\n\n")
	}
	return text.String()
}

func BenchmarkTestFile(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r, path := onHost(b), save(b, "pairs.test", pairs(n))
			judgeFile(b, r, save(b, "start.sql", "SELECT 1"))
			for b.Loop() {
				if judged, err := r.Judge(b.Context(), path); err != nil || len(judged.Results) != n {
					b.Fatalf("got %d results and %v", len(judged.Results), err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*n), "ms/pair")
		})
	}
}

func BenchmarkLongInsert(b *testing.B) {
	rows := make([]string, 300_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("(%d, 'row %d')", i, i%100)
	}
	setup := []string{"CREATE TABLE t (a INT, s VARCHAR)", "INSERT INTO t VALUES " + strings.Join(rows, ",")}
	const query = "SELECT count(*) FROM t WHERE a > 3"
	b.Run("engine", func(b *testing.B) {
		for b.Loop() {
			e := target.Host()
			if _, err := e.Run(b.Context(), engine.Request{Setup: setup, SQL: query}); err != nil {
				b.Fatal(err)
			}
			e.Close()
		}
	})
	b.Run("replay", func(b *testing.B) {
		path := save(b, "long.sql", strings.Join(append(setup, query), ";\n"))
		for b.Loop() {
			if result := judgeFile(b, onHost(b), path); result.Verdict != oracle.OK {
				b.Fatalf("got %s: %s", result.Verdict, result.Reason)
			}
		}
	})
}
