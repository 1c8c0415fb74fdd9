package sqltext

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("postgres", postgres) }

func postgres(s *syntax) {
	s.add("materialized_cte", "distinct_on", "list", "unnest", "large", "engine_type")
	s.add("prepared", "insert", "delete", "update")
	s.remove("try_cast", decimalAverage, decimalBoolean, doubleBoolean, doubleToText, likeBackslash,
		nestedList, floatOverflow, nulCharacter, wideSum, engineExtreme,
		distinctWindow, unequalFullJoin, nonlinearRecursion, groupedRecursion)
	// These are for other engines that speak the protocol, and for a database's own locale.
	s.probe(wideCase, "materialized_cte", "distinct_on", "list", "unnest", "lateral", "grouping_sets", "recursive_cte",
		groupsFrame, frameExclusion, ignoreNulls, intervalOffset, "past")
	s.traits = []trait.Trait{trait.SignedZero, trait.Partitions, trait.Quick}

	s.types = map[plan.Type]string{plan.Double: "DOUBLE PRECISION", plan.Varchar: "TEXT"}
	// 1e0 is a NUMERIC.
	s.suffixes = map[plan.Type]string{plan.Integer: ""}
	s.likeEscapes, s.untypedText = true, true
	s.binary = `"C"`

	s.functions["substring"] = "substr({0}, CAST({1} AS INTEGER), CAST({2} AS INTEGER))"
	s.aggregates = map[string]string{"min(BOOLEAN)": "bool_and", "max(BOOLEAN)": "bool_or"}
	s.argumentTypes = map[string]string{}
	for _, integer := range []plan.Type{plan.SmallInt, plan.Integer, plan.BigInt} {
		// The average of integers is a NUMERIC, rounded to fewer digits than a DOUBLE needs.
		s.argumentTypes["avg("+string(integer)+")"] = string(plan.Double)
	}
	// Only INTEGER casts to and from BOOLEAN.
	for _, integer := range []string{"SMALLINT", "BIGINT"} {
		s.casts[integer+" AS BOOLEAN"] = "({0} <> 0)"
		s.casts["BOOLEAN AS "+integer] = "CAST(CAST({0} AS INTEGER) AS " + integer + ")"
	}
	s.plainFilters = true
	s.inexact = setOf("sum", "length", "year", "month", "day", "ntile")

	// A cast of b is named b too, which would make ORDER BY b ambiguous.
	s.aliasComputed = true
	s.nulls = "largest"
	s.makeList = "ARRAY[{0}]"
	s.events = map[plan.EventKind]string{plan.Analyzed: "ANALYZE {0}"}
	s.altersTypes, s.series = true, "generate_series(1, {0})"
	s.typedParameters = true
	s.table = postgresTable
}

func postgresTable(p *printer, t *plan.Table) []string {
	statements, column := insertedTable(p, t), partitionKey(t)
	if column == "" {
		return statements
	}
	statements[0] += " PARTITION BY HASH (" + p.ident(column) + ")"
	for i := range t.Partitions {
		part := fresh(t.Name+"_part"+strconv.Itoa(i), "", p.isTable)
		statements = slices.Insert(statements, 1+i, "CREATE TABLE "+p.ident(part)+" PARTITION OF "+p.ident(t.Name)+
			" FOR VALUES WITH (MODULUS "+strconv.Itoa(t.Partitions)+", REMAINDER "+strconv.Itoa(i)+")")
	}
	return statements
}

// partitionKey returns the column by which to spread a table, if it has one. Each constraint must include it.
func partitionKey(t *plan.Table) string {
	if t.Partitions < 2 {
		return ""
	}
	for _, c := range t.Columns {
		outside := slices.ContainsFunc(t.Keys, func(k plan.Key) bool {
			return (k.Source == plan.PrimaryKey || k.Source == plan.UniqueKey) && !slices.Contains(k.Columns, c.Name)
		})
		late, _ := lateColumn(t)
		if !outside && c.Type.Kind().Scalar() && late.Column != c.Name {
			return c.Name
		}
	}
	return ""
}
