package compare

import (
	"context"
	"errors"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// setupTimeouts is how many queries' time a statement gets, since its request also builds the database.
const setupTimeouts = 4

// Outcome is a build's rows for one statement, or its error.
type Outcome struct {
	replay.Statement
	Rows    []plan.Row
	Failure *engine.Error
}

func (b *Build) answer(ctx context.Context, s replay.Statement) (Outcome, error) {
	outcome := Outcome{Statement: s}
	dialect := b.session.Judge.Target.Dialect()
	setup, setupErr := dialect.Setup(s.Case)
	query, queryErr := dialect.Query(s.Case)
	if err := errors.Join(dialect.Check(s.Case), setupErr, queryErr); err != nil {
		outcome.Failure = &engine.Error{Kind: engine.Rejected, Message: err.Error()}
		return outcome, nil
	}
	limited, cancel := context.WithTimeout(ctx, setupTimeouts*b.spec.QueryTime())
	defer cancel()
	// The database is fresh, because the judge's runs may have moved a sequence.
	fresh := len(b.Outcomes) == 0
	req := engine.Request{Setup: setup, Fresh: fresh, SQL: query, Settings: s.Case.Settings, Dir: s.Case.Dir}
	resp, err := b.session.Engine.Run(limited, req)
	if failure, failed := errors.AsType[*engine.Error](err); failed && ctx.Err() == nil {
		outcome.Failure = failure
		return outcome, nil
	}
	if err == nil {
		outcome.Rows = resp.Answers[0]
	}
	return outcome, err
}

func (o Outcome) refused() bool {
	return o.Failure != nil && (o.Failure.Kind == engine.Rejected || o.Failure.Kind == engine.BadSetup)
}

// unseen reports whether the build may well have rows, which planfuzz did not get.
func (o Outcome) unseen() bool {
	return o.Failure != nil && (o.Failure.Kind == engine.Timeout || o.Failure.Kind == engine.TooLarge)
}

// sameFailure reports whether two errors are one answer. Releases reword their messages, so only crashes are read.
func sameFailure(a, b *engine.Error) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return false
	}
	classA, _ := errtext.Crash(a.Message)
	classB, _ := errtext.Crash(b.Message)
	return a.Kind != engine.Crashed || classA == classB
}
