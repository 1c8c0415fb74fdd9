package sqlite

import (
	"context"
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	lib "modernc.org/sqlite/lib"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// New returns SQLite in this process. Its statements can touch no file.
func New() engine.Engine { return &embedded{} }

type embedded struct {
	// db is nil, or has run setup and then settings.
	db       *conn
	setup    []string
	settings map[string]string
	// ownOff holds what the setup or the settings have turned off.
	ownOff mask
	// reversed is set if they have scans run backwards.
	reversed bool
	// unindexed is set while automatic indexes are off.
	unindexed bool
}

var window = regexp.MustCompile(`(?i)\bOVER\b`)

// presets gives LIKE the meaning that it has in a plan.
func presets() map[string]string { return map[string]string{"case_sensitive_like": "true"} }

func (e *embedded) Describe(context.Context) (engine.Info, error) {
	info := engine.Info{
		Name:     name,
		Version:  lib.SQLITE_VERSION,
		Dialect:  name,
		Knobs:    []engine.Knob{{Name: "reverse_unordered_selects", Values: []string{"true"}}},
		Presets:  presets(),
		Restores: true,
	}
	for _, o := range optimizations {
		info.Switches = append(info.Switches, o.name)
	}
	return info, nil
}

func (e *embedded) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
	began := time.Now()
	off, err := requestedOff(req)
	for run := 0; err == nil && run < max(1, req.Repeat); run++ {
		err = e.runOnce(ctx, req, off, &resp)
	}
	resp.Busy = time.Since(began)
	if errors.Is(ctx.Err(), context.Canceled) {
		return resp, ctx.Err()
	}
	return resp, err
}

// runOnce adds one answer to resp. The first run also does all else that the request asks for.
func (e *embedded) runOnce(ctx context.Context, req engine.Request, off mask, resp *engine.Response) error {
	first := len(resp.Answers) == 0
	if first && req.Fresh || !e.canExtend(req) {
		if err := e.reopen(); err != nil {
			return err
		}
	}
	db := e.db
	db.statements = 0
	defer func() { resp.Statements += db.statements }()
	defer db.watch(ctx)()
	if err := e.build(req); err != nil {
		db.changed = true
		return asBadSetup(err)
	}
	if e.reversed && off&lib.SQLITE_Coroutines != 0 && window.MatchString(req.SQL) {
		// A window reads its sorted input from a coroutine. A stored copy would be read backwards.
		off &^= lib.SQLITE_Coroutines
		resp.Kept = []string{"Coroutines"}
	}
	if first {
		if err := e.inspect(req, off, resp); err != nil {
			return err
		}
		if req.Seed != 0 {
			db.testControl(lib.SQLITE_TESTCTRL_PRNG_SEED, int32(req.Seed%math.MaxInt32+1), uintptr(0))
		}
	}
	if req.Steps {
		resp.Answers = append(resp.Answers, []plan.Row{})
		return nil
	}
	if err := e.turnOff(off); err != nil {
		return err
	}
	rows, err := db.rows(req.SQL)
	if err == nil {
		resp.Answers = append(resp.Answers, rows)
	}
	return err
}

// canExtend reports whether the open database has done nothing that the request does not ask for.
func (e *embedded) canExtend(req engine.Request) bool {
	if e.db == nil || e.db.changed || len(req.Setup) < len(e.setup) || !slices.Equal(req.Setup[:len(e.setup)], e.setup) {
		return false
	}
	return len(e.settings) == 0 || len(req.Setup) == len(e.setup) && maps.Equal(req.Settings, e.settings)
}

func (e *embedded) reopen() (err error) {
	_ = e.Close() // it never fails
	if e.db, err = open(); err != nil {
		return err
	}
	err = e.db.configure(presets())
	e.db.changed = false
	return err
}

// build runs what the database lacks of the request's setup and settings.
func (e *embedded) build(req engine.Request) error {
	more := req.Setup[len(e.setup):]
	if len(more) == 0 && len(req.Settings) == len(e.settings) {
		return nil
	}
	if err := e.turnOff(0); err != nil {
		return err
	}
	for _, statement := range more {
		if err := e.db.exec(statement); err != nil {
			return err
		}
	}
	if err := e.db.configure(req.Settings); err != nil {
		return err
	}
	flags, err := e.db.rows("SELECT * FROM pragma_automatic_index, pragma_reverse_unordered_selects")
	if err != nil {
		return err
	}
	e.unindexed, e.reversed, e.ownOff = flags[0][0].Int() == 0, flags[0][1].Int() != 0, 0
	if e.unindexed {
		e.ownOff = automaticIndex
	}
	e.setup, e.settings, e.db.changed = append(e.setup, more...), maps.Clone(req.Settings), false
	return nil
}

// configure sets pragmas. SQLite itself ignores one that it does not know.
func (c *conn) configure(settings map[string]string) error {
	if len(settings) == 0 {
		return nil
	}
	dialect, err := sqltext.Named(name)
	if err != nil {
		return err
	}
	known, err := c.rows("PRAGMA pragma_list")
	if err != nil {
		return err
	}
	for _, pragma := range slices.Sorted(maps.Keys(settings)) {
		if !slices.ContainsFunc(known, func(row plan.Row) bool { return row[0].Text() == pragma }) {
			return engine.Errorf(engine.BadSetup, "SQLite has no pragma %q", pragma)
		}
		if err := c.exec(dialect.Set(pragma, settings[pragma])); err != nil {
			return err
		}
	}
	return nil
}

// turnOff leaves exactly these optimizations off, beside those that the setup turned off.
func (e *embedded) turnOff(off mask) error {
	off |= e.ownOff
	e.db.testControl(lib.SQLITE_TESTCTRL_OPTIMIZATIONS, e.db.db, uint32(off&lib.SQLITE_AllOpts))
	unindexed := off&automaticIndex != 0
	if unindexed == e.unindexed {
		return nil
	}
	changed := e.db.changed
	if err := e.db.exec("PRAGMA automatic_index = " + strconv.FormatBool(!unindexed)); err != nil {
		return err
	}
	e.unindexed, e.db.changed = unindexed, changed
	return nil
}

// asBadSetup keeps a crash and a timeout what they are.
func asBadSetup(err error) error {
	failure, ok := errors.AsType[*engine.Error](err)
	if ok && (failure.Kind == engine.Rejected || failure.Kind == engine.Failed) {
		return engine.Errorf(engine.BadSetup, "%s", failure.Message)
	}
	return err
}

func (e *embedded) Close() error {
	if e.db != nil {
		e.db.close()
	}
	*e = embedded{}
	return nil
}
