package finding

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// A fault may need a structure, such as an index, that has been read back from a file. It then lies in
// that structure, and the query, the switches and the step only choose the way there.

const reopened = pastPrefix + string(plan.Reopened)

// storedEvents returns the conditions of such a fault, or nil if it is none.
func (a *Cause) storedEvents() []string {
	if !slices.Contains(a.Conditions, reopened) {
		return nil
	}
	telling := weighing(a.Conditions, rare)
	ofQuery := func(name string) bool { return !strings.HasPrefix(name, pastPrefix) }
	if len(telling) == 0 || slices.ContainsFunc(telling, ofQuery) {
		return nil
	}
	// A structure has code of its own for these.
	if shared(a.Conditions, []string{"collation", "engine_type", "past_alter_column"}) > 0 {
		return nil
	}
	return append(telling, reopened)
}

// sameStored reports whether two faults of one family lie in the same stored structure.
func (a *Cause) sameStored(b *Cause) bool {
	events := a.storedEvents()
	return events != nil && slices.Equal(events, b.storedEvents()) && a.sameMessage(b)
}

// seenDamaged reports whether another query on this database has shown some bug of that structure.
// Which one does not matter: what a damaged structure holds, and so how it fails, may change from run to run.
func (s *Search) seenDamaged(events []string) bool {
	met := func(bug *Bug) bool { return slices.Equal(bug.Cause.storedEvents(), events) && s.pipeline.Met(bug) }
	return s.pipeline.Met != nil && slices.ContainsFunc(s.had, met)
}

// needsEvents reports whether the case passes without each of these events of its tables' pasts.
// If it still fails, the search goes on without that event, or a cut might lead it to the stored structure's bug.
func (s *Search) needsEvents(events []string) bool {
	// Without the file, which comes last, a database is built soonest.
	for _, name := range slices.Backward(events) {
		plainer := withoutEvent(s.fault.Case, name)
		got, shows := s.seek(judge.Question{Case: plainer, Effort: judge.Quick})
		if shows {
			s.fault.Case, s.fault.Judgement = plainer, got
		}
		if got.Verdict != judge.OK {
			return false
		}
	}
	return true
}

// sameStructure reports whether a large case needs the stored structure that its small one shows to be damaged,
// and holds nothing else that could make it another bug. A hang may: to shrink it again would take a minute.
func (s *Search) sameStructure(large Fault, small *plan.Case) bool {
	events := s.causeNow(small, s.fault.Judgement).storedEvents()
	if events == nil {
		return false
	}
	probe := *s
	probe.fault = large
	plain := slices.Equal(s.causeNow(large.Case, large.Judgement).storedEvents(), events)
	needs := (plain || s.Verdict() == judge.Hang) && probe.needsEvents(events)
	s.abort(probe.err)
	return needs
}

func withoutEvent(c *plan.Case, condition string) *plan.Case {
	named := func(e plan.Event) bool { return pastPrefix+string(e.Kind) == condition }
	var tables []*plan.Table
	for _, t := range c.Tables {
		plainer := *t
		plainer.Past = slices.DeleteFunc(slices.Clone(t.Past), named)
		tables = append(tables, &plainer)
	}
	return PlanOf(c).WithTables(tables...)
}
