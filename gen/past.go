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
	for range oneOf(s.choices, 1, 2, 3, 3, 4, 6) {
		at := inserted(t)
		s.record(t, s.event(t, at+s.below(2)*s.below(len(t.Rows)-at+1)))
	}
	if s.may(openTransaction) {
		s.begin(t)
	}
}

// begin leaves a table's last rows uncommitted, with a few deletes and updates among them.
func (s *schemer) begin(t *plan.Table) {
	s.record(t, plan.Event{Kind: plan.Begun, At: s.between(inserted(t), max(inserted(t), len(t.Rows)-1))})
	for range 4 {
		s.record(t, s.event(t, inserted(t)+s.below(2)))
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

func (s *schemer) event(t *plan.Table, at int) plan.Event {
	// Engines index few types beyond these, and the first column is always one.
	indexable := func(c plan.TableColumn) bool { return c.Type.Kind().Scalar() && c.Type.Exact() }
	column, _ := pickIf(s.choices, t.Columns, indexable)
	switch kind := pick(s.choices, eventKinds); kind {
	case plan.Deleted, plan.Updated:
		return plan.Event{Kind: kind, At: at, Column: column.Name, Value: s.formerValue(column.Type)}
	case plan.Indexed, plan.Checked:
		return plan.Event{Kind: kind, At: at, Column: column.Name}
	case plan.Reopened:
		// A file's format may be older than a type.
		recent := func(c plan.TableColumn) bool { return c.Type == plan.Variant || isRanked(c.Type) }
		if slices.ContainsFunc(t.Columns, recent) {
			kind = plan.Compacted
		}
		fallthrough
	default:
		return plan.Event{Kind: kind, At: at}
	}
}

// formerValue is likely to lie outside the bounds of the rows that stay, or among the literals of queries.
func (s *schemer) formerValue(t plan.Type) plan.Value {
	if t.Kind() == plan.KindInt && s.chance(60) {
		return plan.Int(oneOf[int64](s.choices, 0, 3, -3, 11))
	}
	return s.pool.nullable(s.choices, t, 25)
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
