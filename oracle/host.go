package oracle

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

const defaultTimeout = 10 * time.Second

// host is an engine that runs cases, with the dialect that they are printed in.
type host struct {
	engine  engine.Engine
	info    engine.Info
	dialect *sqltext.Dialect
	timeout time.Duration
	// slow engines get fewer runs of a query whose answer is random.
	slow bool
}

func newHost(ctx context.Context, e engine.Engine) (*host, error) {
	info, err := e.Describe(ctx)
	if err != nil {
		return nil, err
	}
	dialect, err := sqltext.Named(info.Dialect)
	if err != nil {
		return nil, fmt.Errorf("engine %s: %w", info.Name, err)
	}
	return &host{engine: e, info: info, dialect: dialect.Without(info.Lacks...), timeout: defaultTimeout}, nil
}

func (h *host) afford(runs int) int {
	if h.slow {
		return max(2, runs/4)
	}
	return runs
}

// query is a case, printed for a host.
type query struct {
	host    *host
	request engine.Request
	sent    uint64
	// haste, if set, divides the timeout.
	haste time.Duration
}

// print fails if the dialect cannot express c.
func (h *host) print(c *plan.Case) (*query, error) {
	if c.SQL == "" {
		if err := h.dialect.Check(c); err != nil {
			return nil, err
		}
	}
	setup, err := h.dialect.Setup(c)
	if err != nil {
		return nil, err
	}
	sql, err := h.dialect.Query(c)
	if err != nil {
		return nil, err
	}
	return &query{host: h, request: engine.Request{Setup: setup, SQL: sql, Settings: c.Settings, Dir: c.Dir}}, nil
}

// unoptimized returns the same query with the engine's optimizer off.
func (q *query) unoptimized() *query {
	out := &query{host: q.host, request: q.request}
	out.request.Unoptimized, out.request.Trace, out.request.Off = true, false, nil
	return out
}

func (q *query) hash() uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, q.request.SQL) // a hash never fails
	return h.Sum64()
}

// run returns that many answers, or what the engine did instead.
func (q *query) run(ctx context.Context, runs int) (engine.Response, *engine.Error, error) {
	req := q.request
	q.request.Trace = false
	if runs > 1 {
		// Each batch has its own draws, and the same ones whenever the case is judged.
		q.sent++
		req.Repeat, req.Seed = runs, (q.hash()+q.sent<<32+uint64(runs))*0x9e3779b97f4a7c15|1
	}
	limited, cancel := context.WithTimeout(ctx, q.host.timeout*time.Duration(1+runs/32)/max(q.haste, 1))
	resp, err := q.host.engine.Run(limited, req)
	cancel()
	if ctx.Err() != nil {
		return resp, nil, ctx.Err()
	}
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		if failure.Kind == engine.Crashed || failure.Kind == engine.Timeout {
			// A restart must not count against the next query's time.
			_, err = q.host.engine.Describe(ctx)
			return resp, failure, err
		}
		return resp, failure, nil
	}
	if err == nil && len(resp.Answers) != runs {
		err = fmt.Errorf("engine %s gave %d answers to a request for %d", q.host.info.Name, len(resp.Answers), runs)
	}
	return resp, nil, err
}

// secondOpinion prints c, which is written for first, for the second engine.
// It returns nil if there is none, or if that engine cannot express c.
func (q *question) secondOpinion(ctx context.Context, c *plan.Case, first *host) (*query, error) {
	if q.Second == nil {
		return nil, nil
	}
	second, err := newHost(ctx, q.Second)
	if err != nil {
		return nil, err
	}
	bare := &plan.Case{Tables: c.Tables, Query: c.Query}
	if first != nil && first.info.Dialect == second.info.Dialect {
		bare.Setup, bare.SQL, bare.Dir = c.Setup, c.SQL, c.Dir
	}
	if printed, err := second.print(bare); err == nil {
		return printed.unoptimized(), nil
	}
	return nil, nil
}
