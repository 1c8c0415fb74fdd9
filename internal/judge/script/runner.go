package script

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// runner is one way to run a script: an engine, with some switches off.
type runner struct {
	t      *trial
	engine engine.Engine
	// name is how a reason refers to it.
	name    string
	request engine.Request
	timeout time.Duration
}

func (t *trial) runner(e engine.Engine, name string, request engine.Request) runner {
	return runner{t, e, name, request, t.Timeout}
}

func (t *trial) unoptimized() runner {
	return t.runner(t.Engine, "the unoptimized run", engine.Request{Unoptimized: true, Settings: t.c.Settings})
}

func (r runner) once(ctx context.Context, c *plan.Case) ([]plan.Row, *engine.Error) {
	answers, failure := r.repeat(ctx, c, 1, 0)
	if failure != nil {
		return nil, failure
	}
	return answers[0], nil
}

// recall is once for a reference: it runs a query only the first time, unless answers may vary.
func (r runner) recall(ctx context.Context, c *plan.Case) ([]plan.Row, *engine.Error) {
	t := r.t
	if t.varies != "" {
		return r.once(ctx, c)
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %q %s\x00%s", r.name, r.request.Off, c.SQL, strings.Join(c.Setup, "\x00")))
	if rows, ok := t.last.answers[key]; ok {
		return rows, nil
	}
	rows, failure := r.once(ctx, c)
	if failure == nil {
		t.last.answers[key] = rows
	}
	return rows, failure
}

// repeat returns that many answers, or what the engine did instead. Each run
// sees the database as the setup left it: one that a query can change is built anew.
func (r runner) repeat(ctx context.Context, c *plan.Case, runs int, seed uint64) ([][]plan.Row, *engine.Error) {
	t, req := r.t, r.request
	if t.err != nil {
		return nil, &engine.Error{Kind: engine.Failed, Message: t.err.Error()}
	}
	req.Setup, req.SQL, req.Dir, req.Fresh, req.Repeat, req.Seed = c.Setup, c.SQL, c.Dir, t.stateful, runs, seed
	limited, cancel := context.WithTimeout(ctx, r.timeout*time.Duration(1+runs/4))
	resp, err := r.engine.Run(limited, req)
	cancel()
	failure, refused := errors.AsType[*engine.Error](err)
	switch {
	case ctx.Err() != nil:
		t.err = ctx.Err()
	case refused && (failure.Kind == engine.Crashed || failure.Kind == engine.Timeout):
		// A restart must not count against the next query's time.
		_, t.err = r.engine.Describe(ctx)
		return nil, failure
	case refused:
		return nil, failure
	case err != nil:
		t.err = err
	case len(resp.Answers) != runs:
		t.err = fmt.Errorf("engine %s gave %d answers to a request for %d", t.info.Name, len(resp.Answers), runs)
	default:
		return resp.Answers, nil
	}
	return nil, &engine.Error{Kind: engine.Failed, Message: t.err.Error()}
}
