package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterIntoPartitionsRule moves a conjunct below a window, DISTINCT ON or
// DISTINCT. Each works on one partition at a time, so dropping whole partitions
// first leaves the others as they were.
//
// It must refuse a conjunct that can drop a part of a partition:
//
//	SELECT a, count(*) OVER () FROM t QUALIFY a = 2
//	SELECT count(*) OVER (PARTITION BY d) FROM t QUALIFY CAST(d AS TEXT) = '0.0'
//	SELECT * FROM (SELECT DISTINCT a FROM t) WHERE random() < 0.5
func pushFilterIntoPartitionsRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_into_partitions",
		Doc:  "Moves a filter on partition keys below a window, DISTINCT ON or DISTINCT.",
		Guards: []optimizer.Guard{
			{Name: "partition_keys", Doc: "A conjunct on another column drops rows that the rest of their partition depends on.", Faults: []string{"K2"}},
			{Name: "key_safe", Doc: "A conjunct that tells equal keys apart would drop a part of a partition."},
			{Name: "repeatable", Doc: "A volatile conjunct would drop a part of a partition."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, ok := n.(*plan.Filter)
			if !ok {
				return nil
			}
			others, calls, ok := unpartitioned(f.Input)
			if !ok {
				return nil
			}
			return sinkUnchanged(f, func(e *plan.Expr) bool {
				return !readsCall(e, calls) && c.Guard("partition_keys", !e.Free().Intersects(others)) &&
					c.Guard("key_safe", e.KeySafe()) && c.Guard("repeatable", repeatable(e))
			})
		},
	}
}

// unpartitioned returns the input columns that can differ within a partition
// of n, and the calls that n adds.
func unpartitioned(n plan.Node) (others plan.ColumnSet, calls []plan.Agg, ok bool) {
	switch n := n.(type) {
	case *plan.Window:
		input := plan.Output(n.Input)
		for i := range n.Aggs {
			others = others.Union(input.Minus(bareColumns(n.Aggs[i].Partition)))
		}
		return others, n.Aggs, true
	case *plan.DistinctOn:
		return plan.Output(n).Minus(bareColumns(n.On)), nil, true
	case *plan.Distinct:
		return others, nil, true
	}
	return others, nil, false
}
