package sqltext

import (
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// syntax is what a dialect has, and how it spells things. It is the same for
// every release of an engine, so a case prints alike whatever the probes found.
// Templates have {0}, {1}.. for their parts.
type syntax struct {
	name string
	// has names the features, functions and constructs that the engine can express.
	has map[string]bool
	// probes names those of them that only some builds have.
	probes []construct
	traits []trait.Trait

	typeSyntax
	callSyntax
	clauseSyntax
	nestedSyntax
	storageSyntax
	// plain is what a finding leaves out, to read as a person's SQL.
	plain omissions
}

// typeSyntax spells names, scalar types and their literals.
type typeSyntax struct {
	quote string
	// types renames scalar types. DECIMAL is a template of precision and scale.
	types map[plan.Type]string
	// suffixes gives the types that a bare number can have, and what marks each.
	suffixes map[plan.Type]string
	// typedLiterals names the types, and NULL, whose literals need a cast to have the plan's type.
	typedLiterals map[string]bool
	// adapts is set if a bare number takes the type of the operand beside it.
	adapts bool
	// boundedText is set if the type of a text literal has its length, to which a recursion would hold its rows.
	boundedText bool
	// dateKeywords is set if a date is written DATE '..', and not as a cast.
	dateKeywords bool
	// backslash is set if it escapes in text, and likeEscapes if it does in a pattern.
	backslash, likeEscapes bool
	// char names the function that gives a character by its number.
	char string
	// caseless names a collation, and bytewise is the template that sheds it.
	caseless, bytewise string
	// binary names the collation that all text is given under [trait.LocaleOrder].
	binary string
	// untypedText is set if a text literal has no type where any would do, as in the argument of lag.
	untypedText bool
}

// callSyntax spells functions and casts.
type callSyntax struct {
	// functions holds templates, and aggregates names. A key is a function's
	// name, or "name(TYPE)" for the calls whose first argument has that type.
	functions, aggregates map[string]string
	// argumentTypes holds, by keys of that form, the type to which an aggregate's first argument is cast.
	argumentTypes map[string]string
	// casts holds templates by "FROM AS TO".
	casts map[string]string
	// inexact names the functions whose result has the plan's value but another
	// type. It is cast where the type counts. That of castCalls is always cast.
	inexact, castCalls map[string]bool
	// rounding names the function that rounds a number before a cast to an integer.
	rounding map[plan.Kind]string
	// withinGroup is set if an aggregate's order follows the call.
	withinGroup bool
	// namesOmitCasts is set if a call is known by its text without casts, and two calls cannot share that.
	namesOmitCasts bool
	// nullsInside is set if IGNORE NULLS stands inside the call's parentheses.
	nullsInside bool
	// orderedRanking is set if a function that is no aggregate needs a window with an order.
	orderedRanking bool
	// plainFilters is set if a window's FILTER may hold no aggregate.
	plainFilters bool
	// orderedOffsets is set if lag and lead need one.
	orderedOffsets bool
	// greedyDistinctFrom is set if IS DISTINCT FROM takes all that follows as its operand.
	greedyDistinctFrom bool
}

// clauseSyntax spells a query's clauses.
type clauseSyntax struct {
	// anywhere is set if subqueries, outer columns and volatile calls may
	// stand in any clause. Otherwise they move to a select list below.
	anywhere bool
	// aliasComputed is set if each computed select item needs a name, aliasColumns
	// if a column does too, and aliasTables if a table needs one that is not its own.
	aliasComputed, aliasColumns, aliasTables bool
	hasQualify, valuesTables                 bool
	// setParentheses is set if an operand of a set operation may stand in parentheses.
	setParentheses bool
	// sortOutsideSet is set if a set operation is sorted and limited by a SELECT around it.
	sortOutsideSet bool
	// sortByPosition is set if ORDER BY cannot name the outputs of DISTINCT or a set operation.
	sortByPosition bool
	// aggregatesByItems is set if an aggregate in a window call, HAVING or ORDER BY does not make its SELECT an aggregation.
	aggregatesByItems bool
	// loneOffset is set if OFFSET needs no LIMIT, and offsetFirst if it comes before one.
	loneOffset, offsetFirst bool
	// recursiveColumns is set if each CTE under WITH RECURSIVE must list its columns.
	recursiveColumns bool
	// keyComments is set if hinted keys are written in a comment before the query.
	keyComments bool
	// oneKeyComment is set if only one that openLooKeng reads is written.
	oneKeyComment bool
	// semi goes before SEMI JOIN and ANTI JOIN.
	semi string
	// nulls says where NULL sorts by default: "first", "last", "smallest", "largest", or "" if unknown.
	nulls string
}

// nestedSyntax spells lists, structs and variants.
type nestedSyntax struct {
	// The templates of types, and of values. makeMember takes a name as text, a value, and the name in quotes.
	list, record, member             string
	makeList, makeRecord, makeMember string
	unnest                           string
	// unnestInFrom is set if unnest is a table, and cannot stand in a select list.
	unnestInFrom bool
	// subscript says which members are read as s['name']: "all", "quoted", or "" for none.
	subscript string
	// structsByName is set if a cast pairs the fields of two structs by name.
	structsByName bool
	// toObject is the template that makes a VARIANT of a struct, and emptyObject one with no member.
	toObject, emptyObject string
	// variantGet, if set, reads from a VARIANT in place of a cast of the member.
	variantGet func(p *printer, variant string, path []string, t plan.Type, try bool) string
}

// storageSyntax spells the statements that come before a query.
type storageSyntax struct {
	// setting is the template that changes a setting.
	setting string
	// bareSettings is set if a setting would keep single quotes as part of its value.
	bareSettings bool
	// declaresKeys is set if CREATE TABLE takes PRIMARY KEY and UNIQUE.
	declaresKeys bool
	// tablesAreViews is set if table makes a view, so that no second one is needed.
	tablesAreViews bool
	// castStoredText is set if a text literal has another type than a text column.
	castStoredText bool
	// castsFiles is set if a file's INTEGER can be read as a DOUBLE, and its DATE as a TIMESTAMP.
	castsFiles bool
	// events holds the template of each kind of event that is one statement on the table {0}.
	events map[plan.EventKind]string
	// altersTypes is set if a column's type can be changed.
	altersTypes bool
	// typedParameters is set if PREPARE lists the types of its parameters.
	typedParameters bool

	// series is the template of a call that makes {0} rows. Without it, a repeated row is spelled that often.
	series   string
	preamble func(tables []*plan.Table) []string
	table    func(p *printer, t *plan.Table) []string
	parquet  func(p *printer, t *plan.Table, dir string) []string
	// inFile builds a table that is to be reopened.
	inFile func(p *printer, t *plan.Table, path string) []string
}

// clone returns a copy that can be changed.
func (d *syntax) clone() *syntax {
	s := *d
	s.has, s.probes, s.traits = maps.Clone(d.has), slices.Clone(d.probes), slices.Clone(d.traits)
	s.types, s.suffixes, s.typedLiterals = maps.Clone(d.types), maps.Clone(d.suffixes), maps.Clone(d.typedLiterals)
	s.functions, s.aggregates, s.casts = maps.Clone(d.functions), maps.Clone(d.aggregates), maps.Clone(d.casts)
	s.inexact, s.castCalls = maps.Clone(d.inexact), maps.Clone(d.castCalls)
	return &s
}

func (d *syntax) add(names ...construct) { maps.Copy(d.has, setOf(names...)) }

func (d *syntax) remove(names ...construct) {
	for _, name := range names {
		delete(d.has, string(name))
	}
}

// probe adds what a probe may take away again.
func (d *syntax) probe(names ...construct) {
	d.add(names...)
	for _, name := range names {
		if !slices.Contains(d.probes, name) {
			d.probes = append(d.probes, name)
		}
	}
}

// missing returns all that a case can hold and the dialect does not list.
func (d *syntax) missing() map[string]bool {
	lacks := maps.Clone(vocabulary())
	maps.DeleteFunc(lacks, func(name string, _ bool) bool { return d.has[name] })
	return lacks
}
