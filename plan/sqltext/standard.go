package sqltext

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// standard is the SQL that most engines share. It starts from what SQLite and
// PostgreSQL both can say, and probes for the rest.
func standard() *Dialect {
	return &Dialect{
		lacks: setOf("materialized_cte", "asof_join", "distinct_on", "semi_join", "unnest", "collation", "struct", "list",
			"variant", "parquet", "hive", "large",
			decimalAverage, decimalBoolean, doubleBoolean, nonlinearRecursion, groupedRecursion, nestedRecursion),
		syntax: &syntax{
			name: "standard", quote: `"`, list: "%s ARRAY", record: "ROW(%s)", member: " ",
			types:    map[plan.Type]string{plan.Double: "DOUBLE PRECISION"},
			suffixes: map[plan.Type]string{plan.Integer: "", plan.Double: "e0"},
			inexact:  setOf("sum", "length", "year", "month", "day", "ntile"),
			unnest:   "unnest", char: "chr", makeList: "ARRAY[%s]", makeRecord: "ROW(%s)", makeMember: ", ",
			caseless: "NOCASE", plain: true,
			table:  standardTable,
			traits: []trait.Trait{trait.Partitions},
			probes: []construct{booleanResult, "decimal", "date", "timestamp", "add_days", "like", "volatile", "try_cast", "floor",
				divisionError, overflowError, castError, nonFiniteDouble, doubleToInteger, doubleToText, booleanCast, wideCase,
				"window", groupsFrame, frameExclusion, distinctWindow, filteredWindow,
				"grouping_sets", "filtered_aggregate", "ordered_aggregate", "bool_and", "bool_or", "string_agg", distinctStringAgg,
				"full_join", "lateral", "intersect_all", "except_all", "quantified", "row_in",
				"recursive_cte", "recursive_union", derivedRecursion, rereadDraws},
		}}
}

func standardTable(p *printer, t *plan.Table) []string {
	statements := []string{p.createTable(t)}
	var rows []plan.Row
	for _, row := range t.Rows {
		rows = append(rows, slices.Repeat([]plan.Row{row}, max(1, t.Repeat))...)
	}
	if len(rows) > 0 {
		statements = append(statements, "INSERT INTO "+p.ident(t.Name)+" "+p.valuesList(fieldsOf(t), rows, compared, compared))
	}
	return statements
}
