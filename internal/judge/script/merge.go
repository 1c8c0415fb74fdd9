package script

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// Values may be equal and yet not alike: 0.0 and -0.0, 1 month and 30 days, 'a' and 'A' under a
// collation. Where equal values are merged or sorted, any of them may stand for all, or come first.

// pickers are the aggregates that return some of their values, chosen by comparing them.
var pickers = words(`min max median mode quantile quantile_disc percentile_disc histogram`)

// scanMerges notes the values that a query groups, sorts or makes distinct.
func (d *nondeterminism) scanMerges(q *outline.Query, at place) {
	var arms []string
	for _, at.Block = range q.Arms {
		list, _ := at.Block.Select()
		for _, key := range groupKeys(at.Block) {
			d.merges(selectFrom(at.Scope, key.String(), "WHERE"))
		}
		if len(list) > 0 && (isDistinct(at.Block) || len(q.Tail.All) > 0) {
			d.merges(selectFrom(at.Scope, list.String(), "WHERE", "GROUP", "WINDOW"))
		}
		arms = append(arms, "("+at.Block.All.String()+")")
	}
	except := q.Body.Index("EXCEPT", "MINUS") >= 0 && q.Body.Index("UNION", "INTERSECT") < 0
	switch {
	case len(arms) > 1 && except:
		d.merges(at.Alone(arms[0]))
	case len(arms) > 1 && !isUnionAll(q):
		d.merges(at.Alone(strings.Join(arms, " UNION ALL ")))
	}
}

func (d *nondeterminism) merges(values string) {
	if values != "" && !slices.Contains(d.merged, values) {
		d.merged = append(d.merged, values)
	}
}

// isUnionAll reports whether nothing but UNION ALL joins the arms of a query.
func isUnionAll(q *outline.Query) bool {
	unions := 0
	for i := range q.Body {
		if q.Body.Keyword(i, "UNION") && q.Body.At(i+1).Is("ALL") {
			unions++
		}
	}
	return unions == len(q.Arms)-1
}

func groupKeys(b *outline.Block) []outline.Seq {
	list, _ := b.Select()
	group := b.Clause("GROUP").Body
	if !group.At(0).Is("ALL") {
		return resolved(list, flattenSets(group))
	}
	var keys []outline.Seq
	for _, item := range list.Split(",") {
		expr, _ := item.Alias()
		keys = append(keys, expr)
	}
	return keys
}

// flattenSets lists the keys of a GROUP BY, with those in ROLLUP and its kin.
func flattenSets(group outline.Seq) (keys []outline.Seq) {
	for _, key := range group.Split(",") {
		isSet := len(key) == 1 || key[0].Is("ROLLUP", "CUBE", "GROUPING")
		if isSet && key.Last().Is("(") {
			keys = append(keys, flattenSets(key.Last().Inner)...)
		} else {
			keys = append(keys, key)
		}
	}
	return keys
}

// resolved puts the select list's expressions in place of the keys that are positions or aliases.
func resolved(list outline.Seq, keys []outline.Seq) []outline.Seq {
	out := slices.Clone(keys)
	for i, item := range list.Split(",") {
		expr, alias := item.Alias()
		for k, key := range keys {
			if len(key) == 1 && (key[0].Text == strconv.Itoa(i+1) || alias != "" && key[0].Name() == alias) {
				out[k] = expr
			}
		}
	}
	return out
}

// mergesUnlikeValues reports whether the engine takes fewer values for distinct than can be told apart.
func (t *trial) mergesUnlikeValues(ctx context.Context) bool {
	return slices.ContainsFunc(t.merged, func(values string) bool {
		all, failure := t.recall(ctx, t.reference, withSQL(t.c, values))
		if failure != nil || !slices.ContainsFunc(all, mayHaveSpellings) {
			return false
		}
		spellings := map[string]bool{}
		for _, row := range all {
			spellings[plan.List(row...).String()] = true
		}
		distinct, failure := t.recall(ctx, t.reference, withSQL(t.c, "SELECT DISTINCT * FROM ("+values+") AS merged"))
		return failure == nil && len(distinct) < len(spellings)
	})
}

// mayHaveSpellings reports whether another row could be equal to this one, and not look like it.
func mayHaveSpellings(row plan.Row) bool {
	return slices.ContainsFunc(row, func(v plan.Value) bool {
		kind := v.Kind()
		return kind == plan.KindDouble && v.Float() == 0 || kind == plan.KindText || !v.IsNull() && !kind.Scalar()
	})
}
