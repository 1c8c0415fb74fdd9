package sqltext

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/planfuzz/planfuzz/plan"
)

// reserved holds the words that some dialect does not read as a name.
var reserved = setOf(strings.Fields(`
	add all alter analyse analyze and anti any array as asc asof asymmetric at authorization between bigint binary
	boolean both by case cast char check cluster collate collation column columns commit concurrently constraint create
	cross cube current current_catalog current_date current_role current_schema current_time current_timestamp
	current_user date decimal default deferrable delete desc describe distinct distribute div do double drop else end
	escape except exclude exists explain extract false fetch filter float for foreign freeze from full generated glob
	grant group grouping groups having if ilike in index initially inner insert int integer intersect interval into is
	isnull join key lambda lateral leading left like limit localtime localtimestamp map match minus natural not notnull
	null nulls numeric offset on only or order outer over overlaps overlay partition pivot pivot_longer pivot_wider
	placing position positional precision primary qualify range real recursive references regexp returning right rlike
	rollup row rows sample select semi session_user set show similar smallint some sort struct substring summarize
	symmetric table tablesample then time timestamp to top trailing transaction trim true try_cast union unique unknown
	unnest unpack unpivot update user using values varchar variadic verbose view when where window with xor`)...)

// ident spells a name, in quotes unless every engine reads it bare.
func (p *printer) ident(name string) string {
	if isPlain(name) && !reserved[name] {
		return name
	}
	return p.quoted(name)
}

func (p *printer) quoted(name string) string {
	return p.quote + strings.ReplaceAll(name, p.quote, p.quote+p.quote) + p.quote
}

func (p *printer) idents(names []string) string { return joined(names, p.ident) }

func isPlain(name string) bool {
	for i := range len(name) {
		if c := name[i]; (c < 'a' || c > 'z') && c != '_' && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != ""
}

// isWords reports whether s has only ASCII letters, digits, underscores and
// the extra characters, and opens no comment.
func isWords(s, extra string) bool {
	return s != "" && !strings.Contains(s, "--") && !strings.ContainsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && !strings.ContainsRune(extra, r)
	})
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// printable reports whether a name survives indentation and a change of line ends.
func printable(name string) bool {
	return name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// fresh returns want, or a numbered form of it that is not taken. A name that
// cannot be printed gives way to fallback.
func fresh(want, fallback string, taken func(string) bool) string {
	if !printable(want) {
		want = fallback
	}
	name := want
	for i := 2; taken(name); i++ {
		name = want + "_" + strconv.Itoa(i)
	}
	return name
}

// sameName compares names as the engines do, whatever their quotes.
func sameName(a, b string) bool { return strings.EqualFold(a, b) }

// isTable reports whether a name belongs to a table or a CTE.
func (p *printer) isTable(name string) bool {
	return slices.ContainsFunc(p.c.Tables, func(t *plan.Table) bool { return sameName(t.Name, name) }) ||
		slices.ContainsFunc(p.ctes, func(c *cte) bool { return sameName(c.name, name) })
}
