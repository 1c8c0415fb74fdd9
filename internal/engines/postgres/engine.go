package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/server"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/internal/worker/nest"
	"github.com/planfuzz/planfuzz/internal/worker/statementlog"
	"github.com/planfuzz/planfuzz/plan"
)

// client is the engine. The server is a process apart, so it needs no worker.
type client struct {
	server server.Server
	log    *statementlog.Log
	// session is nil until the first use, and after its connection has broken.
	session *session
	catalog *catalog
}

func (c *client) Describe(ctx context.Context) (engine.Info, error) {
	if c.session == nil {
		s, err := openSession(ctx, c.server, c.log)
		if err != nil {
			return engine.Info{}, err
		}
		c.session = s
	}
	if c.catalog == nil {
		catalog, err := readCatalog(ctx, c.session)
		if err != nil {
			return engine.Info{}, fmt.Errorf("cannot read the server's catalog: %w", err)
		}
		c.catalog = catalog
	}
	return c.catalog.info, nil
}

func (c *client) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
	ctx, cancel, err := c.ready(ctx)
	if err != nil {
		return resp, err
	}
	defer cancel()
	s, began := c.session, time.Now()
	s.statements = 0
	err = c.answer(ctx, req, &resp)
	resp.Statements, resp.Busy = s.statements, time.Since(began)
	if s.conn.IsClosed() {
		c.session, err = nil, c.lost(err)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return resp, ctx.Err()
	}
	return resp, scratch.UnlessFull(err)
}

// ready starts the session if need be, and returns a context whose deadline is later by the time that took.
func (c *client) ready(ctx context.Context) (context.Context, context.CancelFunc, error) {
	if c.session != nil && c.catalog != nil {
		return ctx, func() {}, nil
	}
	deadline, timed := ctx.Deadline()
	left := time.Until(deadline)
	untimed, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})
	if _, err := c.Describe(untimed); err != nil || !timed {
		return untimed, cancel, err
	}
	limited, release := context.WithTimeout(untimed, left)
	return limited, func() { release(); cancel() }, nil
}

// lost returns the error for a request during which the connection broke.
func (c *client) lost(err error) error {
	failure, ok := errors.AsType[*engine.Error](err)
	if ok && (failure.Kind == engine.Timeout || failure.Kind == engine.TooLarge) {
		c.server.Close() // the backend did not obey, and would go on for ever
		return err
	}
	if fate := c.server.Lost(); fate != "" {
		return engine.Errorf(engine.Crashed, "%s", fate)
	}
	return engine.Errorf(engine.Crashed, "the backend died: %v", err)
}

func (c *client) answer(ctx context.Context, req engine.Request, resp *engine.Response) error {
	off, err := c.catalog.requestedOff(req)
	if err != nil {
		return err
	}
	statements := nest.Split(req.SQL)
	if len(statements) == 0 {
		return engine.Errorf(engine.Rejected, "there is no statement to run")
	}
	if err := c.session.build(ctx, req.Setup, req.Fresh); err != nil {
		return err
	}
	q := &query{client: c, req: req}
	if err := q.inspect(ctx, req, off, resp); err != nil {
		return err
	}
	runs := max(1, req.Repeat)
	if req.Steps {
		resp.Answers = make([][]plan.Row, runs)
		return nil
	}
	if len(statements) == 1 && onlyReads(statements[0]) {
		resp.Answers, err = c.session.query(ctx, off.over(req.Settings), seeding(req.Seed), off.fences().Apply(statements[0].Text), runs)
		return err
	}
	for run := range runs {
		rows, err := c.change(ctx, req, off, statements, run)
		if err != nil {
			return err
		}
		resp.Answers = append(resp.Answers, rows)
	}
	return nil
}

// change runs statements that may leave a trace, and returns the rows of the last.
func (c *client) change(ctx context.Context, req engine.Request, off switches, statements []nest.Statement, run int) (
	rows []plan.Row, err error,
) {
	s := c.session
	if err := s.build(ctx, req.Setup, false); err != nil {
		return nil, err
	}
	// A rollback would not undo all of it: not a sequence's step, nor a PREPARE.
	defer func() { s.built = false }()
	prelude := seeding(req.Seed * uint64(run+1))
	for _, statement := range statements {
		statement.Text = off.fences().Apply(statement.Text)
		texts, err := s.enclosed(statement)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			answers, err := s.query(ctx, off.over(req.Settings), prelude, text, 1)
			if err != nil {
				return nil, err
			}
			rows, prelude = answers[0], ""
		}
	}
	return rows, nil
}

// seeding returns the statement that seeds random(), or none for 0.
func seeding(seed uint64) string {
	const steps = 1 << 53
	if seed == 0 {
		return ""
	}
	return "SELECT setseed(" + strconv.FormatFloat(float64(seed%steps)/steps, 'g', -1, 64) + ")"
}

func (c *client) Close() error {
	if c.session != nil {
		c.session.close()
	}
	c.session = nil
	c.server.Close()
	log := c.log
	c.log = nil
	return errors.Join(log.Err(), log.Close())
}
