package sqltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("duckdb", duckDB) }

// DuckDB returns the dialect of DuckDB 2.0. Its probes narrow it for releases back to 1.2.
func DuckDB() *Dialect { return builtIn["duckdb"]() }

// Default returns the dialect of a case that names none. It can express the most.
func Default() *Dialect { return DuckDB() }

func duckDB(s *syntax) {
	s.add("materialized_cte", "semi_join", "asof_join", "distinct_on", "unnest", "collation", "struct", "list",
		"parquet", "hive", "large", "engine_type")
	s.add("transaction", "prepared", "insert", "delete", "update")
	s.remove(correlatedRowIn)
	s.probe("variant", "past", structDrift, rereadDraws, divisionError,
		subqueryInOuterJoin, lateralCondition, outerInSemiJoin, outerBelowFullJoin)
	s.probe(callForms...)
	s.traits = []trait.Trait{trait.SignedZero, trait.RowGroups, trait.InsertionOrder}

	s.adapts = true
	s.bytewise = "decode(encode({0}))"
	s.functions["div"] = "{0} // {1}"
	s.inexact = setOf("sum")
	s.nullsInside = true
	s.anywhere, s.hasQualify, s.keyComments = true, true, true
	s.nulls = "last"
	s.record, s.makeRecord, s.makeMember = "STRUCT({0})", "{{0}}", "{0}: {1}"
	s.subscript, s.structsByName = "quoted", true
	s.events = map[plan.EventKind]string{plan.Analyzed: "ANALYZE {0}", plan.Compacted: "CHECKPOINT"}
	s.altersTypes, s.series = true, "unnest(range({0}))"
	s.parquet, s.inFile, s.castsFiles = duckParquet, duckFile, true
}

// duckFile builds a table in a database file of its own, and reads it through a view.
func duckFile(p *printer, t *plan.Table, path string) []string {
	file := p.ident(fresh(t.Name+"_file", "", p.isTable))
	open := []string{"ATTACH " + p.text(path+".db") + " AS " + file, "USE " + file}
	leave := "USE memory"
	reopen := slices.Concat([]string{leave, "DETACH " + file}, open)
	return slices.Concat(
		[]string{"PRAGMA disable_checkpoint_on_shutdown"}, open, p.history(t, reopen),
		[]string{leave, "CREATE VIEW " + p.ident(t.Name) + " AS SELECT * FROM " + file + "." + p.ident(t.Name)})
}

func duckParquet(p *printer, t *plan.Table, dir string) []string {
	l := p.layoutOf(t)
	if len(l.hive) > 0 {
		// PARTITION_BY, the only way to make a folder, writes nothing for no rows.
		l.files = slices.DeleteFunc(l.files, func(f plan.File) bool { return len(f.Rows) == 0 })
	}
	var statements, paths []string
	for i, f := range l.files {
		path, options := p.text(dir+"-"+strconv.Itoa(i)+".parquet"), duckFileOptions(p, f)
		for j, c := range l.hive {
			f = withColumn(f, c, func(int) plan.Value { return f.Partition[j].Value })
		}
		if len(l.hive) > 0 {
			path = p.text(dir)
			options = append(options, "FORMAT parquet", "PARTITION_BY ("+p.fieldNames(l.hive)+")",
				"FILENAME_PATTERN 'f"+strconv.Itoa(i)+"_'", "OVERWRITE_OR_IGNORE")
		}
		// The writer closes a row group only between chunks, and each branch is a chunk.
		statements = append(statements, "COPY "+parenthesize(p.selectChunks(f.Columns, f.Rows, f.RowGroup))+" TO "+path+
			when(len(options) > 0, " ("+strings.Join(options, ", ")+")"))
		paths = append(paths, path)
	}
	source := paths[0]
	if len(l.hive) > 0 {
		names := spelled(l.hive, func(c plan.Field) string { return c.Name })
		source = p.text(dir+strings.Repeat("/*", len(l.hive))+"/*.parquet") + ", hive_types = " +
			p.structText(names, func(i int) string { return p.text(p.typeName(l.hive[i].Type)) })
	} else if len(paths) > 1 {
		source = "[" + strings.Join(paths, ", ") + "]"
	}
	drifts := slices.ContainsFunc(l.files, func(f plan.File) bool { return !slices.Equal(f.Columns, l.files[0].Columns) })
	items := spelled(fieldsOf(t), func(c plan.Field) string { return duckColumn(p, l, c) })
	return append(statements, stacked("CREATE VIEW "+p.ident(t.Name)+" AS", listed("SELECT", items),
		"FROM read_parquet("+source+when(drifts, ", union_by_name = true")+")"))
}

func duckFileOptions(p *printer, f plan.File) []string {
	var options, columns []string
	if f.RowGroup > 0 && f.RowGroup < len(f.Rows) {
		options = append(options, "ROW_GROUP_SIZE "+strconv.Itoa(f.RowGroup))
	}
	var shapes [][]plan.Field
	for _, s := range f.Shredded {
		if stored, _ := field(f.Columns, s.Column); stored.Type != plan.Variant {
			continue
		}
		if !slices.Contains(columns, s.Column) {
			columns, shapes = append(columns, s.Column), append(shapes, nil)
		}
		i := slices.Index(columns, s.Column)
		if _, twice := field(shapes[i], s.Member); !twice {
			shapes[i] = append(shapes[i], plan.Field{Name: s.Member, Type: s.Type})
		}
	}
	if len(columns) > 0 {
		options = append(options, "SHREDDING "+p.structText(columns, func(i int) string {
			return p.text(p.typeName(plan.StructOf(shapes[i]...)))
		}))
	}
	return options
}

// duckColumn spells a column of the view, cast if the files' schemas do not add up to its type.
func duckColumn(p *printer, l layout, c plan.Field) string {
	_, exact := field(l.hive, c.Name)
	name, value := p.ident(c.Name), "NULL"
	for _, f := range l.files {
		if stored, ok := field(f.Columns, c.Name); ok {
			value, exact = name, exact || stored.Type == c.Type
			if stored.Type != c.Type && c.Type.Kind() == plan.KindStruct {
				exact = false
				break
			}
		}
	}
	if exact && c.Type != plan.NoCase {
		return name
	}
	return p.castText("CAST", value, c.Type) + " AS " + name
}
