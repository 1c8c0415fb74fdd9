package script

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// memory is what is known of the last case, which blame has judged again and again.
type memory struct {
	c *plan.Case
	// support is set if its unoptimized run times out.
	support []string
	// repeats is set once its reference has answered alike thrice.
	repeats bool
	// answers holds the references' answers to its query and to variants of that.
	answers map[[sha256.Size]byte][]plan.Row
	// slowest is the longest time that an answer to its query has taken.
	slowest time.Duration
}

func (m *memory) isOf(c *plan.Case) bool {
	return m.c != nil && m.c.SQL == c.SQL && m.c.Dir == c.Dir &&
		slices.Equal(m.c.Setup, c.Setup) && maps.Equal(m.c.Settings, c.Settings)
}

// recall runs c on a reference only the first time, unless answers may vary.
func (t *trial) recall(ctx context.Context, reference *judge.Runner, c *plan.Case) ([]plan.Row, *engine.Error) {
	if t.varies != "" {
		return reference.On(c).Once(ctx)
	}
	text := fmt.Appendf(nil, "%s %q %s\x00%s", reference.Name, reference.Request.Off, c.SQL, strings.Join(c.Setup, "\x00"))
	key := sha256.Sum256(text)
	if answer, ok := t.last.answers[key]; ok {
		return answer, nil
	}
	answer, failure := reference.On(c).Once(ctx)
	if failure == nil {
		t.last.answers[key] = answer
	}
	return answer, failure
}

// seeded returns the runner with draws of its own.
func seeded(r *judge.Runner, seed uint64) *judge.Runner {
	return r.With(r.Name, func(req *engine.Request) { req.Seed = seed })
}
