package sqlite

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
)

// inspect gives the plan, the trace and the steps, if the request asks for them.
// Of several statements it looks at the first, which is the one under test.
func (e *embedded) inspect(req engine.Request, off mask, resp *engine.Response) (err error) {
	if !req.Explain && !req.Trace && !req.Steps {
		return nil
	}
	sql := lexical.First(req.SQL)
	if req.Explain {
		if resp.Plan, err = e.plan(sql, off); err != nil {
			return err
		}
	}
	if req.Trace {
		if resp.Fired, err = e.trace(sql, off); err != nil {
			return err
		}
	}
	if req.Steps {
		resp.Steps, err = e.steps(sql, off)
	}
	return err
}

// plan returns EXPLAIN QUERY PLAN as an indented tree.
func (e *embedded) plan(sql string, off mask) (string, error) {
	if err := e.turnOff(off); err != nil {
		return "", err
	}
	rows, err := e.db.rows("EXPLAIN QUERY PLAN " + sql)
	var text strings.Builder
	depths := map[int64]int{0: -1}
	for _, row := range rows {
		id, parent, detail := row[0].Int(), row[1].Int(), row[3].Text()
		depths[id] = depths[parent] + 1
		text.WriteString(strings.Repeat("  ", depths[id]) + detail + "\n")
	}
	return text.String(), err
}

// program returns the name and the first three operands of each
// instruction. It shows changes that a plan's text does not.
func (e *embedded) program(sql string, off mask) (code []byte, err error) {
	if err := e.turnOff(off); err != nil {
		return nil, err
	}
	db := e.db
	err = db.eachStatement("EXPLAIN "+sql, func(stmt uintptr) error {
		return db.eachRow(stmt, func() error {
			code = append(code, libc.GoString(lib.Xsqlite3_column_text(db.tls, stmt, 1))...)
			for column := int32(2); column <= 4; column++ {
				code = binary.AppendVarint(code, lib.Xsqlite3_column_int64(db.tls, stmt, column))
			}
			return nil
		})
	})
	return code, err
}

// trace names the optimizations without which the query compiles otherwise.
// Few apply to any one query, so it rules them out by halves.
func (e *embedded) trace(sql string, off mask) ([]string, error) {
	whole, err := e.program(sql, off)
	if err != nil {
		return nil, err
	}
	fired := []string{}
	var search func(suspects []optimization)
	search = func(suspects []optimization) {
		if maskOf(suspects)&^off == 0 {
			return
		}
		// A query that fails to compile without them has been changed by them too.
		without, err := e.program(sql, off|maskOf(suspects))
		switch {
		case err == nil && slices.Equal(without, whole):
		case len(suspects) == 1:
			fired = append(fired, suspects[0].name)
		default:
			search(suspects[:len(suspects)/2])
			search(suspects[len(suspects)/2:])
		}
	}
	search(optimizations)
	return fired, nil
}

// steps turns the optimizations on one after another, and lists those that change the program.
func (e *embedded) steps(sql string, off mask) (steps []engine.Step, err error) {
	var last []byte
	for on := range len(optimizations) + 1 {
		step := engine.Step{Stop: beforeAll}
		if on > 0 {
			step.Rule, step.Stop = optimizations[on-1].name, optimizations[on-1].name
		}
		stillOff := off | maskOf(optimizations[on:])
		code, err := e.program(sql, stillOff)
		if err == nil && slices.Equal(code, last) {
			continue
		}
		if err == nil {
			step.Plan, err = e.plan(sql, stillOff)
		}
		failure, failed := errors.AsType[*engine.Error](err)
		if failed && on > 0 && failure.Kind != engine.Timeout {
			step.Plan, step.Failed = failure.Message, true
			return append(steps, step), nil
		}
		if err != nil {
			return nil, err
		}
		steps, last = append(steps, step), code
	}
	return steps, nil
}
