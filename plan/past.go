package plan

import (
	"errors"
	"fmt"
	"slices"
)

// Event is something that happened to a memory table while its rows were
// inserted. No event changes the rows that the table ends with, but it leaves
// statistics, indexes and storage that an optimizer reads.
type Event struct {
	Kind EventKind `json:"kind"`
	// At is how many of the table's rows had been inserted.
	At     int    `json:"at"`
	Column string `json:"column"`
	// Value is one that Column held for a time, and that no row ends with.
	Value Value `json:"value"`
}

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	// Indexed creates an index on Column.
	Indexed EventKind = "index"
	// Checked bounds Column by the least and the greatest value that it ever holds.
	Checked EventKind = "check"
	// Deleted inserts a copy of row At with Value in Column, and deletes it.
	Deleted EventKind = "delete"
	// Updated inserts row At with Value in Column, and then mends it.
	Updated EventKind = "update"
	// Added adds Column, the last one, with the value that all earlier rows have as its default.
	Added EventKind = "add_column"
	// Altered gives its type to Column, an integer one that was a decimal.
	Altered EventKind = "alter_column"
	// Analyzed gathers statistics, which later rows make stale.
	Analyzed EventKind = "analyze"
	// Compacted is a checkpoint.
	Compacted EventKind = "compact"
	// Reopened closes the table's file without a checkpoint, and opens it again.
	Reopened EventKind = "reopen"
	// Begun starts a transaction, which is still open when the query runs.
	Begun EventKind = "begin"
	// Prepared is when a query of the form [AsPrepared] is prepared, and first run. It means nothing to another form.
	Prepared EventKind = "prepare"
)

func (t *Table) had(kind EventKind) bool {
	return slices.ContainsFunc(t.Past, func(e Event) bool { return e.Kind == kind })
}

func (t *Table) checkPast() error {
	if len(t.Past) > 0 && len(t.Files) > 0 {
		return errors.New("a Parquet table has no past")
	}
	inserted := 0
	for i, e := range t.Past {
		if e.At < inserted || e.At > len(t.Rows) {
			return fmt.Errorf("event %d is out of order, or after more rows than there are", i+1)
		}
		if err := t.checkEvent(e, i); err != nil {
			return fmt.Errorf("event %d (%s): %w", i+1, e.Kind, err)
		}
		if inserted = e.At; e.Kind == Updated {
			inserted++
		}
	}
	return nil
}

func (t *Table) checkEvent(e Event, i int) error {
	switch e.Kind {
	case Analyzed, Compacted, Reopened:
		return nil
	case Begun, Prepared:
		return t.checkPause(e, t.Past[i+1:])
	case Indexed, Checked, Deleted, Updated, Added, Altered:
	default:
		return errors.New("there is no such kind")
	}
	j := t.Index(e.Column)
	if j < 0 || !t.Columns[j].Type.Kind().Scalar() {
		return fmt.Errorf("there is no scalar column %s", e.Column)
	}
	switch e.Kind {
	case Deleted, Updated:
		return t.checkFormerValue(e, j)
	case Added, Altered:
		return t.checkLateColumn(e, j, i == 0)
	}
	return nil
}

// checkPause keeps to what engines allow: a transaction writes to one file, and builds no index beside its updates.
func (t *Table) checkPause(e Event, later []Event) error {
	if t.had(Reopened) {
		return errors.New("the table is in a file of its own")
	}
	for _, o := range later {
		if o.Kind == Prepared || e.Kind == Begun && o.Kind != Deleted && o.Kind != Updated {
			return fmt.Errorf("%s cannot follow it", o.Kind)
		}
	}
	return nil
}

// checkFormerValue makes sure that a statement can find the row by its value alone.
func (t *Table) checkFormerValue(e Event, j int) error {
	c := t.Columns[j]
	switch {
	case e.At == len(t.Rows):
		return errors.New("no row is left to insert")
	case !c.Type.Holds(e.Value) || c.NotNull && e.Value.IsNull():
		return fmt.Errorf("column %s cannot hold %s", c.Name, e.Value)
	case slices.ContainsFunc(t.Rows, func(row Row) bool { return c.Type.Compare(row[j], e.Value) == 0 }):
		return fmt.Errorf("a row ends with %s", e.Value)
	}
	return nil
}

// checkLateColumn keeps to what engines allow: they alter no table with an index, and no column with a constraint.
func (t *Table) checkLateColumn(e Event, j int, first bool) error {
	c := t.Columns[j]
	checked := slices.ContainsFunc(t.Past, func(o Event) bool { return o.Kind == Checked && o.Column == c.Name })
	switch {
	case !first || len(t.Keys) > 0 || c.NotNull || checked:
		return errors.New("it must come first, in a table without keys, on a column without constraints")
	case e.Kind == Altered && c.Type.Kind() != KindInt:
		return fmt.Errorf("column %s is no integer", c.Name)
	case e.Kind == Added && (j == 0 || j < len(t.Columns)-1):
		return fmt.Errorf("column %s is not the last of several", c.Name)
	case e.Kind == Added && slices.ContainsFunc(t.Rows[:e.At], func(row Row) bool { return !row[j].Identical(t.Rows[0][j]) }):
		return fmt.Errorf("the earlier rows differ in column %s", c.Name)
	}
	return nil
}

func (t *Table) checkSortOrder() error {
	if t.SortedBy == "" {
		return nil
	}
	j := t.Index(t.SortedBy)
	if j < 0 || len(t.Files) == 0 {
		return fmt.Errorf("only a Parquet table with a column %s can be sorted by it", t.SortedBy)
	}
	rest := t.Rows
	for i, f := range t.Files {
		if !slices.IsSortedFunc(rest[:len(f.Rows)], func(a, b Row) int { return t.Columns[j].Type.Compare(a[j], b[j]) }) {
			return fmt.Errorf("file %d is not sorted by %s", i, t.SortedBy)
		}
		rest = rest[len(f.Rows):]
	}
	return nil
}
