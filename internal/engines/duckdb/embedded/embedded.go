// Package embedded runs the DuckDB that is linked into this program.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/plan"
)

// New returns an engine that opens DuckDB when it is first used. Statements
// can touch no file outside the engine's scratch folder. Close removes it.
func New() engine.Engine { return duckinfo.Complete(&embedded{}) }

type embedded struct {
	meter   meter
	folder  *scratch.Folder
	dir     *workdir
	db      *session
	version string

	// source is what the database was built from, or nil if it must be built again.
	source    *scratch.Source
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
	if e.version == "" {
		resp, err := e.Run(ctx, engine.Request{SQL: "SELECT version()"})
		if err != nil {
			return engine.Info{}, err
		}
		e.version = strings.TrimPrefix(resp.Answers[0][0][0].Text(), "v")
	}
	measure := duckinfo.SessionPolicy().Measure
	return engine.Info{Name: "duckdb", Version: e.version, Dialect: "duckdb", Measure: measure}, nil
}

func (e *embedded) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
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
	err = e.dir.do(e.usesFiles || scratch.UsesFiles(req.SQL), func() error {
		err := e.load(ctx, reused, more)
		if err != nil {
			e.source = nil
		} else {
			resp.Answers, err = e.answer(ctx, req)
		}
		if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Kind == engine.Crashed {
			e.shut() // DuckDB invalidates the whole instance
		}
		return err
	})
	resp.Statements, resp.Busy = e.meter.statements, e.meter.busy
	return resp, scratch.UnlessFull(err)
}

func (e *embedded) answer(ctx context.Context, req engine.Request) ([][]plan.Row, error) {
	if err := e.db.configure(ctx, req.Settings, req.Off, req.Unoptimized); err != nil {
		return nil, classify(ctx, err, engine.BadSetup)
	}
	if req.Seed != 0 {
		seed := fmt.Sprintf("SELECT system.main.setseed(%d / 2147483648)", req.Seed%(1<<31-1))
		if err := e.db.exec(ctx, seed); err != nil {
			return nil, classify(ctx, err, engine.BadSetup)
		}
	}
	answers, err := e.db.answers(ctx, req.SQL, max(req.Repeat, 1))
	if err != nil {
		return nil, classify(ctx, err, "")
	}
	return answers, nil
}

// load runs setup statements, in a new database unless the present one is reused.
func (e *embedded) load(ctx context.Context, reused bool, statements []string) error {
	if !reused {
		if err := e.clear(ctx); err != nil {
			return err
		}
		e.meter.log.Add(record.Entry{Empty: true})
		if err := e.folder.Stage(e.source); err != nil {
			return engine.Errorf(engine.BadSetup, "%v", err)
		}
	}
	if err := e.db.build(ctx, statements); err != nil {
		return classify(ctx, err, engine.BadSetup)
	}
	return nil
}

// clear leaves an empty database with default settings.
func (e *embedded) clear(ctx context.Context) (err error) {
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
