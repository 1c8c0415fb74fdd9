package spark

import (
	"regexp"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

var (
	planSettings = regexp.MustCompile(`(?i)^spark\.sql\.(` +
		`(optimizer|adaptive|codegen|shuffle|exchange|join|cbo|subexpressionElimination|constraintPropagation)\.|` +
		`(autoBroadcastJoinThreshold|optimizeNullAwareAntiJoin|execution\.reuseSubquery|` +
		`parquet\.filterPushdown|variant\.pushVariantIntoScan)$)`)
	shellPrompt  = regexp.MustCompile(`^spark-sql( ?\(\w*\))?>( |$)`)
	continuation = regexp.MustCompile(`^ {8,}>( |$)`)
	planBound    = regexp.MustCompile(`^(spark_partition_id|monotonically_increasing_id|input_file_name)$`)
)

func reading() profile.Reading {
	return profile.Reading{
		Spelling: profile.Spelling{BackslashEscapes: true, DoubleQuotedStrings: true},
		Settings: profile.Settings{Verbatim: true, TunePlans: planSettings},
		Catalog:  profile.Catalog{Text: "STRING"},
		Probing: profile.Probing{
			// Its printf spells NULL out, which a plain cast would refuse.
			Round:        profile.Around{Before: "TRY_CAST(printf('%.11e',", After: "+ 0e0) AS DOUBLE)"},
			PlanBound:    planBound,
			JoinSwitches: []string{"PushDownPredicates", "PushPredicateThroughJoin", "ReorderJoin"},
		},
		Meaning: &profile.Meaning{
			NullsFirstAscending: true, StrictConcat: true, IntegerFloor: true, AddsDays: true,
			OwnPower: true, ZonedTimestamps: true,
		},
		Prompt: shellPrompt, Continuation: continuation,
	}
}
