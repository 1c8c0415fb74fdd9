// Package session runs requests on any DuckDB that Go drives: it builds and recycles
// the database, confines it, and sends only the settings that change.
package session

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/internal/worker/statementlog"
	"github.com/planfuzz/planfuzz/plan"
)

// Driver opens instances that work in one scratch folder.
type Driver interface {
	// Open returns a new instance in memory, with the policy's Config. It tells the meter of each statement.
	Open(ctx context.Context, m *Meter) (Conn, error)
	// Do calls f, which uses an instance, with the scratch folder as working directory if it needs files.
	Do(needsFiles bool, f func() error) error
	Close()
}

// Conn is one instance and its only connection. What DuckDB refuses is an [*engine.Error].
type Conn interface {
	Exec(ctx context.Context, text string) error
	// Query runs the text, and returns the rows of that many runs of its last statement.
	// If that is no query, it first calls mayWrite, which can refuse.
	Query(ctx context.Context, text string, runs int, mayWrite func() error) ([][]plan.Row, error)
	// Alive is false once the instance has had to be killed.
	Alive() bool
	Close()
}

// Meter counts and times statements.
type Meter struct {
	log        *statementlog.Log
	statements int
	busy       time.Duration
}

// Begin notes a statement. Pass its result to End.
func (m *Meter) Begin(e statementlog.Entry) time.Time {
	if m.log.Add(e); e.Open == "" {
		m.statements++
	}
	return time.Now()
}

// End notes that a statement has ended.
func (m *Meter) End(began time.Time) { m.busy += time.Since(began) }

// NewEngine returns an engine that starts when it is first used. Statements
// can touch no file outside its scratch folder. Close removes that.
func NewEngine(name string, newDriver func(*scratch.Folder) Driver) engine.Engine {
	return duckinfo.Complete(&driven{name: name, newDriver: newDriver})
}

type driven struct {
	name, version string
	newDriver     func(*scratch.Folder) Driver

	meter  Meter
	folder *scratch.Folder
	driver Driver
	db     *session

	// source is what the database was built from, or nil if it must be built again.
	source    *scratch.Source
	usesFiles bool
}

func (e *driven) start() (err error) {
	if e.folder != nil {
		return e.meter.log.Err()
	}
	if e.folder, err = scratch.New(); err != nil {
		return err
	}
	e.driver = e.newDriver(e.folder)
	if e.meter.log, err = statementlog.Start("duckdb"); err != nil {
		return errors.Join(err, e.Close())
	}
	return nil
}

func (e *driven) Describe(ctx context.Context) (engine.Info, error) {
	if e.version == "" {
		resp, err := e.Run(ctx, engine.Request{SQL: "SELECT version()"})
		if err != nil {
			return engine.Info{}, err
		}
		e.version = strings.TrimPrefix(resp.Answers[0][0][0].Text(), "v")
	}
	measure := duckinfo.SessionPolicy().Measure
	return engine.Info{Name: e.name, Version: e.version, Dialect: "duckdb", Measure: measure}, nil
}

func (e *driven) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
	if err := e.start(); err != nil {
		return resp, err
	}
	if req.Fresh || e.db == nil || e.db.changed || !e.db.canConfigure(req.Settings) {
		e.source = nil
	}
	more, reused := e.source.Extend(req.Dir, req.Setup, req.SQL)
	if reused = reused && (len(more) == 0 || e.db.canConfigure(nil)); !reused {
		e.source, e.usesFiles, more = scratch.SourceOf(req.Dir, req.Setup, req.SQL), false, req.Setup
	}
	e.usesFiles = e.usesFiles || scratch.UsesFiles(more...)
	e.meter.statements, e.meter.busy = 0, 0
	err = e.driver.Do(e.usesFiles || scratch.UsesFiles(req.SQL), func() error {
		err := e.load(ctx, reused, more)
		if err != nil {
			e.source = nil
		} else {
			resp.Answers, err = e.answer(ctx, req)
		}
		// After an internal error, DuckDB invalidates the whole instance.
		failure, ok := errors.AsType[*engine.Error](err)
		if e.db != nil && (ok && failure.Kind == engine.Crashed || !e.db.Alive()) {
			e.shut()
		}
		return err
	})
	resp.Statements, resp.Busy = e.meter.statements, e.meter.busy
	return resp, scratch.UnlessFull(err)
}

func (e *driven) answer(ctx context.Context, req engine.Request) ([][]plan.Row, error) {
	if err := e.db.configure(ctx, req.Settings, req.Off, req.Unoptimized); err != nil {
		return nil, asBadSetup(err)
	}
	if req.Seed != 0 {
		seed := fmt.Sprintf("SELECT system.main.setseed(%d / 2147483648)", req.Seed%(1<<31-1))
		if err := e.db.Exec(ctx, seed); err != nil {
			return nil, asBadSetup(err)
		}
	}
	return e.db.answers(ctx, req.SQL, max(req.Repeat, 1))
}

// load runs setup statements, in a new database unless the present one is reused.
func (e *driven) load(ctx context.Context, reused bool, statements []string) error {
	if !reused {
		if err := e.clear(ctx); err != nil {
			return err
		}
		e.meter.log.Add(statementlog.Entry{Empty: true})
		if err := e.folder.Stage(e.source); err != nil {
			return engine.Errorf(engine.BadSetup, "%v", err)
		}
	}
	return asBadSetup(e.db.build(ctx, statements))
}

// clear leaves an empty database with default settings.
func (e *driven) clear(ctx context.Context) (err error) {
	if e.db != nil && e.db.recycle(ctx) {
		return nil
	}
	e.shut()
	e.db, err = open(context.WithoutCancel(ctx), e.driver, e.folder, &e.meter)
	return err
}

func (e *driven) shut() {
	if e.db != nil {
		e.db.Close()
		e.db = nil
	}
}

func (e *driven) Close() error {
	if e.folder == nil {
		return nil
	}
	e.shut()
	e.driver.Close()
	folder := e.folder
	e.folder = nil
	return errors.Join(folder.Remove(), e.meter.log.Close())
}
