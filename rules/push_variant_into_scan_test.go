package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// dearestGoods finds the greatest price over a chain of joins. Each variant
// also holds a long note, which the query does not need.
func dearestGoods() *plan.Case {
	goods := &plan.Table{Name: "goods", Columns: []plan.TableColumn{{Name: "k", Type: plan.Integer}, {Name: "v", Type: plan.Variant}}}
	keys := &plan.Table{Name: "keys", Columns: goods.Columns[:1]}
	for k := range int64(8) {
		doc := plan.Struct([]string{"price", "note"}, []plan.Value{plan.Int(k), plan.Text(strings.Repeat("x", 1000))})
		goods.Rows, keys.Rows = append(goods.Rows, plan.Row{plan.Int(k), plan.Wrap(doc)}), append(keys.Rows, plan.Row{plan.Int(2 * k)})
	}
	var ids plan.IDs
	first := ids.Scan(goods)
	var joined plan.Node = first
	for range 2 {
		other := ids.Scan(keys)
		on := plan.Call(plan.OpEq, plan.Ref(first.Cols[0]), plan.Ref(other.Cols[0]))
		joined = &plan.Join{Kind: plan.InnerJoin, Left: joined, Right: other, On: on}
	}
	price := plan.VariantGet(plan.Ref(first.Cols[1]), "price", plan.Integer, true)
	dearest := plan.Agg{Col: ids.Column("dearest", plan.Integer), Func: plan.Max, Args: []*plan.Expr{price}}
	return &plan.Case{Tables: []*plan.Table{goods, keys}, Query: &plan.Aggregate{Input: joined, Aggs: []plan.Agg{dearest}}}
}

func TestVariantRulesReadFewerBytes(t *testing.T) {
	c, both := dearestGoods(), []string{"pull_out_variant_extractions", "push_variant_into_scan"}
	j := scanVerdict(t, c)
	if j.Verdict != oracle.OK || !slices.Contains(j.Fired, both[0]) || !slices.Contains(j.Fired, both[1]) {
		t.Fatalf("%s (%s), fired %v", j.Verdict, j.Reason, j.Fired)
	}
	with := scanWork(t, c).VariantBytes
	for _, rule := range both {
		without := scanWork(t, c, rule).VariantBytes
		t.Logf("%d variant bytes, and %d without %s", with, without, rule)
		if with == 0 || without < with+8*1000 {
			t.Errorf("the notes are read either way, or never")
		}
	}
}

func TestPullOutNeedsTheScanRule(t *testing.T) {
	j, err := scanOracle().Judge(t.Context(), dearestGoods(), []string{"push_variant_into_scan"})
	if err != nil || slices.Contains(j.Fired, "pull_out_variant_extractions") {
		t.Errorf("fired %v, error %v", j.Fired, err)
	}
}
