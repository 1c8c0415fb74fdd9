package sqltext

// construct names something that a dialect may lack: a feature, a function,
// or one of the finer things below. Each is a limit or a difference by design.
// A fault is never one of them: it must stay visible.
type construct string

// No dialect has these.
const (
	oddName         construct = "a_name_with_a_control_character_or_a_twin_in_another_case"
	nestedCollation construct = "a_collation_inside_a_nested_type"
	distinctOrder   construct = "a_distinct_aggregate_ordered_by_other_values"
	idleRecursion   construct = "a_recursive_term_that_never_reads_its_cte" // SQL takes it for a plain UNION
	structCast      construct = "this_cast_of_a_struct"
	engineResult    construct = "an_engine_type_in_the_answer_or_inside_a_nested_type" // only its text can be read back
)

// Values that engines compute or order differently.
const (
	decimalAverage  construct = "decimal_average"   // rounded to a fixed scale
	wideSum         construct = "sum_past_64_bits"  // fails, even if only on the way
	wideDecimal     construct = "wide_decimal"      // loses fraction digits at precision 38
	floatFloor      construct = "float_floor"       // gives an integer, so loses NaN and large values
	doubleToInteger construct = "double_to_integer" // no function rounds half to even
	doubleToText    construct = "double_to_text"
	timestampToText construct = "timestamp_to_text"
	decimalBoolean  construct = "decimal_boolean_cast"
	doubleBoolean   construct = "double_boolean_cast"
	signedNaN       construct = "signed_nan"        // arithmetic can give a NaN that sorts first
	negativeZero    construct = "negative_zero"     // is less than zero
	likeBackslash   construct = "like_backslash"    // escapes in a pattern that is not a literal
	variantFraction construct = "variant_fraction"  // is truncated, or spelled otherwise, on extraction
	nestedOrder     construct = "nested_order"      // NULL members sort first
	nestedEquality  construct = "nested_equality"   // is NULL if a member is
	unnestedStruct  construct = "unnest_of_structs" // gives a column for each field
	orderedNaN      construct = "nan_that_equals_itself"
	nonFiniteDouble construct = "nan_or_infinity"
	booleanResult   construct = "boolean_result"           // comes back as a number
	timeResult      construct = "date_or_timestamp_result" // comes back as text
	booleanCast     construct = "boolean_cast"
	wideCase        construct = "case_of_non_ascii_text"
	nestedList      construct = "list_of_lists" // must be rectangular, and unnests to its leaves
	structDrift     construct = "struct_drift"  // a file's struct has other fields than the table's
)

// Errors that some engines do not raise: they give NULL, wrap around or widen.
const (
	divisionError construct = "division_by_zero"
	overflowError construct = "integer_overflow"
	castError     construct = "failing_cast"
)

// Errors that only some engines raise.
const (
	floatOverflow construct = "double_overflow" // or underflow
	nulCharacter  construct = "nul_in_text"
)

// Aggregates and windows.
const (
	emptyGroupingSets construct = "empty_grouping_sets"
	distinctWindow    construct = "distinct_window"
	filteredWindow    construct = "filtered_window"
	distinctStringAgg construct = "distinct_string_agg"
	computedDefault   construct = "computed_lag_default"
	groupsFrame       construct = "groups_frame"
	frameExclusion    construct = "frame_exclusion"
	unorderedGroups   construct = "unordered_groups_frame"
	looseStringAgg    construct = "string_agg_without_order_or_as_a_window"
	unorderedRange    construct = "unordered_range_frame"
	engineExtreme     construct = "min_or_max_of_an_engine_type"
)

// Forms of a window call that a dialect lacks unless it lists them.
const (
	ignoreNulls    construct = "ignore_nulls"
	ownOrder       construct = "own_order_in_window"
	intervalOffset construct = "interval_frame_offset"
	computedOffset construct = "computed_frame_offset"
)

var callForms = []construct{ignoreNulls, ownOrder, intervalOffset, computedOffset}

// CTEs. An engine that inlines one computes it again for each read.
const (
	rereadDraws         construct = "reread_volatile_cte"
	rereadChoice        construct = "reread_cte_with_ties"
	nonlinearRecursion  construct = "nonlinear_recursion" // reads itself twice, in a subquery, or on a padded side
	groupedRecursion    construct = "grouped_recursion"
	derivedRecursion    construct = "recursion_through_derived_table"
	cyclicRecursion     construct = "recursion_that_only_union_ends"
	recursionFromChoice construct = "recursion_over_draws_or_ties"
	nestedRecursion     construct = "nested_recursion"
)

// Joins.
const (
	unequalFullJoin  construct = "full_join_without_equality"
	lateralCondition construct = "left_lateral_condition"
	volatileJoin     construct = "volatile_join_condition"
)

// Where a subquery may stand.
const (
	uncorrelatedExists  construct = "uncorrelated_exists"
	predicateInSelect   construct = "in_or_exists_in_select"
	subqueryInJoin      construct = "joined_subquery_in_join" // any but an uncorrelated scalar one
	subqueryInOuterJoin construct = "subquery_in_outer_join"
	subqueryAcrossJoin  construct = "subquery_on_both_join_sides"
	correlatedScalarKey construct = "correlated_scalar_in_join_or_sort"
	correlatedOuterJoin construct = "correlated_subquery_in_outer_join"
	outerInOrder        construct = "outer_column_in_window_or_sort"
)

// Where a subquery may read outer columns.
const (
	unliftedCorrelation    construct = "correlation_beyond_liftable_filters"
	correlatedRowIn        construct = "correlated_row_in"
	correlatedNotIn        construct = "correlated_not_in"
	unaggregatedScalar     construct = "unaggregated_correlated_scalar"
	groupedInequality      construct = "grouped_correlated_inequality"
	outerInSelect          construct = "outer_column_in_select"
	outerInJoin            construct = "outer_column_in_join"
	outerInRecursion       construct = "outer_column_in_recursion"
	outerBelowGroupingSets construct = "outer_column_below_grouping_sets"
	outerBelowLimit        construct = "outer_column_below_limit"
	outerBelowSetOperation construct = "outer_column_below_set_operation"
	outerBelowJoin         construct = "outer_column_below_join"
	outerBelowFullJoin     construct = "outer_column_below_full_join"
	outerInSemiJoin        construct = "outer_column_right_of_semi_join"
	outerOnPaddedSide      construct = "outer_column_on_padded_side"
)

// refinements lists the constructs that a dialect has unless it says otherwise:
// each is a part of some feature, which it must have first.
var refinements = []construct{
	wideSum,
	decimalAverage, wideDecimal, floatFloor, doubleToInteger, doubleToText, timestampToText, decimalBoolean,
	doubleBoolean, signedNaN, negativeZero, likeBackslash, variantFraction, nestedOrder, nonFiniteDouble,
	booleanResult, timeResult, booleanCast, wideCase, structDrift, nestedList, floatOverflow, nulCharacter,
	divisionError, overflowError, castError,
	emptyGroupingSets, distinctWindow, filteredWindow, distinctStringAgg, computedDefault, groupsFrame,
	frameExclusion, unorderedRange, engineExtreme,
	rereadDraws, rereadChoice, nonlinearRecursion, groupedRecursion, derivedRecursion, nestedRecursion,
	unequalFullJoin, lateralCondition, volatileJoin,
	uncorrelatedExists, predicateInSelect, subqueryInJoin, subqueryInOuterJoin, subqueryAcrossJoin,
	correlatedScalarKey, outerInOrder,
	correlatedRowIn, correlatedNotIn, unaggregatedScalar, groupedInequality, outerInSelect, outerInJoin,
	outerInRecursion, outerBelowGroupingSets, outerBelowLimit, outerBelowSetOperation, outerBelowJoin,
	outerBelowFullJoin, outerInSemiJoin, outerOnPaddedSide,
	nestedEquality, unnestedStruct, orderedNaN, unorderedGroups, looseStringAgg, cyclicRecursion, recursionFromChoice,
	correlatedOuterJoin, unliftedCorrelation,
}
