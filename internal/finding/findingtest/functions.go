package findingtest

import (
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// Calling returns a case that applies a function of the engine's own to a column of doubles.
func Calling(name string) *plan.Case {
	t := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}, Rows: []plan.Row{{plan.Int(1)}, {plan.Int(2)}}}
	scan := new(plan.IDs).Scan(t)
	call := plan.Native(name, plan.Double, plan.Cast(plan.Ref(scan.Cols[0]), plan.Double))
	item := plan.Item{Col: plan.Column{ID: 2, Name: "x", Type: plan.Double}, Expr: call}
	return &plan.Case{Tables: []*plan.Table{t}, Query: &plan.Project{Input: scan, Items: []plan.Item{item}}}
}

// Broken is an engine with faults planted in some of its functions.
type Broken struct {
	engine.Engine
	// Functions maps a name to the switch under which a query that calls it loses its rows, or to "crash".
	Functions map[string]string
}

// Run implements [engine.Engine].
func (e *Broken) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	resp, err := e.Engine.Run(ctx, req)
	if err == nil && !req.Steps {
		err = e.Spoil(req, &resp)
	}
	return resp, err
}

// Spoil plants the faults in a response.
func (e *Broken) Spoil(req engine.Request, resp *engine.Response) error {
	for name, rule := range e.Functions {
		switch {
		case req.Unoptimized || !strings.Contains(req.SQL, name+"("):
		case rule == "crash":
			return engine.Errorf(engine.Crashed, "no such range")
		case !slices.Contains(req.Off, rule) && req.Stop != "start":
			clear(resp.Answers)
		}
	}
	return nil
}
