// Package sqlite holds all that planfuzz knows of SQLite. It embeds
// modernc.org/sqlite, which is SQLite's source turned into Go.
package sqlite

import (
	"regexp"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

const name = "sqlite"

var (
	shellPrompt = regexp.MustCompile(`^sqlite>( |$)`)
	planBound   = regexp.MustCompile(`^(randomblob|sqlite_offset|changes|total_changes|last_insert_rowid)$`)
)

// Profile describes SQLite.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name:    name,
		Title:   "SQLite",
		Targets: []profile.Target{{Name: name, Embedded: New}},
		Reading: profile.Reading{
			Spelling: profile.Spelling{BracketedNames: true, FlatComments: true},
			Catalog: profile.Catalog{
				Tables:        `SELECT printf('"%w"', name) FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`,
				Columns:       `SELECT name, type FROM pragma_table_info(trim('%s', '"'))`,
				Text:          "TEXT",
				CastsOnInsert: true,
			},
			Probing: profile.Probing{OrdersAnyAggregate: true, RowID: "rowid", PlanBound: planBound},
			Prompt:  shellPrompt,
		},
	}
}
