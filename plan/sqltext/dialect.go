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
	"strings"
	"sync"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// Dialect is one engine's SQL. It is immutable.
type Dialect struct {
	*syntax
	// lacks holds features, functions and the constructs of construct.go.
	lacks  map[string]bool
	prefix string
	// changes holds each JSON object that [Dialect.With] has applied.
	changes []string
}

// builtIn is filled while the package starts, by each dialect's own file.
var builtIn = map[string]func() *Dialect{}

// register adds a dialect that differs from [core] by what the function changes.
func register(name string, differ func(*syntax)) {
	builtIn[name] = sync.OnceValue(func() *Dialect {
		s := core()
		s.name = name
		differ(s)
		return &Dialect{syntax: s, lacks: s.missing()}
	})
}

// Named returns a built-in dialect: "standard", or one that has an engine's name.
func Named(name string) (*Dialect, error) {
	if dialect, ok := builtIn[name]; ok {
		return dialect(), nil
	}
	return nil, fmt.Errorf("unknown dialect %q: use %s", name, oneOf(slices.Sorted(maps.Keys(builtIn))))
}

func oneOf(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Name returns the name that [Named] takes.
func (d *Dialect) Name() string { return d.name }

// Without returns the dialect without some features, functions or probes.
func (d *Dialect) Without(names ...string) *Dialect {
	out := *d
	out.lacks = setOf(names...)
	maps.Copy(out.lacks, d.lacks)
	return &out
}

// WithPathPrefix returns a dialect whose [Dialect.Setup] starts each file's path with prefix.
func (d *Dialect) WithPathPrefix(prefix string) *Dialect {
	out := *d
	out.prefix = prefix
	return &out
}

// Lacks reports whether the dialect has no way to express a feature. It also
// takes the name of a function or a probe.
func (d *Dialect) Lacks(f plan.Feature) bool { return d.lacks[string(f)] }

// Has reports whether the engine has a trait: something about it, other than
// its SQL, that bears on how it is tested. docs/dialects.md lists them.
func (d *Dialect) Has(t trait.Trait) bool { return slices.Contains(d.traits, t) }

// Query returns the case's SQL if it has any, and else prints its plan, which
// must be valid. A [plan.Form] gives several statements. There is no closing semicolon.
func (d *Dialect) Query(c *plan.Case) (string, error) {
	if c.SQL != "" {
		return c.SQL, nil
	}
	if c.Query == nil {
		return "", errors.New("the case has no query")
	}
	p := &printer{syntax: d.syntax, c: c, omit: d.omissionsFor(c)}
	p.unboundText = d.boundedText && slices.Contains(plan.Features(c), "recursive_cte")
	statements := p.statements()
	if p.err != nil {
		return "", p.err
	}
	return strings.Join(statements, ";\n"), nil
}

// Set returns the statement that changes a setting.
func (d *Dialect) Set(name, value string) string {
	p := &printer{syntax: d.syntax}
	if !isWords(name, ".") {
		name = p.quoted(name)
	}
	switch {
	case d.bareSettings && !isWords(value, ".,-$"):
		value = p.quoted(value)
	case !d.bareSettings && value != "true" && value != "false" && !isDigits(value):
		value = p.text(value)
	}
	return fill(d.setting, name, value)
}

// printer prints one statement.
type printer struct {
	*syntax
	c    *plan.Case
	omit omissions
	// bareIntegers is set while no integer needs its cast.
	bareIntegers bool
	ids          *plan.IDs
	ctes         []*cte
	err          error
	// unboundText is set if text literals are cast to a type without a length.
	unboundText bool
	// prefix starts the path of each file.
	prefix string
	// parameters holds the value of each parameter of a prepared statement.
	parameters []*plan.Expr
	// paused holds the statements that follow the event pause in the past of any table.
	paused []string
	pause  plan.EventKind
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
