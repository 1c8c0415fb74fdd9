package eval_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// generated returns queries as the generator writes them.
func generated(tb testing.TB, count int, without ...plan.Feature) []plan.Node {
	g, err := gen.New(gen.Options{Without: without})
	if err != nil {
		tb.Fatal(err)
	}
	queries := make([]plan.Node, count)
	for i := range queries {
		queries[i] = g.Case(1, uint64(i)).Query
	}
	return queries
}

func BenchmarkRun(b *testing.B) {
	queries := generated(b, 2000, "large")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_, _ = eval.Run(queries[i%len(queries)], eval.Options{})
	}
}

func BenchmarkEnumerate(b *testing.B) {
	queries := generated(b, 2000)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_, _ = eval.Enumerate(queries[i%len(queries)], eval.Options{})
	}
}
