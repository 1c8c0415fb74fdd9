package script

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// reversed returns the case with its rows in the opposite order: those that its tables store,
// and those that its query and views spell out.
func (t *trial) reversed(ctx context.Context) *plan.Case {
	statements := slices.Clone(t.read)
	tables, rowID := t.reading.Catalog.Tables, t.reading.Probing.RowID
	restores := tables != "" && rowID != ""
	for i := 0; !restores && i < len(t.c.Setup); i++ {
		if !slices.ContainsFunc(t.read, func(s statement) bool { return s.position == i }) {
			nodes, _ := t.scanner.reader.Read(ctx, t.c.Setup[i]) // a statement that cannot be read stays as it is
			statements = append(statements, statement{nodes, i})
		}
	}
	all := edits{}
	for _, s := range statements {
		all[s.position] = append(all[s.position], reversedValues(s)...)
	}
	out := all.apply(t.c)
	if !restores {
		return out
	}
	names, _ := t.recall(ctx, t.reference, withSQL(t.c, tables)) // with no names, only VALUES change
	for _, row := range names {
		if name := row[0].Text(); name != "" {
			out.Setup = append(out.Setup,
				"CREATE OR REPLACE TEMP TABLE planfuzz_rows AS SELECT * FROM "+name+" ORDER BY "+rowID+" DESC",
				"DELETE FROM "+name,
				"INSERT INTO "+name+" SELECT * FROM planfuzz_rows")
		}
	}
	return out
}

// reversedValues turns each list of VALUES round, unless its order decides what a table holds.
func reversedValues(s statement) (changes []outline.Edit) {
	if s.nodes.Index("CONFLICT", "REPLACE", "IGNORE") >= 0 && s.nodes.At(0).Is("INSERT") {
		return nil
	}
	s.visit(outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
		rows := run.Split(",")
		if scope.Clause != "VALUES" || scope.Outer != nil || len(rows) < 2 {
			return
		}
		if all(rows, func(row outline.Seq) bool { return len(row) == 1 }) {
			slices.Reverse(rows)
			changes = append(changes, run.Replace(joined(rows)))
		}
	}})
	return changes
}
