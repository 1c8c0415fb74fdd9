package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// FileScan is a [Scan] that an optimizer has planned file by file. It has no
// SQL form: package scan reads it and puts its rows in its place.
type FileScan struct {
	Table *Table
	Cols  []Column
	// Reads has one entry for each of the table's [Table.StoredFiles].
	Reads []FileRead
}

// FileRead says how to read one file. Its expressions have a scope of their
// own, in which column i+1 is Stored[i], so [Map] does not visit them.
type FileRead struct {
	Stored []Stored
	// Keep reads statistics. A row group is skipped unless it is TRUE.
	Keep *Expr
	// Filter reads data. A row is dropped unless it is TRUE.
	Filter *Expr
	// Items compute the scan's columns for the rows that remain.
	Items []*Expr
}

// Statistic is a fact that a file's footer holds about each row group. It is
// NULL where the footer lacks it.
type Statistic string

// The statistics. Bounds ignore NULL and NaN, and order text by its bytes.
const (
	MinValue  Statistic = "min"
	MaxValue  Statistic = "max"
	NullCount Statistic = "nulls"
	RowCount  Statistic = "rows"
)

// Stored is something to read from a file: a column, or a statistic.
type Stored struct {
	// Path names the column. For a statistic it goes on to one Parquet leaf.
	Path []string
	Type Type
	Stat Statistic
	// Members, if any, cuts a variant down to these top-level members. A
	// variant that has none of them reads as NULL.
	Members []string
}

// String shows what is read.
func (s Stored) String() string {
	name := strings.Join(s.Path, ".")
	switch {
	case s.Stat != "":
		return string(s.Stat) + "(" + name + ")"
	case len(s.Members) > 0:
		return name + "{" + strings.Join(s.Members, ", ") + "}"
	}
	return name
}

// Ref returns a reference to s, which it adds to Stored if need be.
func (r *FileRead) Ref(s Stored) *Expr {
	i := slices.IndexFunc(r.Stored, func(o Stored) bool {
		return o.Stat == s.Stat && slices.Equal(o.Path, s.Path) && slices.Equal(o.Members, s.Members)
	})
	if i < 0 {
		// Clipping keeps a copied FileRead from writing into its original.
		i, r.Stored = len(r.Stored), append(slices.Clip(r.Stored), s)
	}
	return Ref(Column{ID: ColumnID(i + 1), Name: s.String(), Type: s.Type})
}

// Columns implements [Node].
func (n *FileScan) Columns() []Column { return n.Cols }

func (n *FileScan) rebuild(m *mapper) Node {
	return finish(m, n, FileScan{n.Table, m.columns(n.Cols), n.Reads})
}

func (n *FileScan) check() error {
	if n.Table == nil || n.Table.Repeat > 1 {
		return errors.New("a file scan needs a table without repeated rows")
	}
	files := n.Table.StoredFiles()
	if len(n.Reads) != len(files) {
		return fmt.Errorf("a file scan plans %d of the %d files of %s", len(n.Reads), len(files), n.Table.Name)
	}
	for i := range files {
		if err := n.Reads[i].check(&files[i], n.Cols); err != nil {
			return fmt.Errorf("file %d of %s: %w", i, n.Table.Name, err)
		}
	}
	return nil
}

func (r *FileRead) check(f *File, cols []Column) error {
	for _, s := range r.Stored {
		if !f.has(s) {
			return fmt.Errorf("there is no %s of type %s", s, s.Type)
		}
	}
	if len(r.Items) != len(cols) {
		return fmt.Errorf("%d expressions for %d columns", len(r.Items), len(cols))
	}
	for i, e := range r.Items {
		if err := r.checkExpr(e, cols[i].Type, false); err != nil {
			return err
		}
	}
	if err := r.checkExpr(r.Keep, Boolean, true); err != nil {
		return err
	}
	return r.checkExpr(r.Filter, Boolean, false)
}

func (f *File) has(s Stored) bool {
	if s.Stat == RowCount || len(s.Path) == 0 {
		return s.Stat == RowCount && s.Type == BigInt
	}
	t, ok := fieldType(f.Columns, s.Path[0])
	if !ok || s.Stat != "" {
		return ok
	}
	return len(s.Path) == 1 && t == s.Type && (len(s.Members) == 0 || t == Variant)
}

func (r *FileRead) checkExpr(e *Expr, want Type, statistics bool) (err error) {
	switch {
	case e == nil:
		return errors.New("an expression is missing")
	case e.err != nil:
		return e.err
	case e.typ != want:
		return fmt.Errorf("%s has type %s, not %s", e, e.typ, want)
	case e.Volatile() || e.HasSubquery():
		return fmt.Errorf("a scan cannot compute %s", e)
	}
	e.Walk(func(e *Expr) {
		if e.op != OpColumn {
			return
		}
		if i := int(e.id) - 1; i < 0 || i >= len(r.Stored) || r.Stored[i].Type != e.typ || (r.Stored[i].Stat != "") != statistics {
			err = fmt.Errorf("%s cannot be read here", e)
		}
	})
	return err
}

func (n *FileScan) describe() string {
	var b strings.Builder
	fmt.Fprintf(&b, "file scan %s (%s)", n.Table.Name, list(n.Cols))
	for i, r := range n.Reads {
		fmt.Fprintf(&b, "\nfile %d: %s", i, r.describe())
	}
	return b.String()
}

func (r *FileRead) describe() string {
	if r.Keep.value.IsFalse() {
		return "skipped"
	}
	// Ids of this scope would be taken for those of the plan.
	var ids []string
	for i, s := range slices.Backward(r.Stored) {
		ids = append(ids, Ref(Column{ID: ColumnID(i + 1), Name: s.String(), Type: s.Type}).String(), s.String())
	}
	text := "read (" + list(r.Items) + ")"
	if !r.Filter.value.IsTrue() {
		text += "\n  rows where " + r.Filter.String()
	}
	if !r.Keep.value.IsTrue() {
		text += "\n  row groups where " + r.Keep.String()
	}
	return strings.NewReplacer(ids...).Replace(text)
}
