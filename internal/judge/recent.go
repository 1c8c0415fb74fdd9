package judge

import (
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// recent is what is known of the last plan that was judged, and of the last that a search asked about.
// A search asks about both many times, under other switches, and none of this depends on them.
type recent struct{ judged, sought facts }

type facts struct {
	c     *plan.Case
	legal *legal
	err   error
	// vouched is set once a witness has sided with the evaluator.
	vouched bool
}

// recall returns what is known of the trial's case, which is at least its legal answers.
func (r *recent) recall(t *Trial) *facts {
	known := &r.sought
	if t.Sought == "" || r.judged.c == t.Case {
		known = &r.judged
	}
	if known.c != t.Case {
		*known = facts{c: t.Case}
		known.legal, known.err = enumerate(t.Case.Query)
	}
	return known
}

// Bounds on what [replies] keeps.
const (
	maxReplies   = 4096
	maxReplyRows = 64
)

// replies is what an engine has answered since the search for a fault began. A search sends many
// requests twice, from plans that print alike or for blame and for steps, and each crash costs a restart.
type replies map[string]reply

type reply struct {
	engine.Response
	failure *engine.Error
}

// repeatable reports whether the trial is a search's, and gets the same replies whenever it makes the same draws.
// A hang is judged by how long the replies take. Under a setting such as two threads, a fault may come and go.
func (t *Trial) repeatable() bool {
	return t.Sought != "" && t.Sought != Hang && t.Case.SQL == "" && len(t.Case.Settings) == 0
}

// replyKey names a search's request whose reply may stand for the next: it has one answer, or a seed for its draws.
// It is empty for any other.
func replyKey(t *Trial, req engine.Request) string {
	if !t.repeatable() || req.Seed == 0 && plan.Volatile(t.Case.Query) {
		return ""
	}
	text, _ := json.Marshal(req) // it holds only text and numbers
	sum := sha256.Sum256(text)
	return string(sum[:])
}

func (m replies) keep(key string, req engine.Request, r reply) {
	// An error ends a batch of draws, and is retried for the others that an engine may have under the same seed.
	lasts := r.failure == nil || r.failure.Kind != engine.Timeout && req.Seed == 0
	if key != "" && lasts && len(m) < maxReplies && len(slices.Concat(r.Answers...)) <= maxReplyRows {
		m[key] = r
	}
}
