package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Form says in which statements an engine is given a case's query. No form changes
// the right answers. The zero value is a plain SELECT, and each other is the [Feature] of its name.
type Form string

// The forms.
const (
	// AsPrepared makes parameters of literals. The statement runs once where its tables
	// have the event [Prepared], and again when they have their final rows.
	AsPrepared Form = "prepared"
	// AsInsert puts the rows of a query without an order in a new table.
	AsInsert Form = "insert"
	// AsDelete takes a table under the filter .. IS NOT TRUE, and deletes the rows that it drops.
	AsDelete Form = "delete"
	// AsUpdate takes a projection of a table that has CASE WHEN .. THEN .. ELSE column END, and stores that in the column.
	AsUpdate Form = "update"
)

// Change is a query taken apart into a write to a table, and a read that shows it.
type Change struct {
	// Target is the table that is written.
	Target *Scan
	// Where picks the rows to delete or update, and Set is an update's new value for Column.
	Where, Set *Expr
	Column     string
	// Read gives the query's answer once the table is written.
	Read Node
	// Picked is the SELECT that is most like a DELETE or an UPDATE: it has Set, or 1, for each row that passes Where.
	Picked Node
}

// Change takes apart a case whose form writes to a table. It is nil for any other.
// The error says why the query does not suit its form.
func (c *Case) Change() (*Change, error) {
	switch c.Form {
	case "", AsPrepared:
		return nil, nil
	case AsInsert:
		return c.insertion()
	case AsDelete, AsUpdate:
		ch, err := rowChange(c.Form, c.Query)
		if err != nil {
			return nil, err
		}
		if t := ch.Target.Table; len(t.Files) > 0 || t.View || t.had(Reopened) {
			return nil, fmt.Errorf("%s is read through a view or from files", t.Name)
		}
		value := cmp.Or(ch.Set, Lit(Int(1), Integer))
		ch.Picked = &Project{
			Input: &Filter{Input: ch.Target, Cond: ch.Where},
			Items: []Item{{Col: IDsAfter(c.Query).Column("x", value.Type()), Expr: value}},
		}
		return ch, nil
	}
	return nil, errors.New("there is no such form")
}

func (c *Case) insertion() (*Change, error) {
	if _, order := OrderOf(c.Query); len(order) > 0 || len(c.Query.Columns()) == 0 {
		return nil, errors.New("a table needs a column, and keeps no order")
	}
	target := &Scan{Table: &Table{Name: "answer"}, Cols: c.Query.Columns()}
	for c.Table(target.Table.Name) != nil {
		target.Table.Name += "s"
	}
	for i, col := range target.Cols {
		name := "c" + strconv.Itoa(i+1)
		target.Table.Columns = append(target.Table.Columns, TableColumn{Name: name, Type: col.Type})
		target.Sources = append(target.Sources, name)
	}
	return &Change{Target: target, Read: target}, nil
}

// rowChange finds the operator that stands for the statement. Only projections may lie above it.
func rowChange(form Form, n Node) (ch *Change, err error) {
	if filter, ok := n.(*Filter); ok && form == AsDelete && filter.Cond.Op() == OpIsNotTrue {
		if scan, ok := filter.Input.(*Scan); ok {
			return &Change{Target: scan, Where: filter.Cond.Arg(0), Read: scan}, nil
		}
	}
	project, ok := n.(*Project)
	if !ok {
		return nil, errors.New("the query is not one table as that statement leaves it")
	}
	read := &Project{Items: slices.Clone(project.Items)}
	if scan, ok := project.Input.(*Scan); ok && form == AsUpdate {
		ch, err = update(scan, read.Items)
	} else {
		ch, err = rowChange(form, project.Input)
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(Exprs(read), (*Expr).HasSubquery) {
		return nil, errors.New("a subquery would run after the change")
	}
	read.Input, ch.Read = ch.Read, read
	return ch, nil
}

// update takes the first item for the statement, and leaves the bare column in its place.
func update(scan *Scan, items []Item) (*Change, error) {
	if len(items) == 0 || items[0].Expr.Op() != OpCase || len(items[0].Expr.Args()) != 3 {
		return nil, errors.New("the first column is no CASE of one branch")
	}
	e := items[0].Expr
	old := e.Arg(2).Column()
	i := slices.Index(scan.Cols, old)
	if i < 0 || scan.Table.constrains(scan.Sources[i]) {
		return nil, errors.New("its ELSE is no column without constraints")
	}
	if slices.ContainsFunc(items[1:], func(it Item) bool { return it.Expr.Free().Has(old.ID) }) {
		return nil, errors.New("another column would see the new value")
	}
	// An engine may let a subquery in SET see the rows that it has updated so far.
	if reads(e.Arg(1), scan.Table) {
		return nil, errors.New("the new value reads the table that is updated")
	}
	items[0].Expr = e.Arg(2)
	return &Change{Target: scan, Where: e.Arg(0), Set: e.Arg(1), Column: scan.Sources[i], Read: scan}, nil
}

func reads(e *Expr, t *Table) (found bool) {
	e.Walk(func(e *Expr) {
		if e.Query() == nil {
			return
		}
		Walk(e.Query(), func(n Node) {
			scan, ok := n.(*Scan)
			found = found || ok && scan.Table == t
		})
	})
	return found
}

func (t *Table) constrains(column string) bool {
	return t.Columns[t.Index(column)].NotNull ||
		slices.ContainsFunc(t.Keys, func(k Key) bool { return slices.Contains(k.Columns, column) }) ||
		slices.ContainsFunc(t.Past, func(e Event) bool { return e.Kind == Checked && e.Column == column })
}

func (c *Case) checkForm() error {
	if c.had(Prepared) && c.had(Begun) {
		return errors.New("what follows the event prepare cannot run in an open transaction")
	}
	if c.Form == "" {
		return nil
	}
	// The odds of draws are judged by many runs on the same data.
	if c.Query == nil || c.SQL != "" || len(c.Setup) > 0 || Volatile(c.Query) {
		return fmt.Errorf("the form %s needs a plan, without text and without random()", c.Form)
	}
	if _, err := c.Change(); err != nil {
		return fmt.Errorf("form %s: %w", c.Form, err)
	}
	return nil
}

func (c *Case) had(kind EventKind) bool {
	return slices.ContainsFunc(c.Tables, func(t *Table) bool { return t.had(kind) })
}
