package script

import (
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// reversed returns the case with its tables' rows stored in the opposite order,
// or nil if it has none whose order can be changed.
func (t *trial) reversed(ctx context.Context) *plan.Case {
	if t.has("rowid") {
		return nil
	}
	out := withSQL(t.c, t.c.SQL)
	out.Setup = slices.Clone(out.Setup)
	if t.info.Dialect == "duckdb" {
		tables, _ := t.recall(ctx, t.reference, withSQL(t.c, "SELECT database_name, schema_name, table_name FROM duckdb_tables() WHERE estimated_size > 1"))
		for _, table := range tables {
			name := quote(table[0].Text()) + "." + quote(table[1].Text()) + "." + quote(table[2].Text())
			out.Setup = append(out.Setup, "CREATE OR REPLACE TEMP TABLE planfuzz_rows AS FROM "+name+" ORDER BY rowid DESC",
				"DELETE FROM "+name, "INSERT INTO "+name+" FROM planfuzz_rows")
		}
	} else {
		for i, text := range out.Setup {
			s, _ := t.reader.Read(ctx, text) // a statement that cannot be read stays as it is
			if head, query := s.Parts(); s.At(0).Is("INSERT") && query.At(0).Is("VALUES") {
				var rows []string
				for _, row := range slices.Backward(query[1:].Split(",")) {
					rows = append(rows, row.String())
				}
				out.Setup[i] = head.String() + " VALUES " + strings.Join(rows, ", ")
			}
		}
	}
	if slices.Equal(out.Setup, t.c.Setup) {
		return nil
	}
	return out
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
