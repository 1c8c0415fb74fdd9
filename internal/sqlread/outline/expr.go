package outline

import "slices"

// precedence lists the infix operators, those that bind most loosely first.
var precedence = [][]string{
	{"OR"},
	{"AND"},
	{"IS"},
	{"=", "==", "<>", "!=", "<", "<=", ">", ">=", "<=>"},
	{"BETWEEN", "IN", "LIKE", "ILIKE", "SIMILAR", "GLOB", "RLIKE"},
	{"||", "&", "|", "<<", ">>", "~", "~*", "!~", "!~*", "~~", "->", "->>"},
	{"+", "-"},
	{"*", "/", "//", "%"},
	{"^", "**"},
}

// Operands returns the operands of an expression's outermost operator. It returns
// none for a name, a constant, a call or a pair of brackets.
func (s Seq) Operands() []Seq {
	for level, operators := range precedence {
		if level == 2 && s.At(0).Is("NOT") && len(s) > 1 {
			return []Seq{s[1:]}
		}
		if i := s.lastInfix(operators); i > 0 {
			return s.operandsAt(i)
		}
	}
	if s.At(0).Is("-", "+") && len(s) > 1 {
		return []Seq{s[1:]}
	}
	for i := len(s) - 1; i > 0; i-- {
		if s[i].Is("::", "[", "COLLATE") {
			return []Seq{s[:i]}
		}
	}
	return nil
}

// lastInfix returns the position of the last of the operators that follows an operand, or 0.
func (s Seq) lastInfix(operators []string) (last int) {
	between := false
	for i := 1; i < len(s)-1; i++ {
		if between && s.Keyword(i, "AND") {
			between = false
			continue
		}
		between = between || s.Keyword(i, "BETWEEN")
		afterOperator := slices.ContainsFunc(precedence, func(level []string) bool { return s[i-1].Is(level...) })
		if s.Keyword(i, operators...) && !afterOperator {
			last = i
		}
	}
	return last
}

func (s Seq) operandsAt(i int) []Seq {
	left, right := s[:i], s[i+1:]
	if left.Last().Is("NOT") && i > 1 {
		left = left[:i-1]
	}
	switch from := right.Index("FROM"); {
	case s[i].Is("BETWEEN"):
		return append([]Seq{left}, right.Split("AND")...)
	case s[i].Is("IS") && from >= 0 && from+1 < len(right):
		return []Seq{left, right[from+1:]}
	case s[i].Is("IS", "IN"):
		return []Seq{left}
	}
	return []Seq{left, right}
}

// Expressions returns the expressions that a run lists where it stands, without their aliases and directions.
func (s Scope) Expressions(run Seq) (found []Seq) {
	top := s.Outer == nil
	switch {
	case s.Clause == "VALUES", s.Clause == "WINDOW":
		return nil
	case s.Query == nil && top:
		return run.conditions()
	case s.Clause == "FROM" && top:
		for _, source := range run.Sources() {
			if source.Condition.At(0).Is("ON") {
				found = append(found, source.Condition[1:])
			}
		}
		return found
	case s.Clause == "SELECT" && top:
		run, _ = s.Block.Select()
	}
	for _, item := range run.Split(",", "WHEN", "THEN", "ELSE", "WHERE", "BY") {
		if s.Clause == "SELECT" && top {
			item, _ = item.Alias()
		}
		found = append(found, item.Before("AS", "ASC", "DESC", "NULLS", "ORDER"))
	}
	return found
}

// conditions returns what follows WHERE in a statement that is no query.
func (s Seq) conditions() []Seq {
	if i := s.Index("WHERE"); i >= 0 {
		return []Seq{s[i+1:].Before("RETURNING", ";")}
	}
	return nil
}
