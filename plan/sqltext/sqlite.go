package sqltext

import (
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func init() { register("sqlite", sqlite) }

func sqlite(s *syntax) {
	s.add("materialized_cte")
	s.add("insert", "delete", "update") // PREPARE is no statement of its SQL.
	s.probe("past")
	s.remove("lateral", "grouping_sets", "intersect_all", "except_all", "quantified", "decimal", "try_cast",
		// A boolean is an integer, and a date is text.
		booleanResult, timeResult,
		// These give NULL, a float or 0, and no error.
		divisionError, overflowError, castError,
		wideSum, nulCharacter, nonFiniteDouble, doubleToInteger, doubleToText, wideCase, distinctWindow, distinctStringAgg,
		// Its manual lets it compute a CTE with no hint again for each read.
		rereadDraws, rereadChoice,
		nonlinearRecursion, groupedRecursion, derivedRecursion, nestedRecursion)

	s.traits = []trait.Trait{trait.RedrawsSubqueries, trait.Quick}

	s.types = map[plan.Type]string{plan.Double: "REAL", plan.Varchar: "TEXT", plan.Date: "TEXT", plan.Timestamp: "TEXT"}
	s.suffixes = map[plan.Type]string{plan.SmallInt: "", plan.Integer: "", plan.BigInt: "", plan.Double: ""}
	s.dateKeywords = false
	s.char = "char"

	// random() is any 64-bit integer.
	s.functions["random"] = "(random() / 18446744073709551616.0 + 0.5)"
	s.functions["year"] = "CAST(substr({0}, 1, 4) AS INTEGER)"
	s.functions["month"] = "CAST(substr({0}, 6, 2) AS INTEGER)"
	s.functions["day"] = "CAST(substr({0}, 9, 2) AS INTEGER)"
	s.functions["add_days"] = "date({0}, {1} || ' days')"
	s.aggregates = map[string]string{"bool_and": "min", "bool_or": "max"}
	s.casts = map[string]string{
		"BOOLEAN AS VARCHAR": "(CASE {0} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)",
		"DATE AS TIMESTAMP":  "datetime({0})",
		"TIMESTAMP AS DATE":  "substr({0}, 1, 10)",
	}
	for _, number := range []plan.Type{plan.SmallInt, plan.Integer, plan.BigInt, plan.Double} {
		s.casts[string(number)+" AS BOOLEAN"] = "({0} <> 0)"
	}

	s.valuesTables, s.setParentheses, s.loneOffset = false, false, false
	s.sortByPosition, s.aggregatesByItems = true, true
	s.nulls = "smallest"
	s.setting = "PRAGMA {0} = {1}"
	s.events = map[plan.EventKind]string{plan.Analyzed: "ANALYZE {0}"}
}
