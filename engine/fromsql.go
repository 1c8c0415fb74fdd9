package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/worker/canon"
	"github.com/planfuzz/planfuzz/plan"
)

// SQL describes an engine that has a database/sql driver, for [FromSQL].
type SQL struct {
	// Info describes the engine. An empty Dialect is "standard".
	Info Info
	// Open returns a new, empty database. FromSQL closes it.
	Open func(ctx context.Context) (*sql.DB, error)
	// Configure, if set, is called before each query. It makes req.Settings,
	// req.Off and req.Unoptimized hold on conn, and undoes those of the last call.
	// Without it only the evaluator can tell that an answer is wrong.
	Configure func(ctx context.Context, conn *sql.Conn, req Request) error
	// Classify, if set, says what kind of failure a query's error is. Without
	// it, an error is Rejected if Prepare returned it, and else Failed.
	Classify func(err error) ErrorKind
}

// FromSQL returns an engine that runs in this process, so that the coverage
// guidance of `go test -fuzz` sees it. A panic in the driver is a [Crashed]
// error. A query that ignores its deadline is abandoned with its database.
func FromSQL(driver SQL) Engine {
	if driver.Info.Name == "" {
		driver.Info.Name = "sql"
	}
	if driver.Info.Dialect == "" {
		driver.Info.Dialect = "standard"
	}
	return &sqlEngine{driver: driver}
}

type sqlEngine struct {
	driver SQL
	db     *sqlDatabase
}

// sqlDatabase is a database and the one connection that has seen its setup.
type sqlDatabase struct {
	SQL
	setup []string
	pool  *sql.DB
	conn  *sql.Conn
}

func (e *sqlEngine) Describe(context.Context) (Info, error) {
	if e.driver.Open == nil {
		return Info{}, errors.New("engine.SQL needs an Open function")
	}
	return e.driver.Info, nil
}

func (e *sqlEngine) Run(ctx context.Context, req Request) (Response, error) {
	if _, err := e.Describe(ctx); err != nil {
		return Response{}, err
	}
	if e.db == nil || req.Fresh || !slices.Equal(req.Setup, e.db.setup) {
		_ = e.Close() // the old database has no bearing on this request
		e.db = &sqlDatabase{SQL: e.driver, setup: slices.Clone(req.Setup)}
	}
	db, began, done := e.db, time.Now(), make(chan error, 1)
	var resp Response
	go func() { done <- guarded(func() error { return db.run(ctx, req, &resp) }) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		e.db = nil
		go func() { _ = errors.Join(<-done, db.close()) }() // nobody is left to tell
		return Response{}, interruption(ctx.Err())
	}
	if failure := wireError(err); failure != nil {
		if resp.Answers = nil; ctx.Err() != nil && failure.Kind != Crashed {
			err = interruption(ctx.Err())
		}
		if ctx.Err() != nil || failure.Kind != Rejected && failure.Kind != Failed {
			// After a panic the driver may hold a lock, so nobody waits for this.
			e.db = nil
			go func() { _ = db.close() }()
		}
	}
	resp.Busy = time.Since(began)
	return resp, err
}

func (e *sqlEngine) Close() error {
	db := e.db
	if e.db = nil; db == nil {
		return nil
	}
	return db.close()
}

func guarded(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = Errorf(Crashed, "panic: %v\n%s", r, debug.Stack())
		}
	}()
	return f()
}

func (d *sqlDatabase) close() error {
	return guarded(func() (err error) {
		if d.conn != nil {
			err = d.conn.Close()
		}
		if d.pool != nil {
			err = errors.Join(err, d.pool.Close())
		}
		return err
	})
}

func (d *sqlDatabase) build(ctx context.Context, resp *Response) (err error) {
	if d.pool, err = d.Open(ctx); err == nil {
		d.conn, err = d.pool.Conn(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", d.Info.Name, err)
	}
	for _, statement := range d.setup {
		resp.Statements++
		if _, err := d.conn.ExecContext(ctx, statement); err != nil {
			return d.failure(err, BadSetup)
		}
	}
	return nil
}

func (d *sqlDatabase) run(ctx context.Context, req Request, resp *Response) error {
	if d.conn == nil {
		if err := d.build(ctx, resp); err != nil {
			return err
		}
	}
	if d.Configure != nil {
		if err := d.Configure(ctx, d.conn, req); err != nil {
			return d.failure(err, BadSetup)
		}
	} else if len(req.Settings)+len(req.Off) > 0 {
		return Errorf(BadSetup, "%s takes no settings or switches: engine.SQL has no Configure function", d.Info.Name)
	}
	stmt, err := d.conn.PrepareContext(ctx, req.SQL)
	if err != nil {
		return d.failure(err, Rejected)
	}
	for i := 0; i < max(req.Repeat, 1) && err == nil; i++ {
		var rows []plan.Row
		rows, err = scanAll(ctx, stmt)
		resp.Statements, resp.Answers = resp.Statements+1, append(resp.Answers, rows)
	}
	// Not deferred: closing would wait for ever on a lock that a panic left held.
	if err = errors.Join(err, stmt.Close()); err != nil {
		return d.failure(err, Failed)
	}
	return nil
}

func (d *sqlDatabase) failure(err error, kind ErrorKind) error {
	if own := (*Error)(nil); errors.As(err, &own) {
		return own
	}
	if d.Classify != nil {
		if told := d.Classify(err); told == Crashed || told != "" && kind != BadSetup {
			kind = told
		}
	}
	return &Error{Kind: kind, Message: err.Error()}
}

func scanAll(ctx context.Context, stmt *sql.Stmt) ([]plan.Row, error) {
	result, err := stmt.QueryContext(ctx)
	if err != nil {
		return nil, err
	}
	columns, err := result.ColumnTypes()
	cells, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range cells {
		targets[i] = &cells[i]
	}
	rows := []plan.Row{}
	for err == nil && result.Next() {
		if err = result.Scan(targets...); len(rows) == MaxRows {
			err = tooManyRows()
		}
		row := make(plan.Row, len(cells))
		for i, cell := range cells {
			row[i] = canon.Column(strings.ToUpper(columns[i].DatabaseTypeName()), cell)
		}
		rows = append(rows, row)
	}
	return rows, errors.Join(err, result.Err(), result.Close())
}
