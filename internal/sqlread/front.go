// Package sqlread turns SQL text into a case. The host, an embedded engine,
// runs the setup and parses the query.
package sqlread

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/plan"
)

// The limits on input.
const (
	// MaxBytes is the longest script.
	MaxBytes = 16 << 20
	// MaxNesting is how deep brackets and CASE expressions may nest.
	MaxNesting = 200
	// MaxRows and MaxValues bound each table that a query is bound to. A script
	// with a larger one is still a case, but has no plan.
	MaxRows   = 500_000
	MaxValues = 5_000_000
)

// Unsupported says that valid SQL lies outside the plan language, and names the construct.
type Unsupported = bind.Unsupported

// Rejected says that the host refuses the setup or the query of a
// script in its own dialect. Another release may still run it.
type Rejected struct {
	// Part is "setup" or "query".
	Part    string
	Message string
}

func (r *Rejected) Error() string {
	return engines.Host().Title + " rejects the " + r.Part + ": " + r.Message
}

// SyntaxError is a fault in a script's text.
type SyntaxError struct {
	File  string
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause) }

func syntaxError(file, text string, offset int, format string, args ...any) error {
	before := text[:min(max(offset, 0), len(text))]
	return &SyntaxError{File: file, Line: strings.Count(before, "\n") + 1, Cause: fmt.Sprintf(format, args...)}
}

// Front reads and binds scripts. One goroutine uses it at a time.
type Front struct {
	// parser never runs a user's statements, so none can change how the next script is read.
	parser engine.Engine
	host   engine.Engine
	sql    *profile.HostSQL
	// What has been learnt of the host, and of the last script's database.
	lists map[string][]string
	types map[string]bind.Column
	last  *database
	read  *readSetup
}

// New returns a Front. The host starts at its first use.
func New() (*Front, error) { return NewOn(embeddedHost()), nil }

// NewOn returns a Front that runs scripts on host, and closes it in the end.
// If that is in a worker, a script that crashes it or
// cannot be interrupted does not take the caller along.
func NewOn(host engine.Engine) *Front {
	return &Front{
		parser: embeddedHost(), host: host, sql: engines.Host().Reading.Host,
		lists: map[string][]string{}, types: map[string]bind.Column{},
	}
}

func embeddedHost() engine.Engine { return engines.Host().Targets[0].Embedded() }

// Close stops the host and removes its scratch folders.
func (f *Front) Close() error { return errors.Join(f.parser.Close(), f.host.Close()) }

// ask runs a query that needs no data.
func (f *Front) ask(ctx context.Context, query string) ([]plan.Row, error) {
	return rowsOf(ctx, f.parser, engine.Request{SQL: query})
}

func rowsOf(ctx context.Context, e engine.Engine, req engine.Request) ([]plan.Row, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	req.Unoptimized = true
	resp, err := e.Run(ctx, req)
	switch {
	case err == nil:
		return resp.Answers[0], nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, err
}

// list returns the first column of a query about the host itself.
func (f *Front) list(ctx context.Context, query string) ([]string, error) {
	if f.lists[query] == nil {
		rows, err := f.ask(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			f.lists[query] = append(f.lists[query], row[0].Text())
		}
	}
	return f.lists[query], nil
}

func quoteName(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
