package campaign

import (
	"cmp"
	"hash/fnv"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// ledger hands out cases and takes in their results. A case is counted and
// marked done in one step, so a resumed run counts each case once.
type ledger struct {
	folder *runfolder.Folder
	// block is the number of cases that share a database. Jobs and shards take whole blocks.
	block, limit uint64

	saving sync.Mutex // keeps checkpoints in order; taken before mu
	mu     sync.Mutex
	state  *runfolder.State
	// waiting spans were open when the run was resumed, and taken ones are with a job.
	waiting, taken []*runfolder.Span
	known, forms   []*bug
	origin         time.Time // when the run's clock read zero
}

func newLedger(folder *runfolder.Folder, state *runfolder.State, block, cases uint64) *ledger {
	l := &ledger{folder: folder, state: state, block: block, limit: cmp.Or(cases, math.MaxUint64)}
	for _, span := range state.Open {
		l.waiting = append(l.waiting, &span)
	}
	return l
}

func (l *ledger) startClock() {
	l.origin = time.Now().Add(-time.Duration(l.state.Seconds * float64(time.Second)))
}

// take returns cases for one job, or nil if there are no more.
func (l *ledger) take() *runfolder.Span {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.state
	var span *runfolder.Span
	if len(l.waiting) > 0 {
		span, l.waiting = l.waiting[0], l.waiting[1:]
	} else {
		from := s.Next
		for from/l.block%uint64(s.Config.Shards) != uint64(s.Shards[0]) {
			from = (from/l.block + 1) * l.block
		}
		if from >= l.limit {
			return nil
		}
		s.Next = min((from/l.block+1)*l.block, l.limit)
		span = &runfolder.Span{From: from, To: s.Next}
	}
	l.taken = append(slices.DeleteFunc(l.taken, func(t *runfolder.Span) bool { return t.From == t.To }), span)
	return span
}

// result is what came of one case.
type result struct {
	judge.Judgement
	query      plan.Node
	features   []plan.Feature
	digest     uint64
	traced     bool
	statements int
	triage     time.Duration
	inherited  bool
	// watched is the one rule that the engine was asked about, if the case was not traced.
	watched string
	// hits are the counters of the bugs that the case showed.
	hits []*int
	// met are those of the bugs that earlier cases showed on the same tables.
	met []*int
}

func (r *result) hit(counter *int) {
	if !slices.Contains(r.hits, counter) {
		r.hits = append(r.hits, counter)
	}
}

func digest(index uint64, c *plan.Case, features []plan.Feature) uint64 {
	h := fnv.New64a()
	for _, f := range features {
		_, _ = io.WriteString(h, string(f)) // a hash never fails
	}
	operators, rows := c.Size()
	return mix(h.Sum64() ^ mix(index) ^ uint64(operators)<<32 ^ uint64(rows))
}

// mix scatters the bits of x.
func mix(x uint64) uint64 {
	for range 2 {
		x = (x ^ x>>31 + 1) * 0x9e3779b97f4a7c15
	}
	return x ^ x>>32
}

// record counts the first case of the span, and marks it done.
func (l *ledger) record(span *runfolder.Span, r *result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	span.From++
	c := &l.state.Counts
	c.Cases++
	c.Verdicts[oracle.Verdict(r.Verdict)]++
	c.Digest += r.digest
	c.Statements += r.statements
	c.TriageSeconds += r.triage.Seconds()
	if !r.Verdict.Judged() {
		c.AddReason(string(r.Verdict)+": "+errtext.Gist(r.Reason), 1)
	} else if len(r.Expected) > 0 || len(r.Actual) > 0 {
		c.Nonempty++
	}
	if r.Verdict.Judged() {
		c.Pairs.Add(r.query)
	}
	for _, f := range r.features {
		c.Features[string(f)]++
	}
	if r.traced && r.Verdict != judge.Unsupported {
		c.Traced++
		for _, rule := range r.Fired {
			c.Rules[rule]++
		}
	}
	if slices.Contains(r.Fired, r.watched) {
		c.Watched++
	}
	if r.inherited {
		c.Inherited++
	}
	for _, counter := range r.hits {
		*counter++
	}
}

// checkpoint saves the state, and then shows it to watch, if that is set.
func (l *ledger) checkpoint(watch func(*runfolder.State)) error {
	l.saving.Lock()
	defer l.saving.Unlock()
	return l.save(watch)
}

func (l *ledger) save(watch func(*runfolder.State)) error {
	l.mu.Lock()
	s := l.state
	s.Seconds, s.Open = time.Since(l.origin).Seconds(), nil
	for _, span := range slices.Concat(l.taken, l.waiting) {
		if span.From < span.To {
			s.Open = append(s.Open, *span)
		}
	}
	encoded, err := s.Encode()
	l.mu.Unlock()
	if err == nil {
		err = l.folder.Save(encoded)
	}
	if err == nil && watch != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		watch(s)
	}
	return err
}
