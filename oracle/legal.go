package oracle

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// legal is the set of a plan's legal answers.
type legal struct {
	*eval.Answers
	byBag map[string][]*eval.Outcome // built once there are many outcomes
}

// manyOutcomes is where looking answers up beats trying each outcome.
const manyOutcomes = 8

func enumerate(root plan.Node) (*legal, error) {
	answers, err := eval.Enumerate(root, eval.Options{})
	if err != nil {
		return nil, err
	}
	return &legal{Answers: answers}, nil
}

func hasRows(o *eval.Outcome) bool { return o.Failure == eval.NoFailure || o.Failure == eval.MayFail }

// allows reports whether rows are one of the answers.
func (l *legal) allows(rows []plan.Row) bool {
	if len(l.Outcomes) < manyOutcomes {
		return l.any(func(o *eval.Outcome) bool { return hasRows(o) && o.Matches(rows) })
	}
	if l.byBag == nil {
		l.byBag = map[string][]*eval.Outcome{}
		for i := range l.Outcomes {
			if o := &l.Outcomes[i]; hasRows(o) {
				key := bagKey(o.Rows)
				l.byBag[key] = append(l.byBag[key], o)
			}
		}
	}
	return slices.ContainsFunc(l.byBag[bagKey(rows)], func(o *eval.Outcome) bool { return o.Matches(rows) })
}

// firstIllegal returns the first of the answers that is not allowed.
func (l *legal) firstIllegal(answers [][]plan.Row) (rows []plan.Row, found bool) {
	if i := slices.IndexFunc(answers, func(rows []plan.Row) bool { return !l.allows(rows) }); i >= 0 {
		return answers[i], true
	}
	return nil, false
}

func (l *legal) any(holds func(*eval.Outcome) bool) bool {
	for i := range l.Outcomes {
		if holds(&l.Outcomes[i]) {
			return true
		}
	}
	return false
}

// mayFail reports whether an error is a legal answer.
func (l *legal) mayFail() bool {
	return l.any(func(o *eval.Outcome) bool { return o.Failure != eval.NoFailure })
}

// mustFail reports whether an error is the only legal answer.
func (l *legal) mustFail() bool {
	return l.Complete && !l.any(func(o *eval.Outcome) bool { return o.Failure != eval.MustFail })
}

// gap says why an answer that is not allowed might still be right, if it might.
func (l *legal) gap() string {
	switch {
	case !l.Complete:
		return "too many legal answers to list"
	case l.any(func(o *eval.Outcome) bool { return !hasRows(o) }):
		return "an error decides which rows the reference has"
	}
	return ""
}

// hasOdds reports whether each answer has an exact probability worth testing.
func (l *legal) hasOdds() bool { return l.DrawsOnly && len(l.Outcomes) > 1 && l.gap() == "" }

// passed is the judgement on a legal answer.
func (l *legal) passed(actual []plan.Row) Judgement {
	j := Judgement{Verdict: OK, Actual: actual, Open: len(l.Outcomes) > 1}
	for i := range l.Outcomes {
		if o := &l.Outcomes[i]; hasRows(o) && (j.Expected == nil || len(o.Rows) > 0) {
			j.Expected, j.Ordered = o.Rows, o.Runs != nil
			if len(o.Rows) > 0 {
				break
			}
		}
	}
	return j
}

// against is a faulty judgement, with the legal answer nearest to the actual one.
func (l *legal) against(v Verdict, actual []plan.Row, reason string) Judgement {
	j := Judgement{Verdict: v, Reason: reason, Actual: actual, Open: len(l.Outcomes) > 1}
	least := -1
	for i := range l.Outcomes {
		if o := &l.Outcomes[i]; hasRows(o) {
			if extra, missing := difference(actual, o.Rows); least < 0 || extra+missing < least {
				least, j.Expected, j.Ordered = extra+missing, o.Rows, o.Runs != nil
			}
		}
	}
	if reason == "" {
		j.Reason = describeDifference(actual, j.Expected)
		if j.Open {
			j.Reason = fmt.Sprintf("none of the %d legal answers; against the nearest, %s", len(l.Outcomes), j.Reason)
		}
	}
	return j
}

// bagKey is the same for two answers exactly when they have the same rows, in any order.
func bagKey(rows []plan.Row) string {
	keys := rowKeys(rows)
	slices.Sort(keys)
	var all []byte
	for _, k := range keys {
		all = append(all, k...)
	}
	return string(all)
}

func rowKeys(rows []plan.Row) []string {
	keys := make([]string, len(rows))
	var buf []byte
	for i, row := range rows {
		buf = append(plan.AppendKey(buf[:0], row...), 0xff)
		keys[i] = string(buf)
	}
	return keys
}

// difference counts the rows that only actual has, and those that only expected has.
func difference(actual, expected []plan.Row) (extra, missing int) {
	balance := map[string]int{}
	for _, k := range rowKeys(actual) {
		balance[k]++
	}
	for _, k := range rowKeys(expected) {
		balance[k]--
	}
	for _, n := range balance {
		extra, missing = extra+max(n, 0), missing+max(-n, 0)
	}
	return extra, missing
}

func describeDifference(actual, expected []plan.Row) string {
	rows := func(n int) string {
		if n == 1 {
			return "1 row is"
		}
		return fmt.Sprintf("%d rows are", n)
	}
	switch extra, missing := difference(actual, expected); {
	case extra > 0 && missing > 0:
		return fmt.Sprintf("%s missing and %s extra", rows(missing), rows(extra))
	case extra > 0:
		return rows(extra) + " extra"
	case missing > 0:
		return rows(missing) + " missing"
	}
	return "the rows are in the wrong order"
}
