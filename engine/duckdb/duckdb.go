// Package duckdb runs the embedded DuckDB in the calling process.
package duckdb

import (
	"context"
	"errors"
	"fmt"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb/internal/record"
	"github.com/planfuzz/planfuzz/internal/duckinfo"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/plan"
)

// New returns an engine that opens DuckDB when it is first used. Statements
// can touch no file outside the engine's scratch folder. Close removes it.
func New() engine.Engine { return &embedded{} }

type embedded struct {
	meter  meter
	folder *scratch.Folder
	dir    *workdir
	db     *session
	info   *engine.Info
	passes []string
	tracer duckinfo.Tracer

	source    *scratch.Source
	loaded    bool // the database has been built from source
	usesFiles bool
}

func (e *embedded) start() (err error) {
	if e.folder != nil {
		return e.meter.log.Err()
	}
	if e.folder, err = scratch.New(); err != nil {
		return err
	}
	e.dir = newWorkdir(e.folder.Data)
	if e.meter.log, err = record.Start(); err != nil {
		return errors.Join(err, e.Close())
	}
	return nil
}

func (e *embedded) Describe(ctx context.Context) (engine.Info, error) {
	if e.info != nil {
		return *e.info, nil
	}
	if err := e.start(); err != nil {
		return engine.Info{}, err
	}
	var info engine.Info
	err := e.dir.do(false, func() (err error) {
		if err = e.clear(ctx); err == nil {
			info, err = describe(ctx, e.db)
		}
		return err
	})
	if err == nil {
		e.info = &info
	}
	return info, err
}

func (e *embedded) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
	if err := e.start(); err != nil {
		return resp, err
	}
	if source := scratch.SourceOf(req.Dir, req.Setup, req.SQL); req.Fresh || !source.Equal(e.source) {
		e.loaded, e.source = false, source.Clone()
		e.usesFiles = scratch.UsesFiles(req.Setup...)
	}
	e.meter.statements, e.meter.busy = 0, 0
	err = e.dir.do(e.usesFiles || scratch.UsesFiles(req.SQL), func() error {
		err := e.answer(ctx, req, &resp)
		if failure := (*engine.Error)(nil); errors.As(err, &failure) && failure.Kind == engine.Crashed {
			e.shut() // DuckDB invalidates the whole instance
		}
		return err
	})
	resp.Statements, resp.Busy = e.meter.statements, e.meter.busy
	return resp, err
}

func (e *embedded) answer(ctx context.Context, req engine.Request, resp *engine.Response) (err error) {
	if e.db == nil || !e.loaded || e.db.changed || !e.db.canConfigure(req.Settings) {
		if err := e.load(ctx); err != nil {
			return err
		}
	}
	if err := e.db.configure(ctx, req.Settings, req.Off, req.Unoptimized); err != nil {
		return classify(ctx, err, engine.BadSetup)
	}
	if req.Seed != 0 {
		if err := e.db.exec(ctx, fmt.Sprintf("SELECT system.main.setseed(%d / 2147483648)", req.Seed%(1<<31-1))); err != nil {
			return classify(ctx, err, engine.BadSetup)
		}
	}
	answers, err := e.db.answers(ctx, req.SQL, max(req.Repeat, 1))
	if err == nil && req.Explain {
		var rows []plan.Row
		rows, err = e.db.rows(ctx, "EXPLAIN "+req.SQL)
		resp.Plan = duckinfo.PlanText(rows)
	}
	if err != nil {
		return classify(ctx, err, "")
	}
	if resp.Answers = answers; req.Trace {
		resp.Fired = e.trace(ctx, req)
	}
	return nil
}

// load builds the database from the remembered setup.
func (e *embedded) load(ctx context.Context) error {
	if err := e.clear(ctx); err != nil {
		return err
	}
	e.meter.log.Add(record.Entry{Empty: true})
	if err := e.folder.Stage(*e.source); err != nil {
		return engine.Errorf(engine.BadSetup, "%v", err)
	}
	if err := e.db.build(ctx, e.source.Setup); err != nil {
		return classify(ctx, err, engine.BadSetup)
	}
	e.loaded = true
	return nil
}

// clear leaves an empty database with default settings.
func (e *embedded) clear(ctx context.Context) (err error) {
	e.loaded = false
	if e.db != nil && e.db.recycle(ctx) {
		return nil
	}
	e.shut()
	e.db, err = open(context.WithoutCancel(ctx), e.folder, &e.meter)
	return err
}

func (e *embedded) shut() {
	if e.db != nil {
		e.db.close()
		e.db = nil
	}
}

func (e *embedded) Close() error {
	if e.folder == nil {
		return nil
	}
	e.shut()
	e.dir.close()
	folder := e.folder
	e.folder = nil
	return errors.Join(folder.Remove(), e.meter.log.Close())
}
