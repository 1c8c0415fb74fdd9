package eval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// relation is the output of an operator. Its rows are shared: never modify them.
type relation struct {
	ids  []plan.ColumnID
	rows []plan.Row
}

// machine runs one plan, as often as it has ways to go.
type machine struct {
	memory
	chooser
	root    plan.Node
	opt     Options
	fuel    int
	ordered plan.Node // the operator that orders the answer, if any
	uses    *uses     // set at the first open decision
	draws   *draws    // set at the first draw

	// The state of one run.
	ctes   []boundCTE
	shared []sharedResult
	runs   []int
	err    error // the first error that arose
	work   Work
}

// memory is kept from one plan to the next, so that most runs allocate only their answer.
type memory struct {
	env     []plan.Value // the current value of each column, by id
	stack   []plan.Value // arguments of the calls in progress
	values  arena[plan.Value]
	rows    arena[plan.Row]
	ids     arena[plan.ColumnID]
	entries arena[entry]
}

// arena hands out zeroed slices that last until the next run.
type arena[T any] struct {
	block []T
	used  int
}

func (a *arena[T]) take(n int) []T {
	const blockSize = 4096
	if n > blockSize/2 {
		return make([]T, n)
	}
	if a.used+n > len(a.block) {
		a.block, a.used = make([]T, blockSize), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (a *arena[T]) reset() {
	clear(a.block[:a.used])
	a.used = 0
}

var machines = sync.Pool{New: func() any { return new(machine) }}

func newMachine(root plan.Node, opt Options) *machine {
	m := machines.Get().(*machine)
	opt.MaxRows = cmp.Or(opt.MaxRows, 200_000)
	m.root, m.opt, m.fuel = root, opt, 50*opt.MaxRows
	m.ordered, _ = plan.OrderOf(root)
	return m
}

func (m *machine) release() {
	*m = machine{memory: m.memory}
	machines.Put(m)
}

// halt unwinds a run that cannot go on. It is an outcome that [Fails] if err
// is nil. It never leaves this package.
type halt struct{ err error }

// run evaluates the plan once, taking the decisions on the trail.
func (m *machine) run() (o Outcome, err error) {
	m.values.reset()
	m.rows.reset()
	m.ids.reset()
	m.entries.reset()
	m.rewind()
	m.stack, m.ctes, m.shared = m.stack[:0], m.ctes[:0], m.shared[:0]
	m.runs, m.err, m.work = nil, nil, Work{}
	defer func() {
		switch h := recover().(type) {
		case nil:
		case halt:
			o, err = Outcome{Failure: Fails, Err: m.err, Probability: m.odds}, h.err
		default:
			panic(h)
		}
	}()
	return m.outcome(m.node(m.root)), nil
}

func (m *machine) outcome(r relation) Outcome {
	o := Outcome{Rows: make([]plan.Row, len(r.rows)), Runs: m.runs, Probability: m.odds}
	values := make([]plan.Value, 0, len(r.rows)*len(r.ids))
	for i, row := range r.rows {
		values = append(values, row...)
		o.Rows[i] = slices.Clip(values[len(values)-len(row):])
	}
	if m.err != nil {
		o.Failure, o.Err = MayFail, m.err
		if i := slices.IndexFunc(values, poisoned); i >= 0 {
			return Outcome{Failure: MustFail, Err: errors.New(values[i].Text()), Probability: m.odds}
		}
	}
	return o
}

// poison returns the value that stands for an error. It travels like any other
// value, so that what becomes of it shows whether the error matters.
func (m *machine) poison(err error) plan.Value {
	if errors.Is(err, plan.ErrUndefined) {
		panic(halt{err})
	}
	if m.err == nil {
		m.err = err
	}
	return plan.Opaque(err.Error())
}

// poisoned relies on no type of a plan holding an opaque value.
func poisoned(v plan.Value) bool { return v.Kind() == plan.KindOpaque }

// decisive returns v, which is about to decide what rows exist.
func decisive(v plan.Value) plan.Value {
	if poisoned(v) {
		panic(halt{})
	}
	return v
}

func undefined(what string) halt { return halt{fmt.Errorf("%s: %w", what, plan.ErrUndefined)} }

// spend accounts for handling n rows.
func (m *machine) spend(n int) {
	if m.fuel -= n; m.fuel < 0 {
		panic(halt{ErrTooLarge})
	}
}

// fit checks the size of a result.
func (m *machine) fit(rows int) {
	if rows > m.opt.MaxRows {
		panic(halt{ErrTooLarge})
	}
}

// declare appends a column to ids, and makes room for its value.
func (m *machine) declare(ids []plan.ColumnID, id plan.ColumnID) []plan.ColumnID {
	if missing := int(id) + 1 - len(m.env); missing > 0 {
		m.env = append(m.env, make([]plan.Value, missing)...)
	}
	return append(ids, id)
}

func (m *machine) columns(cols []plan.Column) []plan.ColumnID {
	ids := m.ids.take(len(cols))[:0]
	for i := range cols {
		ids = m.declare(ids, cols[i].ID)
	}
	return ids
}

// bind makes row the current value of the columns. A plan defines each id only
// once, so one flat environment serves all nested scopes.
func (m *machine) bind(ids []plan.ColumnID, row plan.Row) {
	for i, id := range ids {
		m.env[id] = row[i]
	}
}

// widen returns a copy of s with room for more elements.
func widen[T any](a *arena[T], s []T, more int) []T {
	return append(a.take(len(s) + more)[:0], s...)
}

func concat[T any](a *arena[T], first, second []T) []T {
	return append(widen(a, first, len(second)), second...)
}
