package sqltext

import (
	"strconv"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func spark() *Dialect {
	return &Dialect{
		lacks: setOf("materialized_cte", "asof_join", "distinct_on", "quantified", "deep_correlation",
			decimalAverage, wideDecimal, floatFloor, doubleToText, likeBackslash, variantFraction, nestedOrder,
			distinctWindow, groupsFrame, frameExclusion, unorderedRange, rereadChoice, nonlinearRecursion, groupedRecursion,
			volatileJoin, outerInRecursion, outerOnPaddedSide, outerInSemiJoin, outerBelowGroupingSets, subqueryAcrossJoin,
			correlatedScalarKey, outerInOrder),
		syntax: &syntax{
			name: "spark", quote: "`", list: "ARRAY<%s>", record: "STRUCT<%s>", member: ": ",
			types:    map[plan.Type]string{plan.Varchar: "STRING", plan.Timestamp: "TIMESTAMP_NTZ"},
			suffixes: map[plan.Type]string{plan.SmallInt: "S", plan.Integer: "", plan.BigInt: "L", plan.Double: "D"},
			inexact:  setOf("length", "year", "month", "day", "div", "row_number", "rank", "dense_rank", "ntile"),
			rounding: map[plan.Kind]string{plan.KindDecimal: "round", plan.KindDouble: "rint"},
			unnest:   "explode", semi: "LEFT ", char: "chr", makeList: "array(%s)", makeRecord: "named_struct(%s)", makeMember: ", ",
			caseless: "UTF8_LCASE", likeEscapes: true, backslash: true,
			table: sparkTable, parquet: sparkParquet,
			traits: []trait.Trait{trait.Slow, trait.Partitions},
			probes: []construct{"recursive_union", filteredWindow, overflowError, divisionError, castError},
		}}
}

// sparkKeepTables makes a view of VALUES behave as a table. Spark would compute
// filters and projections over it while planning, and leave its other rules no work.
const sparkKeepTables = "SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation"

// sparkTable makes a view: a real table costs two jobs and files on disk.
// Spark has no constraints to declare, and sees for itself where no value is NULL.
func sparkTable(p *printer, t *plan.Table) []string {
	query := p.repeated(t, p.selectRows(fieldsOf(t), t.Rows), "explode(sequence(1, "+strconv.Itoa(t.Repeat)+"))")
	if t.Partitions > 1 {
		query = "SELECT /*+ REPARTITION(" + strconv.Itoa(t.Partitions) + ") */" + query[len("SELECT"):]
	}
	return []string{stacked("CREATE TEMPORARY VIEW "+p.ident(t.Name)+" AS", query)}
}

func sparkParquet(p *printer, t *plan.Table, dir string) []string {
	l := p.layoutOf(t)
	// Each write owns a folder, so the file's number is one more hive column.
	step := fresh("file", "", func(name string) bool { return t.Index(name) >= 0 })
	var statements []string
	for i, f := range l.files {
		options := ""
		if f.RowGroup > 0 && f.RowGroup < len(f.Rows) {
			options = " OPTIONS ('parquet.block.row.count.limit' '" + strconv.Itoa(f.RowGroup) + "')"
		}
		statements = append(statements, stacked("INSERT OVERWRITE DIRECTORY "+p.text(l.folder(dir, f)+step+"="+strconv.Itoa(i))+
			" USING parquet"+options, p.selectRows(f.Columns, f.Rows)))
	}
	return append(statements, stacked("CREATE TEMPORARY VIEW "+p.ident(t.Name)+" "+definitions(spelled(fieldsOf(t), p.declaration)),
		"USING parquet OPTIONS (path "+p.text(dir)+")"))
}
