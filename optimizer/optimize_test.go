package optimizer_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

var table = &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}}

type rewrite = func(*optimizer.Context, plan.Node) plan.Node

func batchOf(rules ...optimizer.Rule) []optimizer.Batch {
	return []optimizer.Batch{{Name: "test", Rules: rules}}
}

// countDown lowers a limit by one at each try.
var countDown = optimizer.Rule{Name: "count_down", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
	if l, ok := n.(*plan.Limit); ok && l.Count > 0 {
		return &plan.Limit{Input: l.Input, Count: l.Count - 1}
	}
	return nil
}}

// nestedLimits has a limit in an input and one in a subquery.
func nestedLimits(count int64) plan.Node {
	var ids plan.IDs
	return &plan.Filter{
		Input: &plan.Limit{Input: ids.Scan(table), Count: count},
		Cond:  plan.Exists(&plan.Limit{Input: ids.Scan(table), Count: count}),
	}
}

func limitCounts(root plan.Node) (counts []int64) {
	plan.Walk(root, func(n plan.Node) {
		if l, ok := n.(*plan.Limit); ok {
			counts = append(counts, l.Count)
		}
	})
	return counts
}

func mustOptimize(t *testing.T, root plan.Node, batches []optimizer.Batch, opt optimizer.Options) optimizer.Result {
	t.Helper()
	result, err := optimizer.Optimize(root, batches, opt)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestWhichRulesRunAndHowOften(t *testing.T) {
	off := countDown
	off.OffByDefault = true
	name := []string{countDown.Name}
	for title, test := range map[string]struct {
		batches []optimizer.Batch
		opt     optimizer.Options
		want    int64
	}{
		"to a fixed point": {batchOf(countDown), optimizer.Options{}, 0},
		"once":             {[]optimizer.Batch{{Once: true, Rules: []optimizer.Rule{countDown}}}, optimizer.Options{}, 2},
		"disabled":         {batchOf(countDown), optimizer.Options{Disable: name}, 3},
		"off by default":   {batchOf(off), optimizer.Options{}, 3},
		"enabled":          {batchOf(off), optimizer.Options{Enable: name}, 0},
		"disable wins":     {batchOf(off), optimizer.Options{Enable: name, Disable: name}, 3},
	} {
		t.Run(title, func(t *testing.T) {
			root := nestedLimits(3)
			result := mustOptimize(t, root, test.batches, test.opt)
			if got := limitCounts(result.Plan); !slices.Equal(got, []int64{test.want, test.want}) {
				t.Errorf("limits are %v, want both %d", got, test.want)
			}
			if changed := test.want != 3; changed != (result.Plan != root) || changed != slices.Equal(result.Fired, name) {
				t.Errorf("fired %v; the plan is the original: %t", result.Fired, result.Plan == root)
			}
		})
	}
}

func TestTraceChainsWholePlans(t *testing.T) {
	root := nestedLimits(2)
	result := mustOptimize(t, root, batchOf(countDown), optimizer.Options{Trace: true})
	want := [][]int64{{2, 2}, {1, 2}, {1, 1}, {0, 1}, {0, 0}}
	if len(result.Steps) != len(want)-1 {
		t.Fatalf("%d steps, want %d", len(result.Steps), len(want)-1)
	}
	for i, step := range result.Steps {
		if before, after := limitCounts(step.Before), limitCounts(step.After); !slices.Equal(before, want[i]) || !slices.Equal(after, want[i+1]) {
			t.Errorf("step %d goes from %v to %v, want %v to %v", i, before, after, want[i], want[i+1])
		}
	}
}

func TestContextKnowsWhereItIs(t *testing.T) {
	var seen []string
	spy := optimizer.Rule{Name: "spy", Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
		path := plan.OperatorName(n)
		for above := range c.Ancestors() {
			path += "<" + plan.OperatorName(above)
		}
		seen = append(seen, path)
		if c.AtRoot() != (n == c.Root()) {
			t.Errorf("AtRoot is %t at %s", c.AtRoot(), path)
		}
		if !c.Enabled("spy") || c.Enabled("count_down") || c.Enabled("unknown") {
			t.Error("Enabled disagrees with the options")
		}
		if id := c.IDs().Column("new", plan.Integer).ID; id <= 2 {
			t.Errorf("the new id %d is in use", id)
		}
		return nil
	}}
	mustOptimize(t, nestedLimits(1), batchOf(spy, countDown), optimizer.Options{Disable: []string{"count_down"}})
	want := []string{"filter", "limit<filter", "scan<limit<filter", "limit<filter", "scan<limit<filter"}
	if !slices.Equal(seen, want) {
		t.Errorf("visited %v, want %v", seen, want)
	}
}

func TestFaultOpensOnlyItsGuard(t *testing.T) {
	var answers []bool
	rule := optimizer.Rule{Name: "r", Guards: []optimizer.Guard{{Name: "a"}, {Name: "b"}, {Name: "c"}},
		Rewrite: func(c *optimizer.Context, _ plan.Node) plan.Node {
			answers = []bool{c.Guard("a", false), c.Guard("b", false), c.Guard("c", true)}
			return nil
		}}
	root := nestedLimits(1)
	result := mustOptimize(t, root, batchOf(rule), optimizer.Options{Faults: []string{"r/b", "other/a"}, Trace: true})
	if !slices.Equal(answers, []bool{false, true, true}) {
		t.Errorf("guards answered %v", answers)
	}
	holds := []optimizer.Hold{{Rule: "r", Guard: "a", Node: root}, {Rule: "r", Guard: "b", Node: root}}
	if !slices.Equal(result.Held, []string{"r/a", "r/b"}) || !slices.Equal(result.Holds, holds) {
		t.Errorf("held %v at %v", result.Held, result.Holds)
	}
}

func TestFailuresNameTheRule(t *testing.T) {
	atScan := func(f func(*optimizer.Context, *plan.Scan) plan.Node) rewrite {
		return func(c *optimizer.Context, n plan.Node) plan.Node {
			if s, ok := n.(*plan.Scan); ok {
				return f(c, s)
			}
			return nil
		}
	}
	for _, test := range []struct {
		want    string
		kind    optimizer.ErrorKind
		rewrite rewrite
	}{
		{"panicked: oops", optimizer.Panicked, atScan(func(*optimizer.Context, *plan.Scan) plan.Node { panic("oops") })},
		{`guard "g" is not declared`, optimizer.Panicked, atScan(func(c *optimizer.Context, _ *plan.Scan) plan.Node {
			c.Guard("g", true)
			return nil
		})},
		{"changed its id", optimizer.Invalid, atScan(func(c *optimizer.Context, s *plan.Scan) plan.Node { return c.IDs().Copy(s) })},
		{"1 columns became one of 0", optimizer.Invalid, atScan(func(*optimizer.Context, *plan.Scan) plan.Node { return &plan.Values{} })},
		{"from INTEGER to DATE", optimizer.Invalid, atScan(func(_ *optimizer.Context, s *plan.Scan) plan.Node {
			return &plan.Values{Cols: []plan.Column{{ID: s.Cols[0].ID, Type: plan.Date}}}
		})},
		{"has no column z", optimizer.Invalid, atScan(func(_ *optimizer.Context, s *plan.Scan) plan.Node {
			if s.Sources[0] == "z" {
				return nil
			}
			return &plan.Scan{Table: s.Table, Cols: s.Cols, Sources: []string{"z"}}
		})},
		{"no fixed point", optimizer.NoFixedPoint, atScan(func(_ *optimizer.Context, s *plan.Scan) plan.Node { return new(*s) })},
		{"no fixed point", optimizer.NoFixedPoint, atScan(func(_ *optimizer.Context, s *plan.Scan) plan.Node { return &plan.Distinct{Input: s} })},
	} {
		t.Run(test.want, func(t *testing.T) {
			result, err := optimizer.Optimize(nestedLimits(1), batchOf(countDown, optimizer.Rule{Name: "bad", Rewrite: test.rewrite}), optimizer.Options{})
			failure, ok := errors.AsType[*optimizer.Error](err)
			if !ok || failure.Kind != test.kind || failure.Rule != "bad" || !strings.Contains(err.Error(), test.want) {
				t.Fatalf("error %v, want kind %d from rule bad", err, test.kind)
			}
			if result.Plan != nil || !slices.Contains(result.Fired, "count_down") {
				t.Errorf("the result is %+v, want no plan and the rules that fired", result)
			}
		})
	}
}

func TestInvalidInputBlamesNoRule(t *testing.T) {
	root := &plan.Limit{Input: &plan.Sort{Input: new(plan.IDs).Scan(table)}, Count: 1}
	_, err := optimizer.Optimize(root, batchOf(countDown), optimizer.Options{})
	if _, blamed := errors.AsType[*optimizer.Error](err); err == nil || blamed {
		t.Errorf("error %v, want one about the input", err)
	}
}

func TestCheckNamesWhatIsUnknown(t *testing.T) {
	batches := append(batchOf(countDown), batchOf(countDown, optimizer.Rule{Name: "r", Guards: []optimizer.Guard{{Name: "g"}}})...)
	for want, opt := range map[string]optimizer.Options{
		`unknown rule "x"; the rules are count_down, r`: {Enable: []string{"x"}},
		`unknown rule "y"; the rules are count_down, r`: {Disable: []string{"y"}},
		`unknown rule "z"; the rules are count_down, r`: {Faults: []string{"z/g"}},
		`fault "r" is not of the form RULE/GUARD`:       {Faults: []string{"r"}},
		`rule r has no guard "h"; it has g`:             {Faults: []string{"r/h"}},
		`rule count_down has no guard "g"; it has none`: {Faults: []string{"count_down/g"}},
	} {
		if err := opt.Check(batches); err == nil || err.Error() != want {
			t.Errorf("error %v, want %s", err, want)
		}
	}
	if err := (optimizer.Options{Enable: []string{"r"}, Faults: []string{"r/g"}}).Check(batches); err != nil {
		t.Error(err)
	}
}
