package gen_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func BenchmarkCase(b *testing.B) {
	for name, opt := range map[string]gen.Options{"builtin": {}, "duckdb": {Dialect: sqltext.DuckDB()}} {
		b.Run(name, func(b *testing.B) {
			g, err := gen.New(opt)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for i := uint64(0); b.Loop(); i++ {
				g.Case(1, i)
			}
		})
	}
}
