package finding

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// fewRows is the size of answer that no shrinking step is held to.
const fewRows = 64

// Search is the work on one fault.
type Search struct {
	// Effort, Timeout and Support are what [Search.Fails] asks with.
	Effort  judge.Effort
	Timeout time.Duration
	Support []string

	pipeline *Pipeline
	fault    Fault
	// judge has only the planted faults that the case needs.
	judge  *judge.Judge
	faults []string
	blame  judge.Blame
	// held is set once each smaller case must fail with the blamed switches alone.
	held bool
	// guilty, if set, is a switch without which each smaller case must pass.
	guilty string
	// hasty is set while each step takes a [judge.Question.Hasty] verdict.
	hasty bool
	// trail has the plans that the last shrink went through, the first one too.
	trail []Fault

	// limit ends the search, and ctx the runs. err is a broken set-up or the end of ctx.
	ctx, limit context.Context
	giveUp     func()
	err        error
	start      time.Time
	cutShort   bool

	// had lists the bugs that are had, and recognised is the one that the case has shrunk to.
	had        []*Bug
	recognised *Bug
	// inFull is set if the case is to be shrunk to the end, whatever it looks like.
	inFull bool
	// cleared has the bugs that the case was held against on the way, and was not, with the number of operators that it had then.
	cleared map[*Bug]int
}

func (p *Pipeline) newSearch(ctx, limit context.Context, fault Fault) (*Search, error) {
	faults, err := p.neededFaults(ctx, fault.Case, fault.Judgement, p.Faults)
	if err != nil {
		return nil, err
	}
	return &Search{
		Effort: judge.Quick, Support: fault.Judgement.Support, pipeline: p, fault: fault,
		judge: AsPrinted(p.With(faults), &fault.Base), faults: faults, ctx: ctx, limit: limit, giveUp: func() {},
		start: time.Now(), cleared: map[*Bug]int{},
	}, nil
}

// Context is that of the runs, and Limit ends the search.
func (s *Search) Context() context.Context { return s.ctx }

// Limit ends when the time for shrinking does.
func (s *Search) Limit() context.Context { return s.limit }

// Session is the one that the search runs on.
func (s *Search) Session() *Session { return s.pipeline.Session }

// Verdict is that of the fault.
func (s *Search) Verdict() judge.Verdict { return s.fault.Judgement.Verdict }

func (s *Search) abort(err error) {
	if s.err == nil && err != nil {
		s.err = err
		s.giveUp()
	}
}

// seek asks for the fault, and reports whether it shows: with its verdict, and an error with its message and place.
func (s *Search) seek(q judge.Question) (judge.Judgement, bool) {
	if s.err != nil {
		return judge.Judgement{}, false
	}
	fault := s.fault.Judgement
	fault.Support = s.Support
	got, err := s.judge.Seek(s.ctx, q, fault)
	s.abort(err)
	return got, got.Like(fault)
}

func (s *Search) shows(q judge.Question) bool {
	_, shows := s.seek(q)
	return shows
}

// Fails reports whether c has the same fault: with all switches on and, if the search is held to
// them, with the blamed ones alone, so that it cannot slip to another rule's bug.
func (s *Search) Fails(c *plan.Case) bool {
	undo := s.Mark()
	got, fails := s.keepsFault(c)
	if !fails {
		undo()
		return false
	}
	s.recogniseSmaller(c, got)
	return true
}

// Mark returns a function that goes back to the fault as it is sought now. A case that [Search.Fails]
// accepts may sharpen the verdict, so whoever then returns to an earlier case must undo that.
func (s *Search) Mark() (undo func()) {
	sought := s.fault.Judgement
	return func() { s.fault.Judgement = sought }
}

// keepsFault makes the tests of [Search.Fails]. It may leave a sharper verdict as the one sought.
func (s *Search) keepsFault(c *plan.Case) (judge.Judgement, bool) {
	first := s.fault.Judgement
	// Most candidates pass, and an engine runs one soonest with its switches left alone.
	q := judge.Question{Case: c, Effort: s.Effort, Timeout: s.Timeout, Hasty: s.hasty}
	// A cut that floods the answer, as the loss of a LIMIT may, has left the bug for whatever else the rows meet.
	q.MaxRows = max(fewRows, 2*(len(first.Actual)+len(first.Expected)))
	// A run that crashes or hangs costs as much as dozens that pass, so the stricter test goes first.
	if first.Costly() && !s.showsBlamed(q) {
		return judge.Judgement{}, false
	}
	got, shows := s.seek(q)
	if got.Verdict == judge.WrongResult && s.blunt() {
		got, shows = s.sharpen(q)
	} else if !first.Costly() {
		shows = shows && s.showsBlamed(q)
	}
	if !shows || len(got.Actual)+len(got.Expected) > q.MaxRows {
		return got, false
	}
	q.Off, q.Hasty, q.MaxRows = []string{s.guilty}, false, 0 // a run that is cut off would look like a right answer
	return got, s.guilty == "" || !s.shows(q)
}

// showsBlamed reports whether the fault, which shows with all switches on, does with the blamed ones alone.
func (s *Search) showsBlamed(q judge.Question) bool {
	q.Off = s.judge.Others(s.blame.Switches)
	// A reference disagreement has no blame, and is about the target as a whole.
	return !s.held || s.Verdict() == judge.ReferenceDisagreement || len(q.Off) == 0 || s.shows(q)
}

// blunt reports whether the fault may be wrong rows that show only by their odds, or by an error that they raise.
func (s *Search) blunt() bool {
	fault := s.fault.Judgement
	return fault.Error == "" && slices.Contains([]judge.Verdict{judge.WrongDistribution, judge.NewError, judge.LostError}, fault.Verdict)
}

// sharpen follows a blunt fault to an illegal answer of a smaller case. That is the
// plainer form of the bug, which may need no draw and no error at all.
func (s *Search) sharpen(q judge.Question) (judge.Judgement, bool) {
	s.fault.Judgement = judge.Judgement{Verdict: judge.WrongResult}
	q.Hasty = false // a witness now costs less than the way back from a case that has none
	got, sharper := s.seek(q)
	if !sharper || !s.showsBlamed(q) {
		return got, false
	}
	s.fault.Judgement = got
	return got, true
}

// Minimize returns the smallest case that it can reach from c. That is the best so far even after
// a panic: a bug of planfuzz's own on some odd candidate must not cost the finding.
func (s *Search) Minimize(c *plan.Case, fails func(*plan.Case) bool, sources ...shrink.Source) (best *plan.Case) {
	best = c
	defer func() {
		cause := recover()
		if cause != nil {
			log.Printf("planfuzz: shrinking ended early, by a bug in planfuzz: %v", cause)
		}
		s.cutShort = s.cutShort || cause != nil || s.limit.Err() != nil
	}()
	return shrink.Minimize(s.limit, c, func(c *plan.Case) bool {
		ok := fails(c)
		if ok {
			best = c
		}
		return ok
	}, sources...)
}

// PlanOf returns c without its text.
func PlanOf(c *plan.Case) *plan.Case {
	return &plan.Case{Tables: c.Tables, Query: c.Query, Form: c.Form, Settings: c.Settings}
}

// TextOf returns c without its plan.
func TextOf(c *plan.Case) *plan.Case {
	return &plan.Case{Setup: c.Setup, SQL: c.SQL, Settings: c.Settings, Dir: c.Dir}
}
