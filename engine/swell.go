package engine

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/planfuzz/planfuzz/internal/sys/child"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
)

// Some engines hold a whole answer before they hand over its first row, so no
// count of rows can stop them in time. A worker that swells during a request is
// killed instead, and then asked to measure the answer.
const (
	maxSwell = 384 << 20
	// swellPerByte allows for the memory that parsing a long setup takes.
	swellPerByte = 400
	// swellEvery is longer than most requests, which are thus never weighed.
	swellEvery = 25 * time.Millisecond
)

var errSwollen = errors.New("the worker took too much memory")

// allowance returns how far the worker may grow during a call, or 0 if there is no limit.
func (w *worker) allowance(c *call) int64 {
	if w.info.Measure == "" || c.Steps || len(lexical.Statements(c.SQL)) > 1 {
		return 0
	}
	bytes, setup := len(c.SQL), c.More
	if c.Setup != nil {
		setup = *c.Setup
	}
	for _, statement := range setup {
		bytes += len(statement)
	}
	return maxSwell<<w.falseAlarms + int64(bytes)*swellPerByte
}

// watchSwelling kills the process if it grows by more than the allowance. stop reports whether it did.
func watchSwelling(process *child.Process, allowance int64) (stop func() bool) {
	if allowance == 0 {
		return func() bool { return false }
	}
	const watching, stopped, killed = 0, 1, 2
	var state atomic.Int32
	timer := time.AfterFunc(swellEvery, func() {
		for limit := process.Resident() + allowance; state.Load() == watching; time.Sleep(swellEvery) {
			if process.Resident() > limit && state.CompareAndSwap(watching, killed) {
				process.Kill()
			}
		}
	})
	return func() bool {
		timer.Stop()
		return !state.CompareAndSwap(watching, stopped)
	}
}

// afterSwelling answers a request during which the worker swelled: its answer is too large, or its work needs the memory.
func (w *worker) afterSwelling(ctx context.Context, req Request, timeout float64) (Response, error) {
	query := strings.TrimRight(req.SQL, "; \t\r\n")
	measure := Request{
		Setup: req.Setup, Dir: req.Dir, Settings: req.Settings, Off: req.Off, Unoptimized: req.Unoptimized,
		Stop: req.Stop, SQL: strings.Replace(w.info.Measure, "{query}", query, 1),
	}
	size, err := w.send(ctx, call{Request: measure, Timeout: timeout}, false)
	if _, failed := errors.AsType[*Error](err); err != nil && !failed {
		return Response{}, err
	}
	if err == nil && len(size.Answers[0]) == 1 && len(size.Answers[0][0]) > 0 {
		counts, bytes := size.Answers[0][0], int64(0)
		for _, column := range counts[1:] {
			bytes += column.Int()
		}
		switch {
		case counts[0].Int() > MaxRows:
			return Response{}, tooManyRows()
		case bytes > maxReply:
			return Response{}, errTooLarge
		}
	}
	w.falseAlarms++ // such work is likely to come again, so allow twice as much
	return w.send(ctx, call{Request: req, Timeout: timeout}, false)
}
