// Package sqltext prints a case as SQL in an engine's dialect.
//
// The text keeps the plan's shape and its meaning: literals have the plan's
// types, NULL ordering is explicit, and operators share a SELECT only where
// that cannot change what is computed, or how often. What a dialect cannot
// express with the plan's meaning, [Dialect.Check] refuses.
package sqltext

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// Dialect is one engine's SQL. It is immutable.
type Dialect struct {
	*syntax
	// lacks holds features, functions and the constructs of construct.go.
	lacks  map[string]bool
	prefix string
}

// syntax is how a dialect spells things. It is the same for every release of
// an engine, so a case prints alike whatever the probes found.
type syntax struct {
	name  string
	quote string
	// types renames scalar types. list, record and member are the formats of nested ones.
	types                map[plan.Type]string
	list, record, member string
	// suffixes gives the types that a bare number can have, and what marks each.
	suffixes map[plan.Type]string
	// inexact names the functions whose result has the plan's value but another type.
	inexact map[string]bool
	// rounding names the function that rounds a number before a cast to an integer.
	rounding map[plan.Kind]string

	unnest, semi, char     string
	makeList, makeRecord   string
	makeMember             string
	caseless, bytewise     string
	likeEscapes, backslash bool
	// adapts is set if a bare number takes the type of the operand beside it.
	adapts bool
	// aliasAll is set if every select item needs a name of its own.
	aliasAll bool
	// anywhere is set if subqueries, outer columns and volatile calls may
	// stand in any clause. Otherwise they move to a select list below.
	anywhere bool
	// plain dialects get no VALUES tables, no typed dates and no parentheses
	// around the operands of set operations.
	plain             bool
	hasQualify, hints bool

	table   func(p *printer, t *plan.Table) []string
	parquet func(p *printer, t *plan.Table, dir string) []string
	// probes names what only some builds have.
	probes []construct
	traits []trait.Trait
}

// Named returns the dialect "duckdb", "datafusion", "spark" or "standard".
func Named(name string) (*Dialect, error) {
	switch name {
	case "duckdb":
		return DuckDB(), nil
	case "datafusion":
		return dataFusion(), nil
	case "spark":
		return spark(), nil
	case "standard":
		return standard(), nil
	}
	return nil, fmt.Errorf("unknown dialect %q: use duckdb, datafusion, spark or standard", name)
}

// Name returns the name that [Named] takes.
func (d *Dialect) Name() string { return d.name }

// Without returns the dialect without some features, functions or probes.
func (d *Dialect) Without(names ...string) *Dialect {
	lacks := make(map[string]bool, len(d.lacks)+len(names))
	maps.Copy(lacks, d.lacks)
	for _, name := range names {
		lacks[name] = true
	}
	return &Dialect{d.syntax, lacks, d.prefix}
}

// WithPathPrefix returns a dialect whose [Dialect.Setup] starts each file's path with prefix.
func (d *Dialect) WithPathPrefix(prefix string) *Dialect { return &Dialect{d.syntax, d.lacks, prefix} }

// Lacks reports whether the dialect has no way to express a feature. It also
// takes the name of a function or a probe.
func (d *Dialect) Lacks(f plan.Feature) bool { return d.lacks[string(f)] }

// Has reports whether the engine has a trait: something about it, other than
// its SQL, that bears on how it is tested. docs/dialects.md lists them.
func (d *Dialect) Has(t trait.Trait) bool { return slices.Contains(d.traits, t) }

// Query returns the case's SQL if it has any, and else prints its plan, which
// must be valid. There is no closing semicolon.
func (d *Dialect) Query(c *plan.Case) (string, error) {
	if c.SQL != "" {
		return c.SQL, nil
	}
	if c.Query == nil {
		return "", errors.New("the case has no query")
	}
	p := &printer{syntax: d.syntax, c: c}
	text, _ := p.query(p.lowerRoot(c.Query), nil, answer)
	if p.err != nil {
		return "", p.err
	}
	return p.keyHints() + text, nil
}

// Set returns the statement that changes a setting.
func (d *Dialect) Set(name, value string) string {
	p := &printer{syntax: d.syntax}
	if !isWords(name, ".") {
		name = p.quoted(name)
	}
	switch {
	case d.name == "spark" && !isWords(value, ".,-$"):
		value = p.quoted(value) // Spark would keep single quotes as part of the value.
	case d.name != "spark" && value != "true" && value != "false" && !isDigits(value):
		value = p.text(value)
	}
	return "SET " + name + " = " + value
}

// printer prints one statement.
type printer struct {
	*syntax
	c    *plan.Case
	ids  *plan.IDs
	ctes []*cte
	err  error
}

func (p *printer) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

func setOf[T ~string](names ...T) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[string(name)] = true
	}
	return set
}
