package plan

// Feature names something that a case can contain. Runs count features,
// focus on them and go without them, and a dialect lists those that it lacks.
type Feature string

// FeatureInfo describes a feature.
type FeatureInfo struct {
	Name Feature `json:"name"`
	Doc  string  `json:"doc"`
}

// AllFeatures lists every feature.
func AllFeatures() []FeatureInfo {
	return []FeatureInfo{
		{"volatile", "a call of random()"},
		{"recursive_cte", "WITH RECURSIVE"},
		{"recursive_union", "a recursive CTE with UNION, not UNION ALL"},
		{"cte", "a CTE"},
		{"materialized_cte", "a CTE with MATERIALIZED or NOT MATERIALIZED"},
		{"shared_cte", "a CTE with two or more references"},
		{"volatile_cte", "a CTE whose definition is volatile"},
		{"nested_cte", "a CTE inside a subquery expression or a lateral join"},
		{"limit", "LIMIT or OFFSET"},
		{"offset", "OFFSET"},
		{"sort", "ORDER BY"},
		{"filter", "WHERE, HAVING or QUALIFY"},
		{"values", "VALUES"},
		{"inner_join", "an inner join"},
		{"outer_join", "a left, right or full join"},
		{"full_join", "a full join"},
		{"cross_join", "a cross join"},
		{"semi_join", "a semi or anti join"},
		{"lateral", "a lateral join"},
		{"asof_join", "an ASOF join"},
		{"aggregate", "an aggregate or GROUP BY"},
		{"grouping_sets", "GROUPING SETS, ROLLUP or CUBE"},
		{"distinct_aggregate", "DISTINCT in an aggregate call"},
		{"filtered_aggregate", "FILTER on an aggregate call"},
		{"ordered_aggregate", "ORDER BY in an aggregate call"},
		{"window", "a window function"},
		{"window_frame", "a window with a written frame"},
		{"qualify", "a filter directly over a window"},
		{"distinct", "SELECT DISTINCT"},
		{"distinct_on", "DISTINCT ON"},
		{"union", "UNION or UNION ALL"},
		{"intersect", "INTERSECT or INTERSECT ALL"},
		{"except", "EXCEPT or EXCEPT ALL"},
		{"intersect_all", "INTERSECT ALL"},
		{"except_all", "EXCEPT ALL"},
		{"unnest", "UNNEST"},
		{"subquery", "a subquery expression of any kind"},
		{"scalar_subquery", "a scalar subquery"},
		{"exists", "EXISTS"},
		{"in_subquery", "IN over a subquery"},
		{"row_in", "IN over a subquery of several columns"},
		{"quantified", "ANY or ALL, other than IN"},
		{"correlated", "a subquery or lateral join that reads an outer column"},
		{"deep_correlation", "a column read from two or more levels up"},
		{"subquery_in_select", "a subquery outside filters and join conditions"},
		{"subquery_in_join", "a subquery in a join condition"},
		{"case", "CASE, COALESCE or NULLIF"},
		{"cast", "CAST or TRY_CAST"},
		{"like", "LIKE"},
		{"arithmetic", "+, -, *, / or %"},
		{"fallible", "an expression that raises an error on some input"},
		{"native", "a function from the engine's own catalog"},
		{"double", "the DOUBLE type"},
		{"decimal", "a DECIMAL type"},
		{"varchar", "the VARCHAR type"},
		{"date", "the DATE type"},
		{"timestamp", "the TIMESTAMP type"},
		{"collation", "text with COLLATE NOCASE"},
		{"struct", "a STRUCT type"},
		{"list", "a list type"},
		{"variant", "the VARIANT type"},
		{"parquet", "a table stored as Parquet files"},
		{"hive", "a Parquet table with hive partitions"},
		{"view", "a table that is read through a view"},
		{"keys", "a table with a key"},
		{"large", "a table of more than 2,048 rows"},
	}
}
