// Package postgres holds all that planfuzz knows of PostgreSQL. It speaks to a server through pgx.
package postgres

import (
	"context"
	"regexp"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/server"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/suite"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/worker/statementlog"
)

const name = "postgres"

var (
	planSettings = regexp.MustCompile(`^(enable_\w+|\w+_cost|\w+_collapse_limit|geqo\w*|jit\w*|work_mem|` +
		`hash_mem_multiplier|effective_cache_size|(max|min|debug|force)_parallel_\w+|constraint_exclusion)$`)
	shellPrompt  = regexp.MustCompile(`^\w+=[*!]?[#>]( |$)`)
	continuation = regexp.MustCompile(`^\w+[-('"$*][*!]?[#>]( |$)`)
	planBound    = regexp.MustCompile(`^(pg_\w+|txid_\w+|ctid|xmin|xmax|cmin|cmax|tableoid|current_setting|` +
		`current_query|clock_timestamp|statement_timestamp|timeofday)$`)
)

// Profile describes PostgreSQL.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name:    name,
		Title:   "PostgreSQL",
		Targets: []profile.Target{{Name: name, Launch: launch, TakesDSN: true}},
		Suite:   suite.Format(),
		Types:   types(), Operators: operators(),
		Reading: profile.Reading{
			Settings: profile.Settings{TunePlans: planSettings},
			Catalog: profile.Catalog{
				Tables: `SELECT quote_ident(relname) FROM pg_class
WHERE relnamespace = current_schema::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition ORDER BY oid`,
				Columns: `SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
WHERE attrelid = $name$%s$name$::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
				Text:          "TEXT",
				CastsOnInsert: true,
			},
			Probing: profile.Probing{
				OrdersAnyAggregate: true,
				Round:              profile.Around{Before: "round(CAST(", After: " AS NUMERIC), 10)"},
				PlanBound:          planBound,
				JoinSwitches:       []string{filterSwitch, joinConditionSwitch, "enable_hashjoin"},
			},
			Meaning: &profile.Meaning{
				IntegerDivision: true, DecimalSums: true, QuotesKeepCase: true, NullsFirstDescending: true, AddsDays: true, Keys: true,
			},
			Effects: []string{"nextval", "setval", "setseed", "set_config"},
			Prompt:  shellPrompt, Continuation: continuation, BackslashCommands: true,
		},
	}
}

func launch(_ context.Context, build profile.Build) (engine.Engine, error) {
	s, err := serverOf(build)
	if err != nil {
		return nil, err
	}
	log, err := statementlog.Start("postgres")
	return &client{server: s, log: log}, err
}

func serverOf(build profile.Build) (server.Server, error) {
	if build.DSN != "" {
		return server.Running(build.DSN)
	}
	if build.Path != "" {
		bin, err := server.Under(build.Path)
		return server.Throwaway(bin), err
	}
	bin, err := server.Installed(build.Version)
	return server.Throwaway(bin), err
}
