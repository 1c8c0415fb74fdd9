package outline

import "strings"

// Change is a statement that fills or changes a table, taken apart.
type Change struct {
	// Verb is CREATE, INSERT, UPDATE, DELETE or MERGE.
	Verb string
	// With is a leading WITH clause, and Body the rest of the statement.
	With, Body Seq
	// Table is the table's name, and Target that name with its alias.
	Table, Target Seq
	// Query gives the rows of a CREATE or an INSERT.
	Query Seq
	// Set holds the assignments of an UPDATE. From lists the other tables that it, a DELETE
	// or a MERGE reads, and Condition says which rows it changes.
	Set, From, Condition Seq
	Returning            bool
}

// Change reads the nodes as a change, if they are one. A CREATE is one only with a query.
func (s Seq) Change() (c Change, ok bool) {
	if i := s.Index("INSERT", "UPDATE", "DELETE", "MERGE"); s.At(0).Is("WITH") && i > 0 {
		c.With, s = s[:i], s[i:]
	}
	kind, table := s.Object()
	if len(table) == 0 {
		return c, false
	}
	c.Verb, c.Body, c.Table, c.Returning = strings.ToUpper(s[0].Text), s, table, s.Index("RETURNING") >= 0
	rest := s.from(table[0]).Before("RETURNING")
	switch kind {
	case "TABLE":
		c.Query = rest.after("AS")
		return c, c.Query.IsQuery()
	case "INSERT":
		_, c.Query = rest[len(table):].beforeConflict().Parts()
	case "UPDATE":
		c.Target, rest, c.Condition = rest.Before("SET"), rest.after("SET").Before("WHERE"), rest.after("WHERE")
		c.Set = rest
		for i := range rest {
			if rest[i].Is("FROM") && rest.clauseAt(i) > 0 {
				c.Set, c.From = rest[:i], rest[i+1:]
				break
			}
		}
	case "DELETE":
		c.Target, c.From, c.Condition = rest.Before("USING", "WHERE"), rest.Before("WHERE").after("USING"), rest.after("WHERE")
	case "MERGE":
		rest = rest.Before("WHEN")
		c.Target, c.From, c.Condition = rest.Before("USING"), rest.after("USING").Before("ON"), rest.after("ON")
	default:
		return c, false
	}
	return c, true
}

// Prepared returns the name and the statement of a PREPARE.
func (s Seq) Prepared() (name string, statement Seq) {
	if !s.At(0).Is("PREPARE") {
		return "", nil
	}
	return s.At(1).Name(), s.after("AS")
}

// after returns the nodes that follow the first use of the keyword, if any.
func (s Seq) after(word string) Seq { return s[min(len(s.Before(word))+1, len(s)):] }

func (s Seq) from(first Node) Seq {
	for s[0].Offset < first.Offset {
		s = s[1:]
	}
	return s
}

func (s Seq) beforeConflict() Seq {
	for i := range s {
		if s[i].Is("ON") && s.At(i+1).Is("CONFLICT") {
			return s[:i]
		}
	}
	return s
}
