package enginetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
)

// steps checks that the rule is a step that changes the plan, and that a stop before it leaves it out.
func (c Contract) steps(t *testing.T, e engine.Engine) {
	req := engine.Request{Setup: table, SQL: c.Query, Steps: true}
	resp, err := e.Run(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	if resp.Steps == nil || strings.Contains(c.Rule, ".") {
		t.Skip("the engine lists no steps, or has no switch for one rule")
	}
	i := slices.IndexFunc(resp.Steps, func(s engine.Step) bool { return s.Rule == c.Rule })
	if i < 1 || resp.Steps[0].Rule != "" || resp.Steps[i].Plan == resp.Steps[i-1].Plan || resp.Steps[i].Failed {
		t.Fatalf("got %+v; want a step of %s that changes the plan", resp.Steps, c.Rule)
	}
	if info, _ := e.Describe(t.Context()); info.FixedSteps {
		plain, err := e.Run(t.Context(), engine.Request{Setup: table, SQL: "SELECT 1", Steps: true})
		if !slices.EqualFunc(plain.Steps, resp.Steps, func(a, b engine.Step) bool { return a.Rule == b.Rule && a.Stop == b.Stop }) {
			t.Errorf("SELECT 1 has other steps: %+v, %v", plain.Steps, err)
		}
	}
	run := func(stop string) engine.Response {
		stopped, err := e.Run(t.Context(), engine.Request{Setup: table, SQL: c.Query, Stop: stop, Trace: true, Explain: true})
		if err != nil {
			t.Fatalf("stop %q: %v", stop, err)
		}
		return stopped
	}
	before, after := run(resp.Steps[0].Stop), run(resp.Steps[i].Stop)
	if slices.Contains(before.Fired, c.Rule) || before.Plan == after.Plan {
		t.Errorf("stopped at the start, fired %v with the plan\n%s", before.Fired, before.Plan)
	}
	if fmt.Sprint(before.Answers) != fmt.Sprint(after.Answers) {
		t.Errorf("the answer was %v, then %v", before.Answers, after.Answers)
	}
	failing := engine.Request{Setup: table, SQL: "SELECT CAST(b AS INT) FROM t WHERE a = 1", Steps: true}
	if resp, err := e.Run(t.Context(), failing); len(resp.Steps) == 0 {
		t.Errorf("a query that fails on its data has no steps: %v", err)
	}
	WantFailure(t.Context(), t, e, engine.Request{Setup: table, SQL: c.Query, Stop: "nope"}, engine.BadSetup, "nope")
}

// StopsAtEachStep checks, for a query of many steps, that each stop gives these rows and the steps up to it.
func StopsAtEachStep(t *testing.T, e engine.Engine, req engine.Request, rows string) {
	req.Steps = true
	steps := Want(t, e, req, rows).Steps
	if len(steps) < 8 || steps[0].Rule != "" {
		t.Fatalf("steps: %+v", steps)
	}
	for i, step := range steps {
		req.Stop = step.Stop
		taken := Want(t, e, req, rows).Steps
		if len(taken) <= i || !slices.Equal(taken[:i+1], steps[:i+1]) {
			t.Fatalf("stopped at %s: took %+v", step.Rule, taken)
		}
		for _, later := range taken[i+1:] {
			if !later.Mandatory {
				t.Errorf("stopped at %s, yet took %s", step.Rule, later.Rule)
			}
		}
	}
}

// changes checks that a setup may grow, and that a request's own change is undone.
func (c Contract) changes(t *testing.T, e engine.Engine) {
	const count = "SELECT count(*) FROM t"
	Want(t, e, engine.Request{Setup: table, SQL: count, Settings: map[string]string{c.Setting: c.Value}}, "[[3]]")
	grown := append(slices.Clone(table), "INSERT INTO t VALUES (4, ';')")
	Want(t, e, engine.Request{Setup: grown, SQL: count}, "[[4]]")
	Want(t, e, engine.Request{Setup: grown, SQL: c.ShowSetting}, c.Without)
	bad := append(slices.Clone(grown), "INSERT INTO t VALUES (5, 'y')", "INSERT INTO nope VALUES (1)")
	WantFailure(t.Context(), t, e, engine.Request{Setup: bad, SQL: count}, engine.BadSetup, "nope")
	for range 2 {
		Want(t, e, engine.Request{Setup: grown, SQL: "INSERT INTO t SELECT a, b FROM t WHERE b = ';';\n" + count}, "[[5]]")
	}
	Want(t, e, engine.Request{Setup: table, SQL: count}, "[[3]]")
}
