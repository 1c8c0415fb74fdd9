package finding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// weight says how much a condition tells of the bug that needs it.
type weight int

const (
	// scene only feeds a bug or makes it visible, so two cases of one bug often differ in it.
	scene weight = iota
	// clause is a part of a window that has code of its own. It tells two bugs apart, and is no evidence that two are one.
	clause
	// shape is a common operator or type.
	shape
	// decisive is a shape that seldom only feeds a bug: a step that breaks a plan
	// with it, and not without, has a fault in its code for that shape.
	decisive
	// rare is a construct that has code of its own in an optimizer.
	rare
	// hazard is data that breaks an assumption, whichever operator makes it.
	hazard
)

// condition is a property of a case that a fault may need.
type condition struct {
	words  string
	weight weight
}

// conditions is the table of them. A name that is a [plan.Feature] holds where the case has that
// feature; the others are found by [survey]. Run folders keep the names, so they must not change.
var conditions = map[string]condition{
	"equal_twins":  {"values that are equal but not identical", hazard},
	"unique_nulls": {"a UNIQUE column that holds NULL twice", hazard},
	"unnested_key": {"a key that UNNEST repeats", hazard},
	"past_prepare": {"a change to a table after PREPARE", hazard},
	"nan":          {"a NaN", hazard},

	"volatile_filter":    {"random() in a condition", rare},
	"volatile_column":    {"random() in a computed column", rare},
	"two_draws":          {"random() twice in one expression", rare},
	"correlated":         {"a correlated subquery", rare},
	"offset":             {"an OFFSET", rare},
	"recursive_cte":      {"a recursive CTE", rare},
	"grouping_sets":      {"grouping sets", rare},
	"ordered_aggregate":  {"ORDER BY in an aggregate", rare},
	"filtered_aggregate": {"FILTER on an aggregate", rare},
	"distinct_aggregate": {"DISTINCT in an aggregate", rare},
	"distinct_on":        {"DISTINCT ON", rare},
	"asof_join":          {"an ASOF join", rare},
	"unnest":             {"UNNEST", rare},
	"in_list":            {"an IN list", rare},
	"try_cast":           {"TRY_CAST", rare},
	"row_in":             {"several columns before IN", rare},
	"null_safe":          {"IS [NOT] DISTINCT FROM", rare},
	"truth_test":         {"IS TRUE or IS FALSE", rare},
	"large":              {"a table of over 2048 rows", rare},
	"composite_key":      {"a key of several columns", rare},
	"repeated_key":       {"one expression twice among the keys that group or sort", rare},
	"sort_order":         {"a declared sort order", rare},
	"file_type":          {"a file whose column has another type than its table's", rare},

	"full_join":      {"a FULL JOIN", decisive},
	"keys":           {"a key", decisive},
	"many_rows":      {"a table of over 32 rows", decisive},
	"total":          {"an aggregate without GROUP BY", decisive},
	"limit":          {"a LIMIT", decisive},
	"top_n":          {"an ORDER BY for the LIMIT or the OFFSET", decisive},
	"missing_column": {"a file that lacks a column of its table", decisive},
	"set_operation":  {"a set operation that compares rows", decisive},
	"union_distinct": {"", decisive}, // an engine plans it as DISTINCT; the set operation has the words
	"window":         {"a window function", decisive},
	"outer_join":     {"an outer join", decisive},
	"shared_cte":     {"a CTE that is read twice", decisive},
	"hive":           {"hive partitions", decisive},
	"collation":      {"a collation", decisive},
	"built_struct":   {"a STRUCT that the query builds", decisive},
	"or":             {"OR", decisive},
	"like":           {"LIKE", decisive},

	"join":            {"a join", shape},
	"exists":          {"EXISTS", shape},
	"in_or_any":       {"IN or ANY over a subquery", shape},
	"scalar_subquery": {"a scalar subquery", shape},
	"aggregate":       {"an aggregation", shape},
	"distinct":        {"DISTINCT", shape},
	"window_frame":    {"a window frame", shape},
	"union_all":       {"UNION ALL", shape},
	"parquet":         {"a Parquet table", shape},
	"variant":         {"a VARIANT", shape},
	"struct":          {"a STRUCT", shape},
	"list":            {"a list", shape},
	"engine_type":     {"", shape}, // the type's own condition has the words

	"own_order":      {"ORDER BY inside the call of a window function", clause},
	"ignore_nulls":   {"IGNORE NULLS", clause},
	"partition":      {"PARTITION BY", clause},
	"partition_keys": {"several keys after PARTITION BY", clause},

	"past_index":        {"an index", rare},
	"past_check":        {"a CHECK constraint", rare},
	"past_delete":       {"a deleted row", shape},
	"past_update":       {"an updated row", shape},
	"past_add_column":   {"an added column", shape},
	"past_alter_column": {"a column whose type was changed", shape},
	"past_analyze":      {"ANALYZE", scene},
	"past_compact":      {"a checkpoint", scene},
	"past_reopen":       {"a reopened file", shape},
	"past_begin":        {"an open transaction", shape},

	"prepared": {"a prepared statement", rare},
	"insert":   {"INSERT .. SELECT", rare},
	"delete":   {"a DELETE", rare},
	"update":   {"an UPDATE", rare},

	"null":         {"a NULL in a table", scene},
	"infinity":     {"an infinity", scene}, // it may only stand for a large value, which the shrinker cannot halve
	"empty_table":  {"an empty table", scene},
	"not_null":     {"a NOT NULL column", scene},
	"lateral":      {"LATERAL", scene},
	"cte":          {"a CTE", scene},
	"filter":       {"a filter", scene},
	"sort":         {"ORDER BY", scene},
	"computed_key": {"a computed key that sorts or groups", scene},
	"case":         {"CASE or COALESCE", scene},
	"cast":         {"a cast", scene},
	"view":         {"a view", scene},
}

// Conditions that the table cannot list carry their subject after a prefix.
const (
	callPrefix    = "call:"
	settingPrefix = "set:"
	typePrefix    = "type:"
	// pastPrefix marks an event of a table's past, by its kind.
	pastPrefix = "past_"
	// flagPrefix marks a setting that is off by default.
	flagPrefix = "flag:"
	// textPrefix marks a script without a plan, by its hash: it is like no other case.
	textPrefix = "text:"
)

func conditionNamed(name string) condition {
	prefix, subject, _ := strings.Cut(name, ":")
	switch prefix + ":" {
	case callPrefix:
		return condition{"a call of " + subject, decisive}
	case typePrefix:
		return condition{"the type " + subject, shape}
	case settingPrefix:
		return condition{"the setting " + subject, scene}
	case flagPrefix:
		return condition{"the setting " + subject + " (off by default)", shape}
	case textPrefix:
		return condition{"", rare}
	}
	return conditions[name]
}

// conditionsOf returns the sorted names of the conditions that hold for c.
func conditionsOf(c *plan.Case, offByDefault []string) []string {
	s := survey{}
	for name := range c.Settings {
		s.note(flagPrefix+name, slices.Contains(offByDefault, name))
		s.note(settingPrefix+name, !slices.Contains(offByDefault, name))
	}
	if c.Query == nil {
		s.text(c)
	} else {
		s.plan(c)
	}
	return slices.Sorted(maps.Keys(s))
}

// weighing returns the conditions that have at least that weight.
func weighing(names []string, least weight) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return conditionNamed(name).weight < least })
}

// inWords describes conditions, the most telling first.
func inWords(names []string) (words []string) {
	byWeight := slices.SortedStableFunc(slices.Values(names), func(a, b string) int {
		return cmp.Compare(conditionNamed(b).weight, conditionNamed(a).weight)
	})
	for _, name := range byWeight {
		if text := conditionNamed(name).words; text != "" {
			words = append(words, text)
		}
	}
	return words
}
