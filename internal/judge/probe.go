package judge

import (
	"context"
	"fmt"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// probeTimeout is the least time that a probe gets: a busy machine must not pass for a broken engine.
const probeTimeout = 5 * time.Second

// Probed is what a build of an engine can express.
type Probed struct {
	Dialect *sqltext.Dialect
	// Dropped says, by name, why each feature that the probes took away is gone.
	Dropped map[string]string
}

// probe narrows the dialect to what this build of the engine takes.
func (h *host) probe(ctx context.Context) (*Probed, error) {
	dropped := map[string]string{}
	for _, p := range h.dialect.Probes() {
		why, err := h.refusal(ctx, p)
		if err != nil {
			return nil, err
		}
		if why != "" {
			h.dialect, dropped[p.Name] = h.dialect.Without(p.Name), why
		}
	}
	return &Probed{h.dialect, dropped}, nil
}

// refusal says why the engine does not pass a probe, or nothing if it does.
func (h *host) refusal(ctx context.Context, p sqltext.Probe) (string, error) {
	t := &Trial{}
	r, err := h.runner(t, p.Case)
	if err != nil {
		return "its probe cannot run: " + err.Error(), nil
	}
	r.Timeout = max(r.Timeout, probeTimeout)
	answer, failure := r.Unoptimized().Once(ctx)
	if t.err != nil {
		return "", t.err
	}
	if failure != nil && (failure.Kind == engine.Timeout || failure.Kind == engine.TooLarge) {
		return "", fmt.Errorf("%s cannot answer a query on two rows (%s); check the engine, or raise --timeout",
			h.info.Name, errtext.Line(failure.Message))
	}
	why := ""
	if failure != nil {
		why = "its probe fails: " + errtext.Line(failure.Message)
	}
	if !p.CheckAnswer {
		return why, nil
	}
	l, err := enumerate(p.Case.Query)
	switch {
	case err != nil:
		return "", fmt.Errorf("probe %s: %w", p.Name, err)
	case failure != nil && failure.Kind == engine.Failed && l.mayFail():
		return "", nil
	case failure == nil && l.mustFail():
		return "its probe gives rows, where a plan raises an error", nil
	case failure == nil && !l.allows(answer):
		return "its probe means something else: " + l.against(WrongResult, answer, "").Reason, nil
	}
	return why, nil
}
