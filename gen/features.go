package gen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// needs lists the features without which the generator cannot write another.
var needs = map[plan.Feature][]plan.Feature{
	"volatile":           {"double"},
	"recursive_union":    {"recursive_cte"},
	"materialized_cte":   {"cte"},
	"shared_cte":         {"cte"},
	"volatile_cte":       {"cte", "volatile"},
	"nested_cte":         {"cte", "subquery"},
	"offset":             {"limit"},
	"many_joins":         {"inner_join"},
	"full_join":          {"outer_join"},
	"grouping_sets":      {"aggregate"},
	"distinct_aggregate": {"aggregate"},
	"filtered_aggregate": {"aggregate"},
	"ordered_aggregate":  {"aggregate"},
	"window_frame":       {"window"},
	"qualify":            {"window", "filter"},
	"intersect_all":      {"intersect"},
	"except_all":         {"except"},
	"unnest":             {"list"},
	"scalar_subquery":    {"subquery"},
	"exists":             {"subquery"},
	"in_subquery":        {"subquery"},
	"row_in":             {"in_subquery"},
	"quantified":         {"subquery"},
	"deep_correlation":   {"correlated", "subquery"},
	"subquery_in_select": {"subquery"},
	"subquery_in_join":   {"subquery"},
	"like":               {"varchar"},
	"collation":          {"varchar"},
	"hive":               {"parquet"},
	"sort_order":         {"parquet"},
	"transaction":        {"past"},
	"delete":             {"filter"},
	"update":             {"filter", "case"},
	"engine_type":        {"cast", "varchar"},
}

// swarmed are the features that a database may go without, so that the rest
// meet more often.
var swarmed = []plan.Feature{
	"cte", "limit", "offset", "values", "outer_join", "full_join", "cross_join", "semi_join", "lateral",
	"asof_join", "grouping_sets", "distinct_aggregate", "filtered_aggregate", "ordered_aggregate", "window",
	"window_frame", "distinct", "distinct_on", "union", "intersect", "except", "unnest", "scalar_subquery",
	"exists", "in_subquery", "quantified", "subquery_in_select", "subquery_in_join", "case", "cast", "arithmetic",
}

// level says how often a feature is written. The zero value is the usual share.
type level int8

const (
	off      level = -1
	favoured level = 1
)

type levels map[plan.Feature]level

func (l levels) on(f plan.Feature) bool { return l[f] != off }

// share returns how many times in a hundred to write a feature.
func (l levels) share(f plan.Feature, usual int) int {
	switch l[f] {
	case off:
		return 0
	case favoured:
		return max(usual, 75)
	}
	return usual
}

// withNeeds returns f and all that it needs.
func withNeeds(f plan.Feature) []plan.Feature {
	all := []plan.Feature{f}
	for _, need := range needs[f] {
		all = append(all, withNeeds(need)...)
	}
	return all
}

// resolve turns options into levels, or says why they cannot be met.
func resolve(opt Options) (levels, error) {
	known := plan.AllFeatures()
	for _, f := range slices.Concat(opt.Focus, opt.Without) {
		if !slices.ContainsFunc(known, func(k plan.FeatureInfo) bool { return k.Name == f }) {
			return nil, fmt.Errorf("unknown feature %q: \"planfuzz list features\" shows the names", f)
		}
	}
	l := levels{}
	for _, f := range known {
		if err := obstacle(opt, f.Name); err != nil {
			if slices.Contains(opt.Focus, f.Name) {
				return nil, fmt.Errorf("cannot focus on %s: %w", f.Name, err)
			}
			l[f.Name] = off
		}
	}
	for _, f := range opt.Focus {
		for _, need := range withNeeds(f) {
			l[need] = favoured
		}
	}
	for _, f := range []plan.Feature{"native", "large"} {
		if l[f] == favoured && l["volatile"] == favoured {
			return nil, fmt.Errorf("cannot focus on both %s and volatile: %[1]s needs a query with one answer", f)
		}
	}
	return l, l.makeRoomForForm()
}

// obstacle says why f cannot be written, if it cannot.
func obstacle(opt Options, f plan.Feature) error {
	for _, need := range withNeeds(f) {
		switch {
		case slices.Contains(opt.Without, need):
			return fmt.Errorf("the run goes without %s", need)
		case opt.Dialect != nil && opt.Dialect.Lacks(need):
			return fmt.Errorf("the %s dialect lacks %s", opt.Dialect.Name(), need)
		case need == "native" && (opt.Dialect == nil || len(opt.Functions) == 0):
			return errors.New("the target lists no functions of its own")
		case (need == "past" || need == "sort_order") && opt.Dialect == nil:
			return errors.New("only an engine stores tables")
		case (!opt.Restores || opt.Dialect == nil) && (need == "transaction" || isForm(need)):
			return errors.New("the target does not say that it restores its data after a change")
		case need == "engine_type" && len(opt.Types) == 0:
			return errors.New("the target lists no types of its own")
		}
	}
	return nil
}
