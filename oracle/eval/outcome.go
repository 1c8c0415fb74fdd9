package eval

import (
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
)

// Failure says what part an error plays in an outcome.
type Failure int

// The parts that an error can play.
const (
	// NoFailure means that no error arose.
	NoFailure Failure = iota
	// MayFail is an error on a value that the result does not use. An engine
	// may fail, or return the rows.
	MayFail
	// Fails is an error that decided which rows exist. Nothing can be said.
	Fails
	// MustFail is an error in a value of the result.
	MustFail
)

// Outcome is one legal answer.
type Outcome struct {
	// Rows is nil if Failure is [Fails] or [MustFail].
	Rows []plan.Row
	// Runs is nil unless the order counts. It then cuts Rows into runs of
	// ties, by their lengths. Within a run, any order is legal.
	Runs    []int
	Failure Failure
	// Err is the error behind Failure.
	Err error
	// Probability is exact if [Answers.DrawsOnly] is set.
	Probability float64
}

// Matches reports whether rows are this answer, in a legal order. No rows match
// an outcome that [Fails] or [MustFail].
func (o *Outcome) Matches(answer []plan.Row) bool {
	if o.Failure > MayFail {
		return false
	}
	if o.Runs == nil {
		return rows.Exact().SameBag(o.Rows, answer)
	}
	ranking := rows.Ranking{Rows: o.Rows, Runs: o.Runs, Count: len(o.Rows)}
	return ranking.Allows(answer)
}

// key is the same for two outcomes of a query if they match the same answers.
func (o *Outcome) key() string {
	if o.Failure > MayFail {
		return "failure " + strconv.Itoa(int(o.Failure))
	}
	if o.Runs == nil {
		return rows.BagKey(o.Rows)
	}
	var key strings.Builder
	rest := o.Rows
	for _, n := range o.Runs {
		keys := rows.Keys(rest[:n])
		separator := "~"
		if keys[0] == keys[n-1] {
			separator = "<" // equal rows have only one order
		}
		key.WriteString(strings.Join(keys, separator) + "<")
		rest = rest[n:]
	}
	return key.String()
}

// absorb merges into o another way to reach the same answer.
func (o *Outcome) absorb(same *Outcome) {
	o.Probability += same.Probability
	if same.Failure > o.Failure {
		o.Failure, o.Err = same.Failure, same.Err
	}
}

// overlap reports whether one answer may match two outcomes, so that its odds
// depend on how an engine orders ties.
func overlap(outcomes []Outcome) bool {
	tied := map[string]bool{}
	for i := range outcomes {
		o := &outcomes[i]
		if o.Runs == nil {
			continue
		}
		bag, ties := rows.BagKey(o.Rows), o.hasTies()
		if other, seen := tied[bag]; seen && (other || ties) {
			return true
		}
		tied[bag] = ties
	}
	return false
}

// hasTies reports whether the rows have more than one legal order.
func (o *Outcome) hasTies() bool {
	rest := o.Rows
	for _, n := range o.Runs {
		if keys := rows.Keys(rest[:n]); keys[0] != keys[n-1] {
			return true
		}
		rest = rest[n:]
	}
	return false
}
