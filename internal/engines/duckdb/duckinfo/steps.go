package duckinfo

import (
	"errors"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
)

// order lists the passes as src/optimizer/optimizer.cpp first runs them, which is
// not how duckdb_optimizers() lists them. One switch covers each of a pass's runs:
// cte_inlining, unused_columns and column_lifetime have a second.
const order = `materialized_cte remote_pushdown
expression_rewriter cte_inlining sum_rewriter aggregate_function_rewriter filter_pullup filter_pushdown
cte_filter_pusher regex_range in_clause deliminator grouping_sets distinct_aggregate_rewrite empty_result_pullup
window_self_join projection_pullup outer_join_simplification join_order aggregate_reuse partial_aggregate_pushdown
join_elimination redundant_order_keys unnest_rewriter unused_columns duplicate_groups common_subexpressions
column_lifetime build_side_probe_side common_subplan limit_pushdown row_group_pruner sampling_pushdown top_n
late_materialization statistics_propagation compressed_materialization projection_placement
top_n_window_elimination common_aggregate reorder_filter partitioned_execution join_filter_pushdown
window_rewriter type_pushdown scalar_fn_pushdown extension`

// start is the stop before the first pass.
const start = "start"

// inOrder returns a build's passes in the order in which they run. Those of a later release come last.
func inOrder(passes []string) []string {
	known := strings.Fields(order)
	unknown := slices.DeleteFunc(slices.Clone(passes), func(p string) bool { return slices.Contains(known, p) })
	known = slices.DeleteFunc(known, func(p string) bool { return !slices.Contains(passes, p) })
	return append(known, unknown...)
}

// after returns the passes that follow a stop.
func after(passes []string, stop string) ([]string, error) {
	i := slices.Index(passes, stop)
	if i < 0 && stop != start {
		return nil, engine.Errorf(engine.BadSetup, "this DuckDB has no step %q to stop at", stop)
	}
	return passes[i+1:], nil
}

// steps returns the plan before the optimizer and after each pass that is on. Passes
// that leave the text as it was are listed too, since EXPLAIN does not show all of a plan.
func steps(passes []string, req engine.Request, run runner) ([]engine.Step, error) {
	passes = slices.DeleteFunc(passes, func(p string) bool { return req.Unoptimized || slices.Contains(req.Off, p) })
	list := []engine.Step{{Stop: start}}
	for _, pass := range passes {
		list = append(list, engine.Step{Rule: pass, Stop: pass})
	}
	explain := func(i int) error {
		rows, err := run(lexical.Explained("EXPLAIN (FORMAT JSON)", req.SQL), slices.Concat(req.Off, passes[i:]))
		list[i].Plan = tree(planText(rows))
		failure, ok := errors.AsType[*engine.Error](err)
		if ok && failure.Kind != engine.Timeout && failure.Kind != engine.BadSetup {
			list[i].Plan, list[i].Failed, err = errtext.Cause(failure.Message), true, nil
		}
		return err
	}
	// fill finds the plans between two known ones. Most passes do nothing, so it skips spans with equal ends.
	var fill func(low, high int) error
	fill = func(low, high int) error {
		if list[low].Plan == list[high].Plan || high-low < 2 {
			for i := low + 1; i < high; i++ {
				list[i].Plan, list[i].Failed = list[low].Plan, list[low].Failed
			}
			return nil
		}
		middle := (low + high) / 2
		if err := explain(middle); err != nil {
			return err
		}
		if err := fill(low, middle); err != nil {
			return err
		}
		return fill(middle, high)
	}
	for _, end := range []int{0, len(passes)} {
		if err := explain(end); err != nil {
			return nil, err
		}
	}
	if err := fill(0, len(passes)); err != nil {
		return nil, err
	}
	// EXPLAIN also plans physically, which some plans survive only after a later pass.
	// So a failure is a step's own only if it lasts to the end, and the list ends with it.
	last := len(list) - 1
	for list[last].Failed && last > 0 && list[last-1].Failed && list[last-1].Plan == list[last].Plan {
		last--
	}
	for i := range last {
		list[i].Failed = false
	}
	return list[:last+1], nil
}
