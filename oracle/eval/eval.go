// Package eval is the reference evaluator: the meaning of a plan, on logical
// rows. Where SQL allows several answers, it lists them.
//
// It expects plans that pass [plan.ValidateQuery].
package eval

import (
	"cmp"
	"errors"

	"github.com/planfuzz/planfuzz/plan"
)

// ErrTooLarge is returned for a plan that exceeds [Options.MaxRows].
var ErrTooLarge = errors.New("too large for the evaluator")

// Options bounds an evaluation. The zero value gives the defaults.
type Options struct {
	// Budget is the most times that [Enumerate] runs the plan: 4,096 by default.
	Budget int
	// MaxRows bounds every intermediate result: 200,000 by default. All runs
	// together may handle 50 times as many rows, and a recursion may take a
	// sixteenth as many rounds.
	MaxRows int
	// Buckets also cuts the range of a draw into that many equal parts, unless
	// it is compared with constants on the spot. A plan that passes [CheckDraws]
	// needs no cuts but those at its own constants.
	Buckets int
}

// Answers is the set of legal answers to a query.
type Answers struct {
	// Outcomes has no duplicates. The first is the one that [Run] gives.
	Outcomes []Outcome
	// Complete is set if there is no other legal answer.
	Complete bool
	// Volatile is set if random() was called on this data.
	Volatile bool
	// DrawsOnly is set if the answers are complete and no decision is open but
	// draws, if any, so that each outcome has an exact probability.
	DrawsOnly bool
	// Work is what the first outcome cost.
	Work Work
}

// Work counts rows, as a measure of cost that is the same on every machine.
type Work struct {
	// Buffered rows were held for a CTE.
	Buffered int
	// Joined rows entered a join, from either side.
	Joined int
	// Aggregated rows entered an aggregate.
	Aggregated int
}

// hopeless is how many budgets the choices of the first run may multiply to.
// Beyond that, the list cannot be completed, and is not attempted.
const hopeless = 16

// Enumerate lists the legal answers, by running the plan once for each way to
// take its open decisions. The error is [ErrTooLarge], or wraps [plan.ErrUndefined].
func Enumerate(root plan.Node, opt Options) (*Answers, error) {
	m := newMachine(root, opt)
	defer m.release()
	first, err := m.run()
	if err != nil {
		return nil, err
	}
	a := &Answers{Outcomes: []Outcome{first}, Work: m.work, Complete: len(m.trail) == 0}
	if budget := cmp.Or(opt.Budget, 4096); !a.Complete && m.paths() <= hopeless*float64(budget) {
		if err := m.explore(a, budget); err != nil {
			return nil, err
		}
	}
	a.Volatile = m.draws != nil
	if a.Volatile && m.draws.escape != nil && opt.Buckets == 0 {
		a.Complete = false
	}
	a.DrawsOnly = a.Complete && !m.tied && (len(a.Outcomes) == 1 || !overlap(a.Outcomes))
	return a, nil
}

func (m *machine) explore(a *Answers, budget int) error {
	index := map[string]int{a.Outcomes[0].key(): 0}
	for runs := 1; m.advance(); runs++ {
		if runs >= budget {
			return nil
		}
		o, err := m.run()
		if errors.Is(err, ErrTooLarge) {
			return nil
		} else if err != nil {
			return err
		}
		key := o.key()
		if i, ok := index[key]; ok {
			a.Outcomes[i].absorb(&o)
		} else {
			index[key] = len(a.Outcomes)
			a.Outcomes = append(a.Outcomes, o)
		}
	}
	a.Complete = true
	return nil
}

// Run returns one legal answer: it takes the first choice at each open decision.
func Run(root plan.Node, opt Options) (*Outcome, error) {
	m := newMachine(root, opt)
	defer m.release()
	o, err := m.run()
	if err != nil {
		return nil, err
	}
	return &o, nil
}
