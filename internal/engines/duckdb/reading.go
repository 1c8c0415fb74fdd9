package duckdb

import (
	"regexp"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/parser"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// tableNames takes each name from the table's definition, where it is quoted only if it must be.
const tableNames = `SELECT CASE WHEN schema_name = 'main' THEN '' ELSE '"' || schema_name || '".' END ||
	regexp_extract(sql, '("(?:[^"]|"")+"|[^ .("]+)\(', 1) FROM duckdb_tables() ORDER BY table_oid`

var (
	// Newer shells put the database's name ahead of the D.
	shellPrompt  = regexp.MustCompile(`^(\w+(\.\w+)? )?D( |$)`)
	continuation = regexp.MustCompile(`^(>|\s*[·‣])( |$)`)
	ownChecks    = regexp.MustCompile(`(?i)^PRAGMA\s+(enable_verification|verify_\w+)`)
	planBound    = regexp.MustCompile(`^(duckdb_|pragma_|pg_settings$)`)
)

func reading() profile.Reading {
	return profile.Reading{
		Catalog: profile.Catalog{Tables: tableNames, CastsOnInsert: true},
		Probing: profile.Probing{
			OrdersAnyAggregate: true,
			RowHash:            profile.Around{Before: "hash(concat_ws(',', ", After: ", now()))"},
			AllColumns:         "*COLUMNS(*)",
			Round:              profile.Around{Before: "CAST(printf('%.11e',", After: "+ 0e0) AS DOUBLE)"},
			RowID:              "rowid",
			PlanBound:          planBound,
			OrderSetting:       "preserve_insertion_order",
			ScalarRowSetting:   "scalar_subquery_error_on_multiple_rows",
			JoinSwitches:       []string{"filter_pushdown", "join_order"},
			JoinOrder:          "join_order",
		},
		Meaning: &profile.Meaning{AddsDays: true, Keys: true},
		TestFiles: &profile.TestFiles{
			Extensions:     []string{".test", ".test_slow"},
			CommentEndsSQL: true, Connections: true, IncludesFromRoot: true,
		},
		Prompt:       shellPrompt,
		Continuation: continuation,
		Effects:      []string{"nextval", "setval", "setseed", "dbgen", "dsdgen", "checkpoint", "force_checkpoint"},
		BuiltIn:      []string{"core_functions", "icu", "json", "parquet", "tpcds", "tpch"},
		OwnChecks:    ownChecks,
		Host:         parser.SQL(),
	}
}
