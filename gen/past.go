package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

var eventKinds = []plan.EventKind{
	plan.Indexed, plan.Indexed, plan.Indexed, plan.Deleted, plan.Deleted, plan.Updated, plan.Updated,
	plan.Checked, plan.Analyzed, plan.Analyzed, plan.Compacted, plan.Reopened,
}

// age gives a memory table a past, and tells of the order of a Parquet table's files.
func (s *schemer) age(t *plan.Table) {
	if len(t.Files) > 0 {
		s.declareOrder(t)
		return
	}
	// A large table is rare and costly, so more is tried on each.
	if !s.may(tableWithPast) && (t.Repeat < 2 || !s.may(largeWithPast)) {
		return
	}
	if s.chance(25) {
		last := t.Columns[len(t.Columns)-1]
		s.record(t, plan.Event{Kind: oneOf(s.choices, plan.Added, plan.Altered), At: s.below(3), Column: last.Name})
	}
	kinds, events := eventKinds, oneOf(s.choices, 1, 2, 3, 4, 6)
	switch {
	case t.Repeat > vectorRows: // each event takes long, and most should leave whole row groups with stale counts and bounds
		kinds, events = append(sample(s.choices, kinds, 1), plan.Deleted, plan.Deleted, plan.Updated), min(events, 2)
	case s.may(fewKindsOfEvent): // these then recur, and meet in every order
		kinds, events = sample(s.choices, kinds, s.between(1, 3)), s.between(2, 5)
	}
	// The events are spread evenly, so that most have rows before and after them.
	for i := range events {
		at := (i*len(t.Rows) + s.below(len(t.Rows)+1)) / events
		s.record(t, s.event(t, pick(s.choices, kinds), max(min(at, len(t.Rows)-1), inserted(t))))
	}
	if t.Repeat < vectorRows && s.may(closingEvent) { // the query meets what that makes of all the others
		s.record(t, s.event(t, oneOf(s.choices, plan.Reopened, plan.Reopened, plan.Compacted, plan.Analyzed), len(t.Rows)))
	}
	if s.may(openTransaction) {
		s.begin(t)
	}
}

// begin leaves a table's last rows uncommitted, with a few deletes and updates among them.
func (s *schemer) begin(t *plan.Table) {
	s.record(t, plan.Event{Kind: plan.Begun, At: s.between(inserted(t), max(inserted(t), len(t.Rows)-1))})
	for range 4 {
		s.record(t, s.event(t, pick(s.choices, eventKinds), inserted(t)+s.below(2)))
	}
}

// inserted returns how many rows a table has after its last event.
func inserted(t *plan.Table) int {
	if len(t.Past) == 0 {
		return 0
	}
	last := t.Past[len(t.Past)-1]
	if last.Kind == plan.Updated {
		return last.At + 1
	}
	return last.At
}

// record adds an event, if the table can have had it.
func (s *schemer) record(t *plan.Table, e plan.Event) {
	aged := *t
	aged.Past = append(slices.Clip(t.Past), e)
	if s.fits(&aged) {
		*t = aged
	}
}

func (s *schemer) fits(t *plan.Table) bool {
	c := &plan.Case{Tables: []*plan.Table{t}, Query: firstColumn(t)}
	return plan.Validate(c) == nil && s.g.allows(c)
}

func (s *schemer) event(t *plan.Table, kind plan.EventKind, at int) plan.Event {
	// Engines index few types beyond these, and the first column is always one.
	indexable := func(c plan.TableColumn) bool { return c.Type.Kind().Scalar() && c.Type.Exact() }
	column, _ := pickIf(s.choices, t.Columns, indexable)
	fresh := func(c plan.TableColumn) bool {
		return indexable(c) && !slices.ContainsFunc(t.Past, func(e plan.Event) bool { return e.Kind == kind && e.Column == c.Name })
	}
	if other, ok := pickIf(s.choices, t.Columns, fresh); ok && s.chance(75) {
		column = other
	}
	if t.Repeat > 1 && s.chance(75) { // the rows may be sorted by it
		column = t.Columns[0]
	}
	switch kind {
	case plan.Deleted, plan.Updated:
		return plan.Event{Kind: kind, At: at, Column: column.Name, Value: s.formerValue(t, column)}
	case plan.Indexed, plan.Checked:
		return plan.Event{Kind: kind, At: at, Column: column.Name}
	case plan.Reopened:
		// A file's format may be older than a type, and a transaction writes to one file only.
		recent := func(c plan.TableColumn) bool { return c.Type == plan.Variant || isRanked(c.Type) }
		if slices.ContainsFunc(t.Columns, recent) || s.levels["transaction"] == favoured {
			kind = plan.Compacted
		}
		fallthrough
	default:
		return plan.Event{Kind: kind, At: at}
	}
}

// formerValue is likely to lie outside the bounds of the rows that stay, or among the literals of queries.
func (s *schemer) formerValue(t *plan.Table, c plan.TableColumn) plan.Value {
	values := slices.DeleteFunc(columnOf(t.Rows, t.Index(c.Name)), plan.Value.IsNull)
	switch {
	case c.Type.Kind() != plan.KindInt || len(values) == 0 || s.chance(25):
		return s.pool.nullable(s.choices, c.Type, 25)
	case s.chance(55):
		return plan.Int(slices.MinFunc(values, plan.Compare).Int() - 1)
	}
	return plan.Int(slices.MaxFunc(values, plan.Compare).Int() + 1)
}

func (s *schemer) declareOrder(t *plan.Table) {
	if !s.may(declaredOrder) {
		return
	}
	for _, c := range sample(s.choices, t.Columns, len(t.Columns)) {
		inPath := slices.ContainsFunc(t.Files[0].Partition, func(v plan.PartitionValue) bool { return v.Column == c.Name })
		sorted := *t
		if sorted.SortedBy = c.Name; c.Type.Kind().Scalar() && c.Type.Exact() && !inPath && s.fits(&sorted) {
			*t = sorted
			return
		}
	}
}
