// Package trino holds all that planfuzz knows of Trino.
package trino

import (
	"regexp"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/engines/trino/jvm"
)

var (
	planSettings = regexp.MustCompile(`(?i)^(enable_|optimize_|push_|join_|use_|prefer_|task_|distinct_aggregations_|` +
		`dictionary_aggregation$|distributed_sort$|max_reordered_joins$|columnar_filter_|adaptive_)`)
	shellPrompt  = regexp.MustCompile(`^trino(:\w+)?>( |$)`)
	continuation = regexp.MustCompile(`^ +->( |$)`)
	planBound    = regexp.MustCompile(`^(uuid|shuffle|rand)$`)
)

// Profile describes Trino.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "trino", Title: "Trino", Slow: true, Types: types(), Operators: operators(),
		Targets: []profile.Target{jvm.Target()},
		Reading: profile.Reading{
			Spelling: profile.Spelling{FlatComments: true},
			Settings: profile.Settings{TunePlans: planSettings},
			Probing: profile.Probing{
				OrdersAnyAggregate: true,
				PlanBound:          planBound,
				JoinSwitches:       []string{"PredicatePushDown", "EliminateCrossJoins", "ReorderJoins"},
			},
			Meaning: &profile.Meaning{
				IntegerDivision: true, StrictConcat: true, OwnPower: true, RowsByMember: true,
				MilliTimestamps: true, UnorderedNaN: true,
			},
			Prompt: shellPrompt, Continuation: continuation,
		},
	}
}
