package sqltext

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("trino", trino) }

func trino(s *syntax) {
	s.add("unnest", "struct", "list", "large", "engine_type")
	s.remove("deep_correlation",
		decimalAverage, wideSum, wideDecimal, doubleToInteger, doubleToText, timestampToText, orderedNaN,
		nestedOrder, nestedEquality, unnestedStruct,
		filteredWindow, frameExclusion, unorderedRange, unorderedGroups, looseStringAgg,
		rereadDraws, rereadChoice, nonlinearRecursion, nestedRecursion, cyclicRecursion, recursionFromChoice,
		lateralCondition, correlatedOuterJoin, correlatedRowIn, unliftedCorrelation)
	s.traits = []trait.Trait{trait.Slow, trait.SignedZero, trait.Partitions}

	s.types[plan.Timestamp] = "TIMESTAMP(6)" // A plain TIMESTAMP counts milliseconds.
	s.boundedText = true
	s.functions["add_days"] = "date_add('day', {1}, {0})"
	s.aggregates["string_agg"] = "listagg"
	s.withinGroup, s.orderedOffsets = true, true
	s.offsetFirst, s.recursiveColumns, s.unnestInFrom = true, true, true
	s.setParentheses = false // An operand may not start with WITH, even in them.
	s.nulls = "last"
	s.list, s.record = "ARRAY({0})", "ROW({0})"
	s.makeList, s.makeRecord, s.makeMember = "ARRAY[{0}]", "ROW({0})", "{1} AS {2}"
	s.setting, s.declaresKeys = "SET SESSION {0} = {1}", false
	s.keyComments, s.oneKeyComment = true, true
	s.table = trinoTable
}

// trinoTable stores a partition with an INSERT of its own. Each makes a page, and the splits share out the pages.
func trinoTable(p *printer, t *plan.Table) []string {
	statements := []string{p.createTable(t)}
	if len(t.Rows) == 0 {
		return statements
	}
	fields, size := fieldsOf(t), (len(t.Rows)-1)/max(1, t.Partitions)+1
	for rows := range slices.Chunk(t.Rows, size) {
		query := p.valuesList(fields, rows, compared, compared)
		if t.Repeat > 1 {
			query = stacked("SELECT v.*", "FROM "+parenthesize(query)+" AS v",
				"CROSS JOIN UNNEST("+trinoCopies(t.Repeat)+") AS copies(n)")
		}
		statements = append(statements, "INSERT INTO "+p.ident(t.Name)+" "+query)
	}
	return statements
}

// trinoCopies spells an array of n elements. Trino's functions for that stop at 10,000.
func trinoCopies(n int) string {
	if n <= 10_000 {
		return "sequence(1, " + strconv.Itoa(n) + ")"
	}
	return "split(rpad('', " + strconv.Itoa(n-1) + ", ','), ',')"
}
