// Package duckdb runs the embedded DuckDB in the calling process.
package duckdb

import (
	"context"
	"errors"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/scratch"
)

// Option configures [New].
type Option func(*embedded)

// WithLog reports every statement just before it is sent. An empty statement
// marks the opening of a new in-memory database.
func WithLog(log func(statement string)) Option {
	return func(e *embedded) { e.meter.log = log }
}

// New returns an engine that opens DuckDB when it is first used. Statements
// can touch no file outside the engine's scratch folder. Close removes it.
func New(options ...Option) engine.Engine {
	e := &embedded{}
	for _, option := range options {
		option(e)
	}
	return e
}

type embedded struct {
	meter  meter
	folder *scratch.Folder
	dir    *workdir
	db     *session
	info   *engine.Info
	tracer tracer

	// What the database was built from, if loaded.
	loaded    bool
	setup     []string
	source    string
	files     []string
	usesFiles bool
}

func (e *embedded) start() (err error) {
	if e.folder == nil {
		if e.folder, err = scratch.New(); err == nil {
			e.dir = newWorkdir(e.folder.Data)
		}
	}
	return err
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
	files := scratch.Wanted(req.Dir, req.Setup, req.SQL)
	if req.Fresh || !slices.Equal(req.Setup, e.setup) || !slices.Equal(files, e.files) || len(files) > 0 && req.Dir != e.source {
		e.loaded, e.setup, e.source, e.files = false, slices.Clone(req.Setup), req.Dir, files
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
	answers, err := e.db.answers(ctx, req.SQL, max(req.Repeat, 1))
	if err == nil && req.Explain {
		resp.Plan, err = e.db.explain(ctx, "EXPLAIN ", req.SQL)
	}
	if err == nil && req.Trace {
		resp.Fired, err = e.tracer.fired(ctx, e.db, req)
	}
	if err != nil {
		return classify(ctx, err, "")
	}
	resp.Answers = answers
	return nil
}

// load builds the database from the remembered setup.
func (e *embedded) load(ctx context.Context) error {
	if err := e.clear(ctx); err != nil {
		return err
	}
	if err := e.folder.Stage(e.source, e.files); err != nil {
		return engine.Errorf(engine.BadSetup, "%v", err)
	}
	if err := e.db.build(ctx, e.setup); err != nil {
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
	return folder.Remove()
}
