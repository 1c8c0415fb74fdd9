package script

import (
	"cmp"
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

var (
	// exactSums are exact unless their argument is a float. Moments never are.
	exactSums = words(`sum avg mean try_sum try_avg fsum favg kahan_sum sumkahan total`)
	moments   = words(`stddev std stddev_pop stddev_samp var variance var_pop var_samp var_sample var_population covar
		covar_pop covar_samp corr skewness kurtosis kurtosis_pop sem product geomean geometric_mean entropy weighted_avg
		wavg regr_avgx regr_avgy regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy`)
)

// perturbedRuns is how often a query runs with errors added to its sums.
const perturbedRuns = 12

// sum is an aggregate whose last digits may depend on the order of additions.
type sum struct {
	position int
	// moment is set if it is inexact whatever its terms. Else probe is a query whose last column is one of those.
	moment bool
	probe  string
	// perturb adds what another order could cost, and round drops the last digits.
	perturb, round []outline.Edit
}

// scanSum notes a sum. Its error grows with the size of the terms, not with that of the result.
func (d *nondeterminism) scanSum(c call, at place) {
	s := sum{position: at.position, moment: moments[c.name]}
	term, rest := c.value().String(), " "+c.rest.String()
	scale := "(1 + abs(" + c.all.String() + "))"
	if !s.moment {
		s.probe = probe(at.Scope, "max("+term+")"+rest)
		scale = c.name + "(abs(" + term + "))" + rest
	}
	s.perturb = around(c.all, profile.Around{Before: "(", After: "+ (random() - 0.5) * 1e-13 * " + scale + ")"})
	s.round = around(c.all, cmp.Or(d.reading.Probing.Round, profile.Around{Before: "round(", After: ", 10)"}))
	d.sums = append(d.sums, s)
}

func around(s outline.Seq, text profile.Around) []outline.Edit {
	return []outline.Edit{{From: s[0].Offset, To: s[0].Offset, Text: text.Before}, s.Append(text.After)}
}

// inexactSums returns the sums that may add floats.
func (t *trial) inexactSums(ctx context.Context) []sum {
	return slices.DeleteFunc(slices.Clone(t.sums), func(s sum) bool {
		if s.moment || !t.floats || s.probe == "" {
			return !s.moment && !t.floats
		}
		terms, failure := t.recall(ctx, t.reference, withSQL(t.c, s.probe))
		return failure == nil && !slices.ContainsFunc(terms, func(row plan.Row) bool {
			return row[len(row)-1].Kind() == plan.KindDouble
		})
	})
}

func rounded(c *plan.Case, sums []sum) *plan.Case {
	all := edits{}
	for _, s := range sums {
		all[s.position] = append(all[s.position], s.round...)
	}
	return all.apply(c)
}

// survivesRounding reports whether the reference stays legal when each sum is
// rounded to fewer digits, and when it is off by what its order could cost.
func (t *trial) survivesRounding(ctx context.Context, sums []sum, legal func([]plan.Row) bool) bool {
	answer, failure := t.recall(ctx, t.reference, rounded(t.c, sums))
	if failure != nil || !legal(answer) {
		return false
	}
	answers, ok := t.recallMany(ctx, randomized(t.c, nil, sums), perturbedRuns)
	return ok && all(answers, legal)
}

// tiesWhenRounded reports whether got may be legal once sums that are nearly equal count as ties.
func (t *trial) tiesWhenRounded(ctx context.Context, sums []sum, want, got []plan.Row) bool {
	c := rounded(t.c, sums)
	s, err := t.scanner.reader.Read(ctx, c.SQL)
	if err != nil {
		return true
	}
	r := t.rank(ctx, s.Query(), want, func(sql string) *plan.Case { return withSQL(c, sql) })
	return r == nil || r.Allows(got)
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
