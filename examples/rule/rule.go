// Package rule is an optimizer of one rule, to show how to fuzz your own.
package rule

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// DropDistinct removes a DISTINCT over rows that a key already makes distinct.
var DropDistinct = optimizer.Rule{
	Name: "drop_distinct",
	Guards: []optimizer.Guard{
		{Name: "has_key", Doc: "Without a key, rows may repeat."},
		{Name: "key_not_null", Doc: "A UNIQUE column may hold NULL twice."},
	},
	Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
		distinct, ok := n.(*plan.Distinct)
		if !ok {
			return nil
		}
		props, columns := plan.Derive(distinct.Input), plan.Output(n)
		keyed := props.UniqueUnlessNull(columns)
		if !c.Guard("has_key", keyed) || !c.Guard("key_not_null", !keyed || props.Unique(columns)) {
			return nil
		}
		return distinct.Input
	},
}
