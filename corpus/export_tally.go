package corpus

import (
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// tally describes each legal answer by counts that one pass of SQL can take:
// how many rows it has, and how often each row occurs.
type tally struct {
	query plan.Node
	// rows are the rows that are counted one by one.
	rows    []plan.Row
	answers []counted
}

type counted struct {
	// counts starts with the number of all rows, and goes on by tally.rows.
	counts      []int64
	probability float64
}

func rowKey(row plan.Row) string { return string(plan.AppendKey(nil, row...)) }

func tallyOf(query plan.Node, legal *eval.Answers) *tally {
	t, distinct := &tally{query: query}, map[string]plan.Row{}
	for _, o := range legal.Outcomes {
		for _, row := range o.Rows {
			distinct[t.key(row)] = row
		}
	}
	for _, key := range slices.Sorted(maps.Keys(distinct)) {
		t.rows = append(t.rows, distinct[key])
	}
	for _, o := range legal.Outcomes {
		t.add(counted{t.count(o.Rows), o.Probability})
	}
	return t
}

// key leaves out the columns that SQL cannot compare.
func (t *tally) key(row plan.Row) string {
	var key []byte
	for i, c := range t.query.Columns() {
		if c.Type.Comparable() && i < len(row) {
			key = plan.AppendKey(key, row[i])
		}
	}
	return string(key)
}

func (t *tally) count(rows []plan.Row) []int64 {
	seen := map[string]int64{}
	for _, row := range rows {
		seen[t.key(row)]++
	}
	counts := []int64{int64(len(rows))}
	for _, row := range t.rows {
		counts = append(counts, seen[t.key(row)])
	}
	return counts
}

func (t *tally) find(counts []int64) int {
	return slices.IndexFunc(t.answers, func(a counted) bool { return slices.Equal(a.counts, counts) })
}

func (t *tally) add(a counted) {
	if i := t.find(a.counts); i >= 0 {
		t.answers[i].probability += a.probability
	} else {
		t.answers = append(t.answers, a)
	}
}

func (t *tally) allows(rows []plan.Row) bool { return t.find(t.count(rows)) >= 0 }

// simplify counts all rows only, where that shows the fault. Odds spread over
// many answers are too thin for a few hundred runs to test.
func (t *tally) simplify(f *File, odds bool) {
	sizes := &tally{query: t.query}
	for _, a := range t.answers {
		sizes.add(counted{a.counts[:1], a.probability})
	}
	const fewAnswers = 4
	thin := odds && len(t.answers) > fewAnswers && len(sizes.answers) > 1
	long := len(t.answers) > 1 || len(t.rows) > mostAnswers
	if thin || long && f.Verdict == oracle.WrongResult && !sizes.allows(f.Actual) {
		*t = *sizes
	}
}

// classify returns a query with one value: the number of the answer that the
// tally's query gave, from 1, or 0 if that is none of the legal ones.
// Unless that is to be named, for other queries to count, it is 1 for a wrong answer and 0 for a right one.
func (t *tally) classify(named bool) plan.Node {
	ids := plan.IDsAfter(t.query)
	counts := &plan.Aggregate{Input: t.query, Aggs: []plan.Agg{{Col: ids.Column("n", plan.BigInt), Func: plan.Count}}}
	one := plan.Lit(plan.Int(1), plan.Integer)
	for _, row := range t.rows {
		hit := plan.Call(plan.OpCase, t.equals(row), one, plan.Lit(plan.Null(), plan.Integer))
		counts.Aggs = append(counts.Aggs, plan.Agg{Col: ids.Column("n", plan.BigInt), Func: plan.Count, Args: []*plan.Expr{hit}})
	}
	var branches []*plan.Expr
	for i, a := range t.answers {
		terms := make([]*plan.Expr, len(a.counts))
		for j, n := range a.counts {
			terms[j] = plan.Call(plan.OpEq, plan.Ref(counts.Aggs[j].Col), plan.Lit(plan.Int(n), plan.BigInt))
		}
		branches = append(branches, plan.And(terms...), plan.Lit(plan.Int(int64(i+1)), plan.Integer))
	}
	answer := plan.Call(plan.OpCase, append(branches, plan.Lit(plan.Int(0), plan.Integer))...)
	column := ids.Column("answer", plan.Integer)
	numbered := &plan.Project{Input: counts, Items: []plan.Item{{Col: column, Expr: answer}}}
	if named {
		return &plan.Project{Input: numbered, Items: plan.Pass(column)}
	}
	zero := plan.Lit(plan.Int(0), plan.Integer)
	wrong := plan.Call(plan.OpCase, plan.Call(plan.OpEq, plan.Ref(column), zero), one, zero)
	return &plan.Project{Input: numbered, Items: []plan.Item{{Col: ids.Column("wrong", plan.Integer), Expr: wrong}}}
}

func (t *tally) equals(row plan.Row) *plan.Expr {
	var terms []*plan.Expr
	for i, c := range t.query.Columns() {
		value := plan.Ref(c)
		if c.Type == plan.NoCase {
			value = plan.Cast(value, plan.Varchar)
		}
		switch {
		case !c.Type.Comparable():
		case row[i].IsNull():
			terms = append(terms, plan.Call(plan.OpIsNull, value))
		case !c.Type.Kind().Scalar():
			terms = append(terms, plan.Call(plan.OpIsNotDistinct, value, plan.Lit(row[i], c.Type)))
		default:
			terms = append(terms, plan.Call(plan.OpEq, value, plan.Lit(row[i], value.Type())))
		}
	}
	return plan.And(terms...)
}
