package judge

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

const defaultTimeout = 10 * time.Second

// host is an engine that runs cases, with the dialect that they are printed in.
type host struct {
	engine  engine.Engine
	info    engine.Info
	dialect *sqltext.Dialect
	timeout time.Duration
	// slow engines get fewer runs of a query whose answer is random.
	slow    bool
	last    printedSetup
	replies replies
}

// printedSetup is the setup of some tables. Cases in a row mostly share theirs.
type printedSetup struct {
	dialect    *sqltext.Dialect
	tables     []*plan.Table
	statements []string
}

func newHost(ctx context.Context, e engine.Engine) (*host, error) {
	info, err := e.Describe(ctx)
	if err != nil {
		return nil, err
	}
	dialect, err := sqltext.Named(info.Dialect)
	if err == nil {
		dialect, err = dialect.With(info.DialectChanges)
	}
	if err == nil {
		err = sqltext.CheckNames(info.Lacks...)
	}
	if err != nil {
		return nil, fmt.Errorf("engine %s: %w", info.Name, err)
	}
	return &host{engine: e, info: info, dialect: askedFor(info, dialect.Without(info.Lacks...)), timeout: defaultTimeout, replies: replies{}}, nil
}

// askedFor takes from a dialect what would spoil the database of an engine that does not restore it.
func askedFor(info engine.Info, d *sqltext.Dialect) *sqltext.Dialect {
	if info.Restores {
		return d
	}
	return d.Without("prepared", "insert", "delete", "update", "transaction")
}

func (h *host) afford(runs int) int {
	if h.slow {
		return max(2, runs/4)
	}
	return runs
}

// runner prints c for the host. It fails if the dialect cannot express c.
func (h *host) runner(t *Trial, c *plan.Case) (*Runner, error) {
	if err := h.dialect.Check(c); err != nil {
		return nil, err
	}
	setup, err := h.setup(c)
	if err != nil {
		return nil, err
	}
	sql, err := h.dialect.Query(c)
	if err != nil {
		return nil, err
	}
	request := engine.Request{Setup: setup, SQL: sql, Settings: c.Settings, Dir: c.Dir}
	return &Runner{Name: "the optimized run", Request: request, Timeout: h.timeout, trial: t, host: h}, nil
}

func (h *host) setup(c *plan.Case) ([]string, error) {
	if len(c.Setup) > 0 {
		return c.Setup, nil
	}
	if c.Form != "" {
		return h.dialect.Setup(c) // a form may add a table, or hold rows back
	}
	if h.last.dialect != h.dialect || !slices.Equal(h.last.tables, c.Tables) {
		statements, err := h.dialect.Setup(c)
		if err != nil {
			return nil, err
		}
		h.last = printedSetup{h.dialect, c.Tables, statements}
	}
	return slices.Clone(h.last.statements), nil
}

func hashOf(text string) uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, text) // a hash never fails
	return h.Sum64()
}
