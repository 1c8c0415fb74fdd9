package script

import (
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// fileFormats are the extensions by which an engine may take a bare name for a file.
var fileFormats = words(`csv tsv parquet json jsonl ndjson gz zst`)

// scanUsed scans the definitions that the statements so far use, and those that these use.
func (d *nondeterminism) scanUsed(definitions []definition) {
	unused := slices.Clone(definitions)
	for next := 0; next < len(d.read); next++ {
		user := d.read[next].nodes
		usesAny := computesNames(user)
		unused = slices.DeleteFunc(unused, func(def definition) bool {
			used := usesAny || uses(user, def.name)
			if used {
				d.scanStatement(def.statement, false)
			}
			return used
		})
	}
}

// uses reports whether a name occurs, if only in a string: table functions take names that way.
func uses(s outline.Seq, name string) bool {
	return name != "" && s.Count(func(n outline.Node) bool {
		return n.Name() == name || n.Kind == sqlread.String && hasWord(n.Text, name)
	}) > 0
}

// computesNames reports whether a statement reads a table whose name is an expression.
func computesNames(s outline.Seq) bool {
	for i, n := range s {
		args := s.At(i + 1).Inner
		literal := len(args) == 1 && args[0].Kind == sqlread.String
		if n.Is("query_table", "IDENTIFIER") && len(args) > 0 && !literal || computesNames(n.Inner) {
			return true
		}
	}
	return false
}

// unknownView returns a name that the script reads, and that is neither a table nor defined in its text:
// a view that was renamed or attached, say. It takes an engine that lists its tables.
func (t *trial) unknownView(ctx context.Context) string {
	names := t.undefinedSources()
	if len(names) == 0 || t.reading.Catalog.Tables == "" {
		return ""
	}
	tables, _ := t.recall(ctx, t.reference, withSQL(t.c, t.reading.Catalog.Tables)) // with no list, any may be a view
	for _, row := range tables {
		table, _ := t.scanner.reader.Read(ctx, row[0].Text()) // a name that cannot be read matches nothing
		names = slices.DeleteFunc(names, func(name string) bool { return name == table.Last().Name() })
	}
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

// undefinedSources lists the names in FROM clauses that the script does not create.
func (t *trial) undefinedSources() (names []string) {
	inputs, _ := t.inputs()
	for _, in := range inputs {
		for _, source := range in.sources {
			name := relationName(source.Table)
			isFile := fileFormats[name] || strings.Contains(name, ".")
			isCTE := slices.ContainsFunc(slices.Concat(in.CTEs, in.Defines), func(cte outline.CTE) bool {
				return cte.Name() == name
			})
			if name != "" && !isFile && !isCTE && !slices.Contains(t.defined, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// relationName returns the last part of a source's name, or nothing for a subquery, a call or a string.
func relationName(table outline.Seq) string {
	if len(table) > 2 && table[1].Is(":") {
		table = table[2:]
	}
	for len(table) > 2 && table[1].Is(".") {
		table = table[2:]
	}
	if table.At(1).Is("(") || table[0].Is("LATERAL", "VALUES") {
		return ""
	}
	return table[0].Name()
}
