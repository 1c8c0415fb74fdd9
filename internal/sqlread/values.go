package sqlread

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// spellOutValues returns CREATE TABLE .. AS VALUES as a CREATE and an INSERT, which the host reads as the
// dialect does. It also takes AS SELECT * FROM (VALUES ..) v(a, b). It returns nil for any other statement.
func (d Dialect) spellOutValues(s Statement) []string {
	as, table := outermost(s.Tokens, "AS"), outermost(s.Tokens, "TABLE")
	if d.Meaning.ValuesColumn == "" || !s.Tokens[0].Is("CREATE") || table < 0 || as < table+2 {
		return nil
	}
	head, name := s.Tokens[:as], s.Tokens[table+1:as]
	list, names := valuesList(s.Tokens[as+1:])
	if list == nil || starts(name, "IF") {
		return nil
	}
	create := s.span(head)
	if open := outermost(name, "("); open > 0 {
		name = name[:open]
	} else {
		columns := d.valuesColumns(list, names)
		if columns == nil {
			return nil
		}
		create += " (" + strings.Join(columns, ", ") + ")"
	}
	return []string{create, "INSERT INTO " + s.span(name) + " " + s.span(list)}
}

// span returns the text of some of the statement's tokens.
func (s Statement) span(tokens []Token) string {
	start := s.Tokens[0].Offset
	return s.Text[tokens[0].Offset-start : tokens[len(tokens)-1].End()-start]
}

// valuesList returns the VALUES that a query reads as they stand, and the names that it gives to their columns.
func valuesList(query []Token) (list []Token, names [][]Token) {
	selected := starts(query, "SELECT", "*", "FROM")
	if selected {
		query = query[3:]
	}
	if starts(query, "(", "VALUES") {
		end := 1 + outermost(query[1:], ")")
		alias := query[end+1:]
		if starts(alias, "AS") {
			alias = alias[1:]
		}
		if len(alias) > 1 && alias[1].Is("(") {
			names, alias = bracketed(alias)
		}
		if len(alias) > 1 || len(alias) == 1 && (!selected || names != nil) {
			return nil, nil
		}
		query = query[1:end]
	}
	if !starts(query, "VALUES", "(") || outermost(query, "ORDER", "LIMIT", "OFFSET", "UNION", "EXCEPT", "INTERSECT") >= 0 {
		return nil, nil
	}
	return query, names
}

// valuesColumns defines the columns of a list of constants, or returns nil if a type is in doubt.
func (d Dialect) valuesColumns(list []Token, names [][]Token) (columns []string) {
	var types []plan.Type
	for rest := list; len(rest) > 0; {
		var row [][]Token
		row, rest = bracketed(rest)
		if types == nil {
			types = make([]plan.Type, len(row))
		}
		if len(row) != len(types) {
			return nil
		}
		for i, cell := range row {
			// Whether every cell fits the type is checked with the INSERT.
			if t := d.constantType(cell); types[i] == "" || t == plan.Double && types[i] == plan.BigInt {
				types[i] = t
			} else if t != "" && t != types[i] && (t != plan.BigInt || types[i] != plan.Double) {
				return nil
			}
		}
	}
	if slices.Contains(types, "") || names != nil && len(names) != len(types) {
		return nil
	}
	for i, t := range types {
		name := fmt.Sprint(d.Meaning.ValuesColumn, i+1)
		if names != nil && len(names[i]) == 1 {
			name = names[i][0].Text
		}
		columns = append(columns, name+" "+string(t))
	}
	return columns
}

// constantType returns the type of a constant, or "" for NULL and for what it does not know.
func (d Dialect) constantType(cell []Token) plan.Type {
	if starts(cell, "-") {
		cell = cell[1:]
	}
	switch {
	case len(cell) == 0:
		return ""
	case cell[0].Kind == String:
		return plan.Varchar
	case cell[0].Is("TRUE", "FALSE"):
		return plan.Boolean
	case cell[0].Is("DATE", "TIMESTAMP"):
		return plan.Type(strings.ToUpper(cell[0].Text))
	case cell[0].Kind != Number:
		return ""
	case strings.ContainsAny(cell[0].Text, ".eE") && d.Meaning.FloatFractions:
		return plan.Double
	case d.Meaning.WideIntegers:
		return plan.BigInt
	}
	return ""
}
