package sqltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("spark", spark) }

func spark(s *syntax) {
	s.add("semi_join", "unnest", "collation", "struct", "list", "variant", "parquet", "hive", "large", "engine_type")
	s.remove("quantified", "deep_correlation",
		decimalAverage, wideDecimal, floatFloor, doubleToText, likeBackslash, variantFraction, nestedOrder,
		distinctWindow, groupsFrame, frameExclusion, unorderedRange, rereadChoice, nonlinearRecursion, groupedRecursion,
		volatileJoin, outerInRecursion, outerOnPaddedSide, outerInSemiJoin, outerBelowGroupingSets, subqueryAcrossJoin,
		correlatedScalarKey, outerInOrder)
	s.probe("recursive_union", filteredWindow, overflowError, divisionError, castError)
	s.traits = []trait.Trait{trait.Slow, trait.Partitions}

	s.quote = "`"
	s.types = map[plan.Type]string{plan.Varchar: "STRING", plan.Timestamp: "TIMESTAMP_NTZ"}
	s.suffixes = map[plan.Type]string{plan.SmallInt: "S", plan.Integer: "", plan.BigInt: "L", plan.Double: "D"}
	s.backslash, s.likeEscapes = true, true
	s.caseless = "UTF8_LCASE"
	s.functions["div"] = "{0} DIV {1}"
	s.functions["floor"] = "CAST(floor({0}) AS DOUBLE)"
	s.functions["add_days"] = "date_add({0}, {1})"
	s.inexact = setOf("length", "year", "month", "day", "div", "row_number", "rank", "dense_rank", "ntile")
	s.rounding = map[plan.Kind]string{plan.KindDecimal: "round", plan.KindDouble: "rint"}
	s.withinGroup, s.orderedRanking = true, true
	s.semi, s.nulls = "LEFT ", "smallest"
	s.list, s.member, s.makeList, s.unnest = "ARRAY<{0}>", "{0}: {1}", "array({0})", "explode"
	s.toObject, s.emptyObject, s.variantGet = "to_variant_object({0})", "parse_json('{}')", sparkVariantGet
	s.bareSettings, s.tablesAreViews = true, true
	s.preamble, s.table, s.parquet = sparkKeepTables, sparkTable, sparkParquet
}

func sparkVariantGet(p *printer, variant string, path []string, t plan.Type, try bool) string {
	steps := spelled(path, func(step string) string {
		if isWords(step, "") {
			return "." + step
		}
		return `["` + step + `"]`
	})
	arguments := variant + ", " + p.text("$"+strings.Join(steps, "")) + ", " + p.text(p.typeName(t))
	return when(try, "try_") + "variant_get(" + arguments + ")"
}

// sparkKeepTables makes a view of VALUES behave as a table. Spark would compute
// filters and projections over it while planning, and leave its other rules no work.
func sparkKeepTables(tables []*plan.Table) []string {
	if !slices.ContainsFunc(tables, func(t *plan.Table) bool { return len(t.Files) == 0 && !t.View }) {
		return nil
	}
	const rule = "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation"
	return []string{"SET spark.sql.optimizer.excludedRules = " + rule}
}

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
