package sqltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("datafusion", dataFusion) }

func dataFusion(s *syntax) {
	s.add("semi_join", "distinct_on", "unnest", "struct", "list", "parquet", "hive", "large", "engine_type")
	s.add("prepared", "insert")
	s.probe("delete", "update")
	s.remove("row_in", "deep_correlation",
		overflowError, decimalAverage, doubleToInteger, doubleToText, timestampToText, decimalBoolean, signedNaN,
		likeBackslash, nestedOrder,
		emptyGroupingSets, frameExclusion, computedDefault, rereadChoice, nonlinearRecursion, nestedRecursion,
		predicateInSelect, subqueryInJoin, correlatedNotIn, unaggregatedScalar, groupedInequality,
		outerInSelect, outerInJoin, outerInRecursion, outerBelowLimit, outerBelowSetOperation)
	s.probe("lateral", "recursive_union", "quantified", "filtered_aggregate", "ordered_aggregate", "add_days",
		uncorrelatedExists, outerBelowJoin, distinctStringAgg, distinctWindow, filteredWindow, negativeZero,
		structDrift, rereadDraws, "sort_order", ignoreNulls, intervalOffset)
	s.traits = []trait.Trait{trait.Partitions}

	s.types[plan.Timestamp] = "TIMESTAMP(6)" // A plain TIMESTAMP counts nanoseconds, and ends in 2262.
	s.suffixes = map[plan.Type]string{plan.BigInt: "", plan.Double: ""}
	s.likeEscapes = true
	s.inexact = setOf("length", "year", "month", "day", "row_number", "rank", "dense_rank", "ntile")
	s.rounding = map[plan.Kind]string{plan.KindDecimal: "round"}
	s.greedyDistinctFrom = true
	s.aliasComputed, s.namesOmitCasts = true, true
	s.semi, s.nulls = "LEFT ", "largest"
	s.subscript = "all"
	s.castsFiles = true
	s.castStoredText = true // A literal has another Arrow type than a column.
	s.typedParameters = true
	s.table, s.parquet = fusionTable, fusionParquet
}

func fusionTable(p *printer, t *plan.Table) []string {
	defer p.intoColumns()()
	fields, rows := fieldsOf(t), ""
	switch {
	case len(t.Rows) == 0:
	case t.Partitions > 1 || t.Repeat > 1:
		// Each branch of the union becomes a partition.
		size := (len(t.Rows)-1)/max(1, t.Partitions) + 1
		rows = " AS " + p.repeated(t, p.selectChunks(fields, t.Rows, size), "unnest(range("+strconv.Itoa(t.Repeat)+"))")
	default:
		rows = " AS " + p.valuesList(fields, t.Rows, compared, compared)
	}
	return []string{p.createTable(t) + rows}
}

func fusionParquet(p *printer, t *plan.Table, dir string) []string {
	if slices.ContainsFunc(t.Files, func(f plan.File) bool {
		return slices.ContainsFunc(f.Partition, func(part plan.PartitionValue) bool { return part.Value.IsNull() })
	}) {
		t = unpartitioned(t) // DataFusion reads no NULL from a path.
	}
	l := p.layoutOf(t)
	dir += "-files" // DataFusion's shell would read a folder with the table's name as that table.
	var statements []string
	for i, f := range l.files {
		var options []string
		if f.RowGroup > 0 && f.RowGroup < len(f.Rows) {
			options = append(options, "'format.max_row_group_size' '"+strconv.Itoa(f.RowGroup)+"'")
		}
		if f.NoStatistics {
			options = append(options, "'format.statistics_enabled' 'none'")
		}
		statements = append(statements, "COPY "+parenthesize(p.selectRows(f.Columns, f.Rows))+" TO "+
			p.text(l.folder(dir, f)+strconv.Itoa(i)+".parquet")+when(len(options) > 0, " OPTIONS ("+strings.Join(options, ", ")+")"))
	}
	order := when(t.SortedBy != "", " WITH ORDER ("+p.ident(t.SortedBy)+" NULLS LAST)")
	return append(statements, stacked("CREATE EXTERNAL TABLE "+p.ident(t.Name)+" "+definitions(spelled(fieldsOf(t), p.declaration)),
		"STORED AS PARQUET"+when(len(l.hive) > 0, " PARTITIONED BY ("+p.fieldNames(l.hive)+")")+order+" LOCATION "+p.text(dir+"/")))
}

// unpartitioned returns t without hive paths. Its rows stay, so a layout stores them.
func unpartitioned(t *plan.Table) *plan.Table {
	out := *t
	out.Files = slices.Clone(t.Files)
	for i := range out.Files {
		out.Files[i].Partition = nil
	}
	return &out
}
