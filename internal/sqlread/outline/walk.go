package outline

import (
	"slices"
	"strings"
)

// Scope says where in a statement a run of nodes stands.
type Scope struct {
	// Query, Block and Clause are the innermost ones. Outside any, they are nil or empty.
	Query  *Query
	Block  *Block
	Clause string
	// CTEs are those that can be named here, and Defines those whose definition this is in.
	CTEs, Defines []CTE
	// Depth counts the enclosing queries.
	Depth int
	// Rerun is set where SQL leaves open how often an expression is computed:
	// in a subquery expression, a lateral or a recursive term.
	Rerun bool
	// Outer is the run that holds the enclosing group, at position At.
	Outer Seq
	At    int
}

// Visitor is told of each query, outermost first, and of each run of nodes that is
// none: a clause's body or what a group holds. Either function may be nil.
type Visitor struct {
	Query func(*Query, Scope)
	Run   func(Seq, Scope)
}

// Walk visits a statement.
func (v Visitor) Walk(statement Seq) {
	head, query := statement.Parts()
	if v.run(head, Scope{}); len(query) > 0 {
		v.query(query, Scope{})
	}
}

// Parts splits a statement into the query that ends it, if any, and what comes before.
func (s Seq) Parts() (head, query Seq) {
	if s.At(0).Is("DELETE", "UPDATE", "MERGE", "COPY", "SET") {
		return s, nil
	}
	for i := range s {
		if s[i:].IsQuery() && (i == 0 || !s[i].Is("TABLE", "WITH") || s[i].Is("WITH") && !s.At(i+1).Is("(")) {
			return s[:i], s[i:]
		}
	}
	return s, nil
}

func (v Visitor) query(s Seq, scope Scope) {
	q := s.Query()
	scope.Query, scope.Block, scope.Clause = q, nil, "WITH"
	scope.Depth++
	if v.Query != nil {
		v.Query(q, scope)
	}
	for _, cte := range q.CTEs {
		inner := scope
		scope.CTEs = append(slices.Clip(scope.CTEs), cte)
		inner.Defines, inner.Outer = append(slices.Clip(inner.Defines), cte), nil
		if cte.Recursive && cte.All.Mentions(cte.Name()) > 1 {
			inner.CTEs, inner.Rerun = scope.CTEs, true
		}
		v.query(cte.All.Last().Inner, inner)
	}
	clauses := func(b *Block) {
		for _, c := range b.Clauses {
			scope.Clause = c.Name
			v.run(c.Body, scope)
		}
	}
	scope.Outer = nil
	for _, scope.Block = range q.Arms {
		clauses(scope.Block)
	}
	if len(q.Arms) != 1 {
		scope.Block = nil
	}
	clauses(&q.Tail)
}

func (v Visitor) run(s Seq, scope Scope) {
	if v.Run != nil && len(s) > 0 {
		v.Run(s, scope)
	}
	for i, n := range s {
		inner := scope
		if inner.Outer, inner.At = s, i; !n.Inner.IsQuery() {
			v.run(n.Inner, inner)
			continue
		}
		relation := scope.Clause == "" || scope.Clause == "FROM" && (i == 0 || s[i-1].Is("JOIN", ","))
		inner.Rerun = inner.Rerun || !relation
		v.query(n.Inner, inner)
	}
}

// Alone returns a query that stands here as one that can run by itself, unless it is correlated.
func (s Scope) Alone(query string) string {
	if len(s.CTEs) == 0 {
		return query
	}
	with, entries := "WITH ", make([]string, len(s.CTEs))
	for i, cte := range s.CTEs {
		if entries[i] = cte.All.String(); cte.Recursive {
			with = "WITH RECURSIVE "
		}
	}
	with += strings.Join(entries, ", ")
	if len(query) > 4 && strings.EqualFold(query[:4], "WITH") {
		return with + " SELECT * FROM (" + query + ") AS q"
	}
	return with + " " + query
}

// Object returns what a statement creates or fills: its kind in upper case, such as
// TABLE or VIEW, or the verb for INSERT and the like; and the nodes of its name.
func (s Seq) Object() (kind string, name Seq) {
	var at int
	switch {
	case s.At(0).Is("CREATE", "DROP", "ALTER"):
		if at = s.Index("TABLE", "VIEW", "MACRO", "FUNCTION", "SEQUENCE", "TYPE", "INDEX", "SCHEMA"); at < 0 {
			return "", nil
		}
		if kind = strings.ToUpper(s[at].Text); !s[0].Is("CREATE") {
			kind = strings.ToUpper(s[0].Text)
		} else if kind == "INDEX" {
			at = s.Index("ON")
		}
	case s.At(0).Is("INSERT", "DELETE", "MERGE"):
		kind, at = strings.ToUpper(s[0].Text), s.Index("INTO", "OVERWRITE", "FROM")
	case s.At(0).Is("UPDATE", "TRUNCATE"), s.At(0).Is("COPY") && s.Index("FROM") > 0:
		kind = strings.ToUpper(s[0].Text)
		if s.At(1).Is("OR") {
			at = 2
		}
	default:
		return "", nil
	}
	for at++; s.At(at).Is("IF", "NOT", "EXISTS", "TABLE"); {
		at++
	}
	end := at + 1
	for s.At(end).Is(".") {
		end += 2
	}
	if at < 1 || end > len(s) {
		return "", nil
	}
	return kind, s[at:end]
}
