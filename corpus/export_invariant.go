package corpus

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

const (
	// A test of odds makes fanOut^oddsLevels runs, and one of legality fanOut^drawLevels.
	fanOut, oddsLevels, drawLevels = 4, 4, 3
	// falseAlarm bounds how often a test of odds fails on a sound engine.
	falseAlarm = 1e-9
	// mostAnswers is how many legal answers a query can list and still be read.
	mostAnswers = 64
)

// legalAnswers returns all answers that the plan allows, or nil if they are not known.
func legalAnswers(c *plan.Case) *eval.Answers {
	if c.Query == nil {
		return nil
	}
	legal, err := eval.Enumerate(c.Query, eval.Options{})
	if err != nil || !legal.Complete || len(legal.Outcomes) == 0 ||
		slices.ContainsFunc(legal.Outcomes, func(o eval.Outcome) bool { return o.Failure > eval.MayFail }) {
		return nil
	}
	return legal
}

// expectLegal lists the one right answer if a test can, and else checks the answer in SQL.
func (t *test) expectLegal(f *File, c *plan.Case, legal *eval.Answers) error {
	first := &legal.Outcomes[0]
	tally := tallyOf(c.Query, legal)
	onlyOrder := f.Verdict == oracle.WrongResult && f.Ordered && tally.allows(f.Actual)
	ordered := first.Runs != nil && fixedOrder(first)
	single := len(legal.Outcomes) == 1 && !legal.Volatile
	if single && t.listable(first.Rows) && (ordered || !onlyOrder) && !blurred(first.Rows, f.Actual) {
		t.rows, t.ordered = first.Rows, ordered
		for _, col := range c.Query.Columns() {
			t.types = append(t.types, col.Type)
		}
		return nil
	}
	if onlyOrder {
		return errors.New("the fault is in the order of rows, of which several are right, " +
			"and no test format can say so: export it as markdown")
	}
	odds := f.Verdict == oracle.WrongDistribution && legal.DrawsOnly
	tally.simplify(f, odds)
	if len(tally.answers) > mostAnswers || len(tally.rows) > mostListed {
		return errors.New("the case has too many right answers or rows for a test to list: " +
			"shrink it, or export it as markdown")
	}
	if change, _ := c.Change(); change != nil { // the case has been printed
		// The statement stays as it is, and the read after it is checked.
		tally.query, c = change.Read, &plan.Case{Tables: c.Tables}
	}
	query, err := t.dialect.Query(c.WithQuery(tally.classify(legal.Volatile)))
	if err != nil {
		return err
	}
	if !legal.Volatile {
		if t.query = query; c.Form != "" {
			t.setQuery(c, query)
		}
		t.expectCount(0, "The inner query gives the number of the right answer that it got, or 0 for a wrong one.")
		return nil
	}
	t.notes = append(t.notes, "Each run of the query gives the number of the right answer that it got, or 0 for a wrong one.")
	if !odds {
		t.query = "SELECT count(*) AS wrong FROM " + t.repeat(query, drawLevels) + " WHERE answer = 0"
		t.expectCount(0, "No run may be wrong.")
		return nil
	}
	runs, terms := math.Pow(fanOut, oddsLevels), []string{"count(CASE WHEN answer = 0 THEN 1 END) = 0"}
	for i, a := range tally.answers {
		low, high := binomialRange(int(runs), a.probability, falseAlarm/float64(len(tally.answers)))
		terms = append(terms, fmt.Sprintf("count(CASE WHEN answer = %d THEN 1 END) BETWEEN %d AND %d", i+1, low, high))
	}
	t.query = "SELECT CASE\n  WHEN " + strings.Join(terms, "\n    AND ") + "\n  THEN 0 ELSE 1\nEND AS wrong\n" +
		"FROM " + t.repeat(query, oddsLevels)
	t.expectCount(0, "Each answer must come about as often as its odds say. "+
		"By chance alone, that fails once in a billion times.")
	return nil
}

// fixedOrder reports whether rows that tie are the same row.
func fixedOrder(o *eval.Outcome) bool {
	rows := o.Rows
	for _, n := range o.Runs {
		if slices.ContainsFunc(rows[:n], func(row plan.Row) bool { return rowKey(row) != rowKey(rows[0]) }) {
			return false
		}
		rows = rows[n:]
	}
	return true
}

// blurred reports whether a runner's tolerance for floats could let the wrong rows pass.
func blurred(expected, actual []plan.Row) bool {
	for _, want := range slices.Concat(expected...) {
		for _, got := range slices.Concat(actual[:min(len(actual), mostListed)]...) {
			if want.Kind() == plan.KindDouble && got.Kind() == plan.KindDouble && want.Float() != got.Float() &&
				math.Abs(want.Float()-got.Float()) <= 0.02*math.Abs(want.Float())+1e-8 {
				return len(expected) == len(actual)
			}
		}
	}
	return false
}

// repeat adds views that run the query fanOut^levels times, and returns the last one's name.
func (t *test) repeat(query string, levels int) string {
	create, name := "CREATE VIEW ", "runs_1"
	if t.suite.TemporaryViews {
		create = "CREATE TEMPORARY VIEW "
	}
	t.setup = append(slices.Clip(t.setup), create+name+" AS\n"+query)
	for runs := fanOut; levels > 0; runs, levels = runs*fanOut, levels-1 {
		branches := slices.Repeat([]string{"SELECT answer FROM " + name}, fanOut)
		name = "runs_" + strconv.Itoa(runs)
		t.setup = append(t.setup, create+name+" AS\n"+strings.Join(branches, "\nUNION ALL "))
	}
	return name
}

// binomialRange returns the counts outside which n trials fall with probability at most alpha.
func binomialRange(n int, p, alpha float64) (low, high int) {
	p = min(p, 1)
	mass := func(k int) float64 {
		all, _ := math.Lgamma(float64(n + 1))
		hits, _ := math.Lgamma(float64(k + 1))
		misses, _ := math.Lgamma(float64(n - k + 1))
		return math.Exp(all-hits-misses) * math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
	}
	for tail := mass(0); tail <= alpha/2 && low < n; tail += mass(low) {
		low++
	}
	high = n
	for tail := mass(n); tail <= alpha/2 && high > low; tail += mass(high) {
		high--
	}
	return low, high
}
