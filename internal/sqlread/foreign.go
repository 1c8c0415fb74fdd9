package sqlread

import (
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/plan"
)

// unnamedColumn matches the names that engines give to the columns of VALUES, each in its own way.
var unnamedColumn = regexp.MustCompile(`(?i)^col(umn)?\d+$`)

// checkForeignTokens refuses what the host would read, but not as the dialect does.
func checkForeignTokens(tokens []Token, dialect Dialect) error {
	for i, t := range tokens {
		adjacent := i > 0 && tokens[i-1].End() == t.Offset
		switch {
		case t.Kind == String && (t.Text[0] != '\'' || strings.Contains(t.Text, `\`)),
			t.Kind == String && dialect.BackslashEscapes && strings.Contains(t.Text[1:len(t.Text)-1], "''"),
			t.Kind == String && i > 0 && (tokens[i-1].Kind == String || adjacent && tokens[i-1].Kind == Word):
			return bind.Unsupportedf("the string %s, which %s may read in another way", t.Text, dialect)
		case t.Kind == Word && adjacent && tokens[i-1].Kind == Number:
			return bind.Unsupportedf("the literal %s%s", tokens[i-1].Text, t.Text)
		case t.Kind != String && unnamedColumn.MatchString(t.plain()) && has(tokens, "VALUES"):
			return bind.Unsupportedf("the name %s, which may be another column of VALUES in %s", t.Text, dialect)
		case dialect.Meaning.LooseDistinct && i > 0 && tokens[i-1].Is("DISTINCT") && t.Is("FROM") && continuesWithLogic(tokens[i+1:]):
			return bind.Unsupportedf("AND or OR after IS DISTINCT FROM, which %s takes for part of its operand", dialect)
		case t.Is("CHAR", "REAL", "FLOAT", "COLLATE", "MINUS", "ASOF", "VARIANT", "TINYINT", "INT8", "DEFAULT"),
			t.Is("TIMESTAMP") && dialect.Meaning.ZonedTimestamps,
			t.Is("DECIMAL", "NUMERIC", "DEC") && !starts(tokens[i+1:], "("):
			return bind.Unsupportedf("%s, whose meaning in %s may not be %s's",
				strings.ToUpper(t.Text), dialect, engines.Host().Title)
		}
	}
	return nil
}

// continuesWithLogic reports whether the expression that the tokens begin with goes on to an AND or OR.
func continuesWithLogic(tokens []Token) bool {
	i := outermost(tokens, "AND", "OR", ")", ",", "THEN", "FROM", "WHERE", "JOIN", "HAVING", "SELECT")
	return i >= 0 && tokens[i].Is("AND", "OR")
}

// checkForeignStatement admits the setup statements that build the same data everywhere.
func checkForeignStatement(s Statement, dialect Dialect) error {
	tokens := s.Tokens
	as := outermost(tokens, "AS")
	switch {
	case starts(tokens, "INSERT", "INTO") && outermost(tokens, "VALUES") > 0:
	case tokens[0].Is("CREATE") && as < 0 && outermost(tokens, "TABLE") > 0:
	case tokens[0].Is("CREATE") && as > 0 && has(tokens[:as], "VIEW"):
	default:
		return bind.Unsupportedf("a setup in the %s dialect with more than CREATE TABLE, INSERT of VALUES and CREATE VIEW", dialect)
	}
	if has(tokens, "PRIMARY", "UNIQUE") {
		return bind.Unsupportedf("a key in the %s dialect", dialect)
	}
	if tokens[0].Is("INSERT") {
		tokens = tokens[outermost(tokens, "VALUES")+1:]
	}
	return checkForeignTokens(tokens, dialect)
}

// inHost returns the query as the host spells it. If verbatim, it changes nothing.
func (s *script) inHost(verbatim bool) (string, error) {
	if s.dialect.IsHost() {
		return s.query.Text, nil
	}
	text, tokens := []byte(s.query.Text), s.query.Tokens
	for i, t := range tokens {
		if !verbatim && (starts(tokens[i:], "LEFT", "SEMI") || starts(tokens[i:], "LEFT", "ANTI")) {
			copy(text[t.Offset-tokens[0].Offset:], "    ")
		}
	}
	return string(text), checkForeignTokens(tokens, s.dialect)
}

// checkInserts refuses a value that an INSERT must round or convert, which engines do differently.
func (c *catalog) checkInserts() error {
	for _, s := range c.script.setup {
		if !s.Tokens[0].Is("INSERT") {
			continue
		}
		values := outermost(s.Tokens, "VALUES")
		table, err := c.Relation([]string{s.Tokens[2].plain()})
		if err != nil {
			return err
		}
		columns := table.Columns
		if values > 3 {
			names, _ := bracketed(s.Tokens[:values])
			columns = nil
			for _, name := range names {
				if i := slices.IndexFunc(table.Columns, func(c bind.Column) bool { return strings.EqualFold(c.Name, name[0].plain()) }); i >= 0 {
					columns = append(columns, table.Columns[i])
				}
			}
		}
		for rest := s.Tokens[values:]; len(rest) > 0; {
			var row [][]Token
			row, rest = bracketed(rest)
			if !slices.EqualFunc(row, columns, func(cell []Token, c bind.Column) bool { return storedAsWritten(cell, c.Type) }) {
				return bind.Unsupportedf("an INSERT into %s of other than plain constants of its columns' types", table.Name)
			}
		}
	}
	return nil
}

// storedAsWritten reports whether a cell is a constant, perhaps cast to its column's type, that needs no rounding.
func storedAsWritten(cell []Token, t plan.Type) bool {
	if as := slices.IndexFunc(cell, func(t Token) bool { return t.Is("AS") }); starts(cell, "CAST", "(") && as > 0 {
		var written strings.Builder
		for _, t := range cell[as+1 : len(cell)-1] {
			written.WriteString(strings.ToUpper(t.Text))
		}
		name := strings.NewReplacer("STRING", "VARCHAR", "INTEGER", "INTEGER", "SMALLINT", "SMALLINT", "BIGINT", "BIGINT", "INT", "INTEGER").Replace(written.String())
		return plan.Type(name) == t && storedAsWritten(cell[2:as], t)
	}
	negative := starts(cell, "-")
	if negative || starts(cell, string(t)) {
		cell = cell[1:]
	}
	if len(cell) != 1 {
		return false
	}
	_, fraction, _ := strings.Cut(cell[0].Text, ".")
	_, scale := t.Digits()
	switch v := cell[0]; {
	case v.Kind == Number && t == plan.Double:
		return !negative || strings.Trim(v.Text, "0.eE+") != "" // engines disagree on -0.0
	case v.Kind == Number:
		return t.Numeric() && len(fraction) <= scale && !strings.ContainsAny(v.Text, "eE")
	case v.Kind == String && t == plan.Double:
		return slices.Contains([]string{"NaN", "Infinity", "-Infinity"}, v.plain())
	case v.Kind == String:
		return t == plan.Varchar || t == plan.Date || t == plan.Timestamp && len(fraction) <= 7 && !strings.ContainsAny(v.Text, "+Z")
	default:
		return v.Is("NULL") || t == plan.Boolean && v.Is("TRUE", "FALSE")
	}
}
