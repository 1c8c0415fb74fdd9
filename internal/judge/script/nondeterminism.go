package script

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// nondeterminism is what a script's syntax shows of the ways in which its answer may not be fixed.
type nondeterminism struct {
	rows.Tolerance
	reading *profile.Reading
	// top is the query whose rows are the answer. It is empty if they come from RETURNING or EXECUTE.
	top *outline.Query
	// read holds the statements under test, and the views and macros that they use.
	read []statement
	// defined names what the setup and the statements under test create.
	defined []string
	// choices are the places where the order of rows may matter, and sums those where their rounding may.
	choices []choice
	sums    []sum
	// merged lists queries for the values among which the engine keeps one of any that are equal.
	merged []string
	// volatile says why the answer may change from run to run.
	volatile string
	// untestable says why it may change with the plan, in a way that no run can test.
	untestable string
	// unstableSetup is set if the setup builds other data each time.
	unstableSetup bool
	// stateful is set if the query may change the database unknown to the engine, as nextval() does.
	stateful bool
	// writes is set if a statement under test is there to change it.
	writes bool
	// floats and collates are set if the script may hold floats, or a collation.
	floats, collates bool
	// order tells the queries that keep the order of insertion. It is nil if none is promised to.
	order *insertionOrder
}

// statement is one that bears on the answer.
type statement struct {
	nodes outline.Seq
	// position is its place in the setup, or just past that for the SQL under test.
	position int
}

var (
	draws  = words(`random rand randn uniform randstr uuid uuidv4 uuidv7 gen_random_uuid shuffle`)
	clocks = words(`now today get_current_time get_current_timestamp transaction_timestamp current_localtime
		current_localtimestamp unix_timestamp curdate age current_date current_time current_timestamp localtime
		localtimestamp`)
	// planBound functions tell of the plan, the session or the order of work.
	planBound = words(`stats vector_type current_setting current_query current_query_id current_connection_id
		txid_current current_transaction_id currval setval setseed query json_execute_serialized_sql
		json_serialize_plan reflect java_method count_min_sketch reservoir_quantile percentile_approx
		histogram_numeric`)
)

func words(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// isBareClock reports whether a name reads the clock with no brackets after it.
func isBareClock(name string) bool {
	return clocks[name] && (strings.HasPrefix(name, "current_") || strings.HasPrefix(name, "local"))
}

func (d *nondeterminism) has(words ...string) bool {
	return slices.ContainsFunc(d.read, func(s statement) bool { return s.nodes.Has(words...) })
}

// visit walks a statement. The clauses that follow the query of an INSERT are no part of that query.
func (s statement) visit(v outline.Visitor) {
	main := s.nodes.Before("RETURNING")
	if i := main.Index("CONFLICT"); i > 0 && main[i-1].Is("ON") {
		main = main[:i-1]
	}
	v.Walk(main)
	v.Walk(s.nodes[len(main):])
}

// scanStatement notes what one statement leaves open. isTop is set if its rows are the answer.
func (d *nondeterminism) scanStatement(s statement, isTop bool) {
	d.read = append(d.read, s)
	s.visit(outline.Visitor{
		Query: func(q *outline.Query, scope outline.Scope) {
			d.scanQuery(q, place{scope, s.position}, isTop && scope.Depth == 1)
		},
		Run: func(run outline.Seq, scope outline.Scope) {
			for i := range run {
				if run[i].Name() != "" {
					d.scanWord(s.nodes, run, i, place{scope, s.position})
				}
			}
		},
	})
}

func (d *nondeterminism) scanWord(whole, run outline.Seq, i int, at place) {
	name, next := run[i].Name(), run.At(i+1)
	called := next.Is("(")
	switch {
	case run.Keyword(i, "TABLESAMPLE"), run[i].Is("USING") && next.Is("SAMPLE"):
		d.untestable = "a sample may hold any rows"
	case run.Keyword(i, "SUMMARIZE") && i == 0:
		d.untestable = "SUMMARIZE gives estimates"
	case run.Keyword(i, "ASOF", "POSITIONAL", "NEAREST"):
		d.untestable = strings.ToUpper(name) + " may pair rows by their order"
	case run.Keyword(i, "LIMIT", "OFFSET"), i == 0 && isTopClause(run):
		d.untestable = strings.ToUpper(name) + " may keep any of the tied rows"
	case d.isPlanBound(name, next):
		d.untestable = name + " may depend on the plan"
		d.stateful = d.stateful || strings.HasPrefix(name, "set")
	case called && draws[name]:
		d.volatile = name + "() has many right answers"
		d.scanRepeats(whole, name, at)
	case isBareClock(name), called && clocks[name] && (name != "age" || len(next.Inner.Split(",")) == 1):
		d.volatile = name + " changes with the clock"
	case called && name == "nextval":
		d.stateful = true
		d.scanRepeats(whole, name, at)
		d.choices = append(d.choices, choice{
			place: at, why: "nextval() may number the rows in any order",
			randomize: []outline.Edit{run[i : i+2].Replace("CAST(random() * 1000000 AS BIGINT)")},
		})
	case called:
		d.scanCall(run, i, at)
	}
}

// isTopClause reports whether a select list starts with TOP and a count.
func isTopClause(run outline.Seq) bool {
	return run.Keyword(0, "TOP") && len(run) > 2 && run[1].Name() == "" && !run[1].Is(",", ".")
}

func (d *nondeterminism) isPlanBound(name string, next outline.Node) bool {
	if own := d.reading.Probing.PlanBound; own != nil && own.MatchString(name) {
		return true
	}
	estimate := strings.HasPrefix(name, "approx_") || strings.HasPrefix(name, "hll_")
	seeded := draws[name] && len(next.Inner) > 0
	return next.Is("(") && (planBound[name] || estimate || seeded)
}

// scanRepeats notes a volatile call in a place that the engine may compute any number of times.
func (d *nondeterminism) scanRepeats(whole outline.Seq, name string, at place) {
	recomputed := slices.ContainsFunc(at.Defines, func(cte outline.CTE) bool { return mayRecompute(whole, cte) })
	if at.Rerun || at.Clause == "FROM" || recomputed {
		d.untestable = "SQL leaves open how often this " + name + "() is called"
	}
}

func mayRecompute(whole outline.Seq, cte outline.CTE) bool {
	kept := cte.All.At(len(cte.All)-2).Is("MATERIALIZED") && !cte.All.At(len(cte.All)-3).Is("NOT")
	return whole.Mentions(cte.Name()) > 2 && !kept
}
