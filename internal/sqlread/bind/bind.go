// Package bind turns the host's syntax tree of a query into a plan with the same
// meaning. The plan counts only if the host accepts the query. It refuses
// whatever it is not sure of: a wrong plan would be a false alarm.
package bind

import (
	"fmt"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// Unsupported says that valid SQL lies outside the plan language.
type Unsupported struct {
	// Construct is a noun phrase, such as "the function ascii".
	Construct string
}

func (u *Unsupported) Error() string { return "the plan language lacks " + u.Construct }

// Unsupportedf returns an [*Unsupported].
func Unsupportedf(format string, args ...any) error {
	return &Unsupported{Construct: fmt.Sprintf(format, args...)}
}

// Catalog is the database that a query is bound against.
type Catalog interface {
	// Relation finds a table, a view or a file.
	Relation(path []string) (*Relation, error)
	// Call reads the rows of a table function that has constant arguments.
	Call(call *syntax.TableCall) (*Relation, error)
	// Cast reads text as a value of type t, as the host does; or returns NULL.
	Cast(text string, t plan.Type) (plan.Value, error)
	// Redefines reports whether the script has a macro of that name.
	Redefines(function string) bool
}

// Relation is a view, or a table with its rows.
type Relation struct {
	Name    string
	Columns []Column
	View    *syntax.Query
	// Table has those Columns that have no Refusal.
	Table *plan.Table
}

// Column is a column as the host describes it.
type Column struct {
	Name string
	// Type comes from [Type].
	Type plan.Type
	// Refusal, if set, says why a plan cannot read the column.
	Refusal string
}

// Options says how to read a query.
type Options struct {
	// Dialect is the one that the query was written in.
	Dialect string
	// Foreign is set if that is not the dialect of the host, whose name is Host.
	Foreign bool
	Host    string
	*profile.Meaning
	// Shared binds only what the host would compute alike if it ran the text. It
	// admits a few functions outside the plan language, as native calls.
	Shared bool
}

// Result is a bound query.
type Result struct {
	Plan plan.Node
	// Types are the output's types as the host has them; compare with [Agrees].
	Types []plan.Type
}

type binder struct {
	Options
	catalog Catalog
	ids     plan.IDs
	// starred gives the column behind each reference that stands for part of a *.
	starred map[*syntax.Expr]column
	// schemas holds the names that may stand before a table's.
	schemas map[string]bool
	work    int
}

// maxWork bounds the expressions and relations that are bound. Views and
// aliases are bound anew at each use, so a short text can ask for very many.
const maxWork = 500_000

// ErrTooLarge is the refusal of a query that exceeds that bound.
var ErrTooLarge = Unsupportedf("a query of more than %d expressions, with its views and aliases written out", maxWork)

// failure unwinds the binder's recursion. It never leaves the package.
type failure struct{ err error }

func refuse(format string, args ...any) { panic(failure{Unsupportedf(format, args...)}) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return v
}

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.err
	default:
		panic(r)
	}
}

// Query binds a whole query. Its error is an [*Unsupported], or the catalog's.
func Query(q *syntax.Query, catalog Catalog, opt Options) (result Result, err error) {
	defer catch(&err)
	b := &binder{Options: opt, catalog: catalog, starred: map[*syntax.Expr]column{}, schemas: map[string]bool{"main": true, "memory": true}}
	r := b.query(q, env{})
	root := r.node
	// Only the outermost ORDER BY promises an order, so a subquery's must not
	// be where it would be taken for that.
	for len(modifiersOf(q).orders) == 0 {
		if sort, _ := plan.OrderOf(root); sort == nil {
			break
		}
		root = &plan.Project{Input: root, Items: plan.Pass(root.Columns()...)}
	}
	for _, c := range r.cols {
		if !c.typ.Comparable() {
			refuse("a VARIANT in the result, which engines show in different ways")
		}
		result.Types = append(result.Types, c.typ)
	}
	if err := plan.ValidateQuery(root); err != nil {
		return Result{}, Unsupportedf("a query with no valid plan (%v)", err)
	}
	result.Plan = root
	return result, nil
}

func (b *binder) step() {
	if b.work++; b.work > maxWork {
		panic(failure{ErrTooLarge})
	}
}

// hostOnly refuses, in other dialects, a construct whose meaning may differ there.
func (b *binder) hostOnly(format string, args ...any) {
	if b.Foreign {
		refuse("%s, whose meaning in %s may not be %s's", fmt.Sprintf(format, args...), b.Dialect, b.Host)
	}
}

// differs notes a construct that is bound with the dialect's meaning, not the host's.
func (b *binder) differs(construct string) {
	if b.Shared {
		b.hostOnly("%s", construct)
	}
}
