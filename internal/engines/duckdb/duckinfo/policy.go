// Package duckinfo holds what planfuzz knows of every DuckDB build, embedded
// or not: how to confine it, what its errors mean, which settings and
// functions are safe, and what its optimizer's passes did to a plan.
package duckinfo

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
)

// Policy says how to run a session. The Go drivers and the Python worker
// all follow it, so its patterns must mean the same in both languages.
type Policy struct {
	// Config is given when the database is opened.
	Config map[string]string `json:"config"`
	// Optional statements run next. Older builds lack their settings.
	Optional []string `json:"optional"`
	// Sandbox statements run last. {spill}, {secrets} and {allowed} stand for literals of paths.
	Sandbox []string `json:"sandbox"`
	// Recycle empties a database on which only plain statements have run.
	Recycle []string `json:"recycle"`
	// Measure is the [engine.Info.Measure] of every build.
	Measure string `json:"measure"`
	// Plain matches the start of statements whose whole effect is on the default catalog or on files.
	Plain string `json:"plain"`
	// Undoable lists the other statements of a setup that leave a database fit to be recycled.
	Undoable []Undoable `json:"undoable"`
	// Forbidden matches the settings that write files past the sandbox, or would freeze the switches.
	Forbidden string `json:"forbidden"`
	// Awkward matches the types that some driver alters, or cannot read. A column of one is fetched as text.
	Awkward string `json:"awkward"`
	// ErrorType matches the type in an error's message. The last match counts, as one error may quote another.
	ErrorType string `json:"error_type"`
	// Crashes and Refusals are types of errors. Every other type is a failure on the data.
	Crashes  []string `json:"crashes"`
	Refusals []string `json:"refusals"`
}

// Undoable is a kind of statement that one other undoes. Those run last first, ahead of [Policy.Recycle].
type Undoable struct {
	// Match has one group, which {name} stands for in Undo.
	Match *regexp.Regexp `json:"match"`
	Undo  string         `json:"undo"`
}

// undoable is what it takes to build a table in a file of its own.
var undoable = []Undoable{
	{regexp.MustCompile(`^PRAGMA disable_(checkpoint_on_shutdown)$`), "PRAGMA enable_{name}"},
	{regexp.MustCompile(`^(?:ATTACH '[\w/]+\.db' AS|DETACH) (\w+)$`), "DETACH DATABASE IF EXISTS {name}"},
	{regexp.MustCompile(`^USE (\w+)$`), "USE memory"},
}

// Undo returns the statement that undoes this one, or nothing if it is not [Undoable].
func Undo(statement string) string {
	for _, kind := range undoable {
		if m := kind.Match.FindStringSubmatch(statement); m != nil {
			return strings.ReplaceAll(kind.Undo, "{name}", m[1])
		}
	}
	return ""
}

// MemoryLimit bounds a session's memory, and its spill as well.
const MemoryLimit = "2GiB"

// SessionPolicy returns the policy.
func SessionPolicy() Policy {
	return Policy{
		Config: map[string]string{
			"threads": "1", "autoinstall_known_extensions": "false", "autoload_known_extensions": "false",
		},
		Optional: []string{
			"SET GLOBAL TimeZone = 'UTC'",
			// The next database may write other bytes under the same name within one tick.
			"SET enable_external_file_cache = false",
		},
		Sandbox: []string{
			"SET memory_limit = '" + MemoryLimit + "'",
			"SET temp_directory = {spill}",
			"SET max_temp_directory_size = '" + MemoryLimit + "'",
			"SET secret_directory = {secrets}",
			"SET allowed_directories = [{allowed}]",
			"SET allowed_paths = [{allowed}]",
			"SET enable_external_access = false",
		},
		Recycle: []string{
			"ATTACH IF NOT EXISTS ':memory:' AS planfuzz_spare", "USE planfuzz_spare",
			"DETACH memory", "ATTACH ':memory:' AS memory", "USE memory",
		},
		Measure: fmt.Sprintf("SELECT count(*), coalesce(sum(strlen(CAST(COLUMNS(*) AS VARCHAR))), 0)::BIGINT "+
			"FROM (FROM (\n{query}\n) LIMIT %d)", engine.MaxRows+1),
		Plain: plain.String(), Undoable: undoable, Forbidden: forbidden.String(),
		Awkward: awkward.String(), ErrorType: errorType.String(),
		// "Invalid" is a C++ exception that is none of DuckDB's own.
		Crashes: []string{"INTERNAL", "FATAL", "NullPointer", "Invalid", "Data Corruption"},
		Refusals: []string{
			"Parser", "Syntax", "Binder", "Catalog", "Not implemented", "Planner", "Permission", "Mismatch Type",
			"Parameter Not Resolved", "Parameter Not Allowed", "Missing Extension", "Extension Autoloading",
			"IO", // a file is missing, which binding finds
		},
	}
}

var (
	plain = regexp.MustCompile(`(?i)^\s*((INSERT|UPDATE|DELETE|MERGE|COPY|ANALYZE|CHECKPOINT|ALTER\s+TABLE)\b|` +
		`CREATE\s+(OR\s+REPLACE\s+)?(TABLE|VIEW|SEQUENCE|(UNIQUE\s+)?INDEX)\s+(\w+|"[^"]+")` +
		`(\s*\(|\s+(AS|ON|START)\b|\s*$))`)
	forbidden = regexp.MustCompile(`(?i)\b(lock_configuration|profil(e|ing)_output|save_location)\b`)
	awkward   = regexp.MustCompile(`\b(JSON|VARIANT|UHUGEINT|BIGNUM|VARINT|BIT|GEOMETRY|UNION|TUPLE|INVALID)\b` +
		`|\bTIME(TZ|_NS| WITH TIME ZONE)|.MAP\(|^MAP.*\]$`)
	errorType = regexp.MustCompile(`(?:\A(?:Error: )?|\nError: )([A-Za-z ]+) Error: `)
)

// Plain reports whether the text is one statement whose whole effect is on the default catalog or on files.
func Plain(text string) bool { return !Compound(text) && plain.MatchString(text) }

// Compound reports whether the text may hold more than one statement.
func Compound(text string) bool { return strings.Contains(Bare(text), ";") }

// Bare returns the text without its last semicolon.
func Bare(text string) string { return strings.TrimRight(text, "; \t\r\n") }

// Refuse returns an error if the text names a forbidden setting.
func Refuse(text string) error {
	if name := forbidden.FindString(text); name != "" {
		return engine.Errorf(engine.BadSetup, "%s cannot be set under planfuzz: remove that statement", name)
	}
	return nil
}

// Kind classifies an error by its message.
func Kind(message string) engine.ErrorKind {
	matches := errorType.FindAllStringSubmatch(message, -1)
	if matches == nil {
		return engine.Failed
	}
	policy, name := SessionPolicy(), matches[len(matches)-1][1]
	switch {
	case slices.Contains(policy.Crashes, name):
		return engine.Crashed
	case slices.Contains(policy.Refusals, name):
		return engine.Rejected
	}
	return engine.Failed
}
