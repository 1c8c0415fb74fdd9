package duckinfo

import (
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// presets returns the settings that can bear on an answer and are not DuckDB's defaults.
func presets() map[string]string { return map[string]string{"threads": "1", "TimeZone": "UTC"} }

// settingsQuery lists a build's settings, for [knobs].
const settingsQuery = "SELECT name FROM duckdb_settings()"

// knobs returns the knobs among the rows of [settingsQuery]. Most are
// thresholds, moved so that tiny tables take the paths meant for large ones.
func knobs(settings []plan.Row) []engine.Knob {
	knob := func(name string, values ...string) engine.Knob { return engine.Knob{Name: name, Values: values} }
	return slices.DeleteFunc([]engine.Knob{
		knob("threads", "2"),
		knob("prefer_range_joins", "true"),
		knob("merge_join_threshold", "0"),
		knob("nested_loop_join_threshold", "0", "1000"),
		knob("asof_loop_join_threshold", "0"),
		knob("perfect_ht_threshold", "0"),
		knob("ordered_aggregate_threshold", "2"),
		knob("dynamic_or_filter_threshold", "0", "2"),
		knob("late_materialization_max_rows", "0", "1000"),
		knob("index_scan_max_count", "0"),
		knob("approximate_join_order_threshold", "2"),
		knob("delim_join_as_cte", "false"),
	}, func(k engine.Knob) bool {
		return !slices.ContainsFunc(settings, func(row plan.Row) bool { return row[0].Text() == k.Name })
	})
}

// functionsQuery lists a build's deterministic scalar functions, for [functions].
// A name with any overload that is not deterministic is left out.
const functionsQuery = `SELECT DISTINCT function_name, array_to_string(parameter_types, '|'), return_type
FROM (
  SELECT *, bool_and(coalesce(stability = 'CONSISTENT' AND NOT has_side_effects, false)) OVER (PARTITION BY function_name) AS pure
  FROM duckdb_functions() WHERE function_type = 'scalar' AND internal
)
WHERE pure AND varargs IS NULL AND len(parameter_types) BETWEEN 1 AND 4
ORDER BY ALL`

var (
	callable = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	unsafe   = regexp.MustCompile(`^(` + strings.Join([]string{
		// They read the session, the catalog, files, statistics or the plan.
		`current_.*|.*_setting|getenv|getvariable|in_search_path|.*stats.*|alias|.*typeof|vector_type|.*_type|version|txid_.*`,
		`age|.*_sql|.*_plan|.*_log.*_message|duckdb_.*|check_.*|error|sleep.*|.*_state|finalize|combine`,
		// A small argument can ask for a huge result.
		`repeat|[lr]pad|range|generate_series|bar|to_base|.*_resize|bitstring|format|printf|factorial`,
		// Keywords with a syntax of their own, and the several hundred collations.
		`position|icu_.*|create_sort_key`,
	}, "|") + `)$`)
)

// functions returns the rows of [functionsQuery] that have plan types only
// and are safe to call on any arguments.
func functions(catalog []plan.Row) []engine.Function {
	var safe []engine.Function
	for _, row := range catalog {
		f := engine.Function{Name: row[0].Text(), Result: plan.Type(row[2].Text())}
		for param := range strings.SplitSeq(row[1].Text(), "|") {
			f.Params = append(f.Params, plan.Type(param))
		}
		if callable.MatchString(f.Name) && !unsafe.MatchString(f.Name) && !foreign(f.Result) && !slices.ContainsFunc(f.Params, foreign) {
			safe = append(safe, f)
		}
	}
	return safe
}

// aggregatesQuery lists a build's aggregates and window functions, for [aggregates].
// The parser alone knows the names of SQL's ordered-set aggregates.
const aggregatesQuery = `SELECT DISTINCT function_name, array_to_string(parameter_types, '|'), return_type
FROM duckdb_functions()
WHERE function_type IN ('aggregate', 'window') AND internal AND len(parameter_types) BETWEEN 1 AND 3 AND return_type IS NOT NULL
UNION VALUES ('percentile_cont', 'DOUBLE|DOUBLE', 'DOUBLE'), ('percentile_disc', 'ANY|DOUBLE', 'ANY')
ORDER BY ALL`

var (
	// They estimate, or are for the optimizer's own use.
	unsafeAggregate = regexp.MustCompile(`^(approx_|reservoir_)|_no_overflow$|_state$|^combine`)
	generic         = regexp.MustCompile(`\b[A-Z]\b`)
	otherInteger    = regexp.MustCompile(`^(HUGEINT|UINTEGER|UBIGINT)$`)
)

// aggregates returns the rows of [aggregatesQuery] in the terms of [engine.Info].
func aggregates(catalog []plan.Row) (safe []engine.Function) {
	for _, row := range catalog {
		result := otherInteger.ReplaceAllString(generic.ReplaceAllString(row[2].Text(), "ANY"), "BIGINT")
		f := engine.Function{Name: row[0].Text(), Result: plan.Type(result)}
		for param := range strings.SplitSeq(generic.ReplaceAllString(row[1].Text(), "ANY"), "|") {
			f.Params = append(f.Params, plan.Type(param))
		}
		if callable.MatchString(f.Name) && !unsafeAggregate.MatchString(f.Name) {
			safe = append(safe, f)
		}
	}
	return safe
}

func foreign(t plan.Type) bool {
	switch t.Kind() {
	case plan.KindList:
		return foreign(t.Elem())
	case plan.KindOpaque, plan.KindVariant, plan.KindStruct, plan.KindDecimal:
		return true
	}
	return false
}
