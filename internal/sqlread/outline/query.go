package outline

import (
	"slices"
	"strings"
)

// Query is a WITH clause, the arms of a set operation, and their order and limit.
type Query struct {
	All Seq
	// With is the whole WITH clause, and Body the arms with what joins them.
	With, Body Seq
	CTEs       []CTE
	Arms       []*Block
	// Tail holds ORDER BY, LIMIT, OFFSET and FETCH.
	Tail Block
}

// CTE is one entry of a WITH clause.
type CTE struct {
	All       Seq
	Recursive bool
}

// Name returns the CTE's name in lower case.
func (c CTE) Name() string { return c.All[0].Name() }

// Block is one SELECT, or a query in brackets, which is one clause with no name.
type Block struct {
	All     Seq
	Clauses []Clause
}

// Clause is a keyword with what follows it.
type Clause struct {
	// Name is the first keyword, in upper case.
	Name      string
	All, Body Seq
}

// Clause returns the named clause, which is empty if there is none.
func (b *Block) Clause(name string) Clause {
	if i := slices.IndexFunc(b.Clauses, func(c Clause) bool { return c.Name == name }); i >= 0 {
		return b.Clauses[i]
	}
	return Clause{}
}

// Select returns the select list without DISTINCT, and the keys of a DISTINCT ON.
func (b *Block) Select() (list, on Seq) {
	switch list = b.Clause("SELECT").Body; {
	case list.At(0).Is("DISTINCT") && list.At(1).Is("ON") && len(list) > 2:
		return list[3:], list[2].Inner
	case list.At(0).Is("DISTINCT", "ALL"):
		return list[1:], nil
	}
	return list, nil
}

// IsQuery reports whether the nodes are a query.
func (s Seq) IsQuery() bool {
	if s.At(0).Is("(") {
		return s[0].Inner.IsQuery() && (len(s) == 1 || s.isSetOp(1) || s.clauseAt(1) > 0)
	}
	return s.At(0).Is("SELECT", "WITH", "FROM", "VALUES", "TABLE", "PIVOT", "UNPIVOT")
}

func (s Seq) isSetOp(i int) bool {
	return s.Keyword(i, "UNION", "INTERSECT", "EXCEPT", "MINUS") && (!s.At(i-1).Is("*") || !s.At(i+1).Is("(") || s[i+1].Inner.IsQuery())
}

// clauseAt returns the number of keywords with which a clause starts at i.
func (s Seq) clauseAt(i int) int {
	switch {
	case s.Keyword(i, "GROUP", "ORDER") && s.At(i+1).Is("BY"):
		return 2
	case s.Keyword(i, "FROM") && s.At(i-1).Is("DISTINCT"), s.Keyword(i, "VALUES") && i > 0:
		return 0
	case s.Keyword(i, "SELECT", "FROM", "WHERE", "HAVING", "WINDOW", "QUALIFY", "LIMIT", "OFFSET", "FETCH", "VALUES"):
		return 1
	}
	return 0
}

func (s Seq) block() *Block {
	b := &Block{All: s}
	for start, i := 0, 1; i <= len(s); i++ {
		if i == len(s) || s.clauseAt(i) > 0 {
			words := s.clauseAt(start)
			c := Clause{All: s[start:i], Body: s[min(start+words, i):i]}
			if words > 0 {
				c.Name = strings.ToUpper(s[start].Text)
			}
			b.Clauses, start = append(b.Clauses, c), i
		}
	}
	return b
}

// Query reads the nodes as a query.
func (s Seq) Query() *Query {
	q := &Query{All: s}
	if s.At(0).Is("WITH") {
		first, end := 1, 1
		if s.At(1).Is("RECURSIVE") {
			first = 2
		}
		for end < len(s) && (!s[end-1].Is("(") || !s[end-2].Is("AS", "MATERIALIZED") || s[end].Is(",")) {
			end++
		}
		q.With, s = s[:end], s[end:]
		for _, entry := range q.With[min(first, end):].Split(",") {
			q.CTEs = append(q.CTEs, CTE{entry, first == 2})
		}
	}
	start, end := 0, len(s)
	for i := 0; i < len(s); i++ {
		switch {
		case s.isSetOp(i) && i > start:
			q.Arms = append(q.Arms, s[start:i].block())
			for s.At(i+1).Is("ALL", "DISTINCT", "BY", "NAME") {
				i++
			}
			start, end = i+1, len(s)
		case end == len(s) && i > start && s.clauseAt(i) > 0 && s[i].Is("ORDER", "LIMIT", "OFFSET", "FETCH"):
			end = i
		}
	}
	if start < end {
		q.Arms = append(q.Arms, s[start:end].block())
	}
	q.Body, q.Tail = s[:end], *s[end:].block()
	return q
}

// Limits returns the LIMIT, OFFSET and FETCH clauses.
func (q *Query) Limits() Seq { return q.Tail.All[len(q.Tail.Clause("ORDER").All):] }

// Source is one item of a FROM clause.
type Source struct {
	// All starts with Join, the comma or the keywords ahead of Table, and ends with the condition.
	All, Join, Table, Condition Seq
}

// Sources reads the body of a FROM clause.
func (s Seq) Sources() (sources []Source) {
	joins := func(i int) bool {
		for s.Keyword(i, "INNER", "LEFT", "RIGHT", "FULL", "OUTER", "CROSS", "NATURAL", "SEMI", "ANTI", "ASOF", "POSITIONAL") {
			i++
		}
		return s.Keyword(i, "JOIN", ",")
	}
	for start := 0; start < len(s); {
		table := start
		for table < len(s) && joins(table) {
			table++
		}
		end := table
		for end < len(s) && !joins(end) {
			end++
		}
		if item := s[table:end].Before("ON", "USING"); len(item) > 0 {
			sources = append(sources, Source{s[start:end], s[start:table], item, s[table+len(item) : end]})
		}
		start = end
	}
	return sources
}

// Name returns the name by which the query refers to the source, in lower case.
func (s Source) Name() string {
	if s.Table.Last().Is("(") {
		return s.Table.At(len(s.Table) - 2).Name()
	}
	return s.Table.Last().Name()
}
