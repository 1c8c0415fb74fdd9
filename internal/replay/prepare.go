package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/walk"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/plan"
)

// bindTime bounds the work of giving a script a plan, which includes its setup.
const bindTime = time.Minute

// Prepared is a case that is ready for a target.
type Prepared struct {
	*plan.Case
	// Unbound says why a script has no plan.
	Unbound error
}

// Prepare returns f's case for a target of that name and dialect. It binds
// SQL text to a plan where it can.
func (l *Loader) Prepare(ctx context.Context, path string, f *corpus.File, spec target.Spec, dialect string) (Prepared, error) {
	var c plan.Case
	if f.Case != nil {
		c = *f.Case
		// Settings mean nothing to another kind of target.
		if !sameKind(f, spec, dialect) {
			c.Settings = nil
		}
		if c.Query != nil {
			return Prepared{Case: &c}, nil
		}
	}
	if f.Case == nil {
		last, err := l.lastCase(ctx, path, f.Script, dialect)
		if err != nil {
			return Prepared{}, err
		}
		c = *last
	}
	c.Dir = folderOf(path)
	prepared, err := l.bind(ctx, &c, spec, dialect)
	if err != nil {
		return prepared, fmt.Errorf("%s: %w", displayName(path), err)
	}
	return prepared, nil
}

// checks returns the checks of all the statements of a script.
func (l *Loader) checks(ctx context.Context, path, text, dialect string) (*sqlread.Script, []walk.Check, error) {
	script, err := l.sql().Script(ctx, displayName(path), text, dialect)
	if err != nil {
		return nil, nil, err
	}
	var checks []walk.Check
	w := walk.New(l.sql(), dialect)
	for _, s := range script.Statements {
		checks = append(checks, w.Checks(s)...)
		if err := w.Apply(ctx, s); err != nil {
			return nil, nil, err
		}
	}
	return script, checks, nil
}

// lastCase returns the case of the last statement that gives rows, or else of the last change.
func (l *Loader) lastCase(ctx context.Context, path, text, dialect string) (*plan.Case, error) {
	script, checks, err := l.checks(ctx, path, text, dialect)
	if err != nil {
		return nil, err
	}
	if len(checks) == 0 {
		return nil, script.NoQuery()
	}
	for _, check := range slices.Backward(checks) {
		if check.Kind != walk.Table {
			return check.Case, nil
		}
	}
	return checks[len(checks)-1].Case, nil
}

// bind gives SQL text a plan, or says why it has none.
func (l *Loader) bind(ctx context.Context, c *plan.Case, spec target.Spec, dialect string) (Prepared, error) {
	limited, cancel := context.WithTimeout(ctx, bindTime)
	defer cancel()
	bound, err := l.sql().Bind(limited, c, dialect)
	switch {
	case err == nil:
		return Prepared{Case: bound}, nil
	case limited.Err() != nil && ctx.Err() == nil:
		return Prepared{Case: c, Unbound: fmt.Errorf("the setup takes more than %v", bindTime)}, nil
	}
	// What the host refuses, another engine may well take.
	if _, outside := errors.AsType[*sqlread.Unsupported](err); outside || !spec.Embedded() && ctx.Err() == nil {
		return Prepared{Case: c, Unbound: err}, nil
	}
	return Prepared{}, err
}
