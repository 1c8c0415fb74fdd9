package replay

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/sqlread/cut"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

const (
	// patience is how much longer than twice the best case so far a candidate may run.
	patience = 250 * time.Millisecond
	// fewRows is how many rows a person takes in at a glance.
	fewRows = 6
	// fewLines is the length up to which a printed plan is preferred to shorter text.
	fewLines = 8
	// maxSpelledRows is the most rows that are better written out than computed.
	maxSpelledRows = 30
)

// shrinker is the work on one result.
type shrinker struct {
	*Replayer
	host   *host
	result *Result
	// limit ends the search, and ctx the runs.
	ctx, limit context.Context
	reader     *outline.Reader
	// rebinds is set if only the evaluator can see the fault, so that each candidate needs a plan.
	rebinds bool
	// steps holds the scripts that showed the fault, ever smaller.
	steps []*plan.Case
	err   error
}

// script shrinks the text, and then its plan if that shows the fault too. It
// returns the cases to confirm: the best first, and the original last.
func (s *shrinker) script() (finalists []*plan.Case) {
	original := s.result.Case
	s.reader = s.Replayer.reader(s.host)
	s.rebinds = original.Query != nil && !s.shows(textOf(original))
	if s.rebinds && s.shows(planOf(original)) {
		return []*plan.Case{s.plan(original), original}
	}
	small := s.text(textOf(original))
	best := s.bound(cut.Spread(s.ctx, s.reader, small))
	if _, rows := best.Size(); best.Query != nil && rows <= maxSavedRows && s.shows(planOf(best)) {
		if planned := s.plan(best); s.err == nil && s.readsBetter(planned, best) {
			finalists = append(finalists, planned)
		}
	}
	finalists = append(finalists, best)
	// A hasty verdict may have been wrong, and then an earlier step must do.
	for back := 2; back <= len(s.steps); back *= 2 {
		finalists = append(finalists, s.bound(cut.Spread(s.ctx, s.reader, s.steps[len(s.steps)-back])))
	}
	return append(finalists, original)
}

// readsBetter compares a shrunk plan with the text that it came from. A printed plan spells out its types.
func (s *shrinker) readsBetter(planned, text *plan.Case) bool {
	measure := func(c *plan.Case) (lines, letters, rows int) {
		setup, _ := s.host.Oracle.Target.Dialect().Setup(c) // the case has run, so it prints
		query, _ := s.host.Oracle.Target.Dialect().Query(c)
		all := strings.Join(append(slices.Clip(setup), query), "\n")
		_, rows = c.Size()
		return 1 + strings.Count(all, "\n"), len(strings.Join(strings.Fields(all), "")), rows
	}
	lines, letters, rows := measure(planned)
	textLines, textLetters, textRows := measure(text)
	if rows < textRows && textRows > fewRows {
		return true
	}
	return lines <= max(fewLines, textLines) && (rows < textRows || rows == textRows && letters <= textLetters)
}

// text shrinks a script as text.
func (s *shrinker) text(c *plan.Case) *plan.Case {
	judge := s.host.text
	full := judge.Timeout
	judge.Seeks = s.result.Verdict
	defer func() { judge.Seeks, judge.Timeout = "", full }()
	// A cut that loses a join's condition must not cost the whole timeout.
	fails := func(c *plan.Case) bool {
		start := time.Now()
		if s.rebinds && !s.shows(s.bound(c)) || !s.rebinds && !s.shows(c) {
			return false
		}
		if s.steps = append(s.steps, c); s.result.Verdict != oracle.Hang {
			judge.Timeout = min(full, patience+2*time.Since(start))
		}
		return true
	}
	minimize := func(c *plan.Case) *plan.Case {
		return shrink.Minimize(s.limit, c, fails, cut.Sources(s.ctx, s.reader)...)
	}
	if compact := cut.Compact(s.ctx, s.reader, c); fails(compact) {
		c = compact
	}
	c = minimize(c)
	if judge.Timeout = full; s.limit.Err() != nil {
		return c
	}
	rows := cut.CountRows(s.ctx, s.reader, c, s.query(c))
	if spelled := cut.SpellOut(s.ctx, s.reader, c, s.query(c)); spelled != nil && fails(spelled) {
		spelled = minimize(spelled)
		if left := cut.CountRows(s.ctx, s.reader, spelled, s.query(spelled)); left <= min(rows, maxSpelledRows) {
			return spelled
		}
	}
	return c
}

// shows reports whether c has the fault with every switch on, and with the blamed
// ones alone, so that the search cannot slip to another rule's bug.
func (s *shrinker) shows(c *plan.Case) bool {
	for _, off := range [][]string{nil, finding.Muted(s.host.Oracle, s.result.Verdict, s.result.Blame)} {
		if s.err != nil || s.rebinds && c.Query == nil {
			return false
		}
		var ok bool
		if ok, s.err = finding.Thorough(s.host.Oracle).Shows(s.ctx, c, off, s.result.judgement); !ok {
			return false
		}
	}
	return true
}

// bound returns c with its plan, or as it is if it has none.
func (s *shrinker) bound(c *plan.Case) *plan.Case {
	limited, cancel := context.WithTimeout(s.ctx, bindTime)
	defer cancel()
	if bound, err := s.sql().Bind(limited, c, s.reader.Dialect); err == nil {
		return bound
	}
	return c
}

func (s *shrinker) query(c *plan.Case) cut.Query {
	return func(sql string) ([]plan.Row, bool) {
		limited, cancel := context.WithTimeout(s.ctx, bindTime)
		defer cancel()
		resp, err := s.host.text.Engine.Run(limited, engine.Request{Setup: c.Setup, SQL: sql, Dir: c.Dir})
		if err != nil || len(resp.Answers) == 0 {
			return nil, false
		}
		return resp.Answers[0], true
	}
}
