package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Validate checks a case: its tables hold what their schemas and constraints
// promise, and its query passes [ValidateQuery] and reads only those tables.
func Validate(c *Case) error {
	for i, t := range c.Tables {
		if t == nil || t.Name == "" || c.Table(t.Name) != t {
			return fmt.Errorf("table %d has no name of its own", i+1)
		}
		if err := t.check(); err != nil {
			return fmt.Errorf("table %s: %w", t.Name, err)
		}
	}
	if c.Query == nil {
		if c.SQL == "" {
			return errors.New("the case has no query")
		}
		return c.checkForm()
	}
	err := ValidateQuery(c.Query)
	if err == nil {
		Walk(c.Query, func(n Node) {
			if s, ok := n.(*Scan); ok && !slices.Contains(c.Tables, s.Table) {
				err = fmt.Errorf("scan: table %s is not one of the case's", s.Table.Name)
			}
		})
	}
	if err != nil {
		return err
	}
	return c.checkForm()
}

func (t *Table) check() error {
	if len(t.Columns) == 0 {
		return errors.New("it has no columns")
	}
	for i, c := range t.Columns {
		if c.Name == "" || t.Index(c.Name) != i {
			return fmt.Errorf("column %d has no name of its own", i+1)
		}
		if err := c.Type.check(); err != nil {
			return err
		}
		if !c.Type.Holds(c.Default) {
			return fmt.Errorf("column %s cannot hold its default %s", c.Name, c.Default)
		}
	}
	for _, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return fmt.Errorf("a row has %d values for %d columns", len(row), len(t.Columns))
		}
		for i, c := range t.Columns {
			if !c.Type.Holds(row[i]) || c.NotNull && row[i].IsNull() {
				return fmt.Errorf("column %s cannot hold %s", c.Name, row[i])
			}
		}
	}
	for _, k := range t.Keys {
		if err := t.CheckKey(k); err != nil {
			return fmt.Errorf("key (%s): %w", strings.Join(k.Columns, ", "), err)
		}
	}
	if t.Repeat > 1 && len(t.Keys)+len(t.Files) > 0 {
		return errors.New("repeated rows need a memory table without keys")
	}
	if err := t.checkFiles(); err != nil {
		return err
	}
	return cmp.Or(t.checkPast(), t.checkSortOrder())
}

// CheckKey returns an error unless k could be a key of t, with the rows that t has.
func (t *Table) CheckKey(k Key) error {
	if len(k.Columns) == 0 || !slices.Contains([]KeySource{PrimaryKey, UniqueKey, AnalyzedKey, HintedKey}, k.Source) {
		return errors.New("it has no columns or no source")
	}
	for _, name := range k.Columns {
		i := t.Index(name)
		if i < 0 || !t.Columns[i].Type.Comparable() {
			return fmt.Errorf("there is no comparable column %s", name)
		}
		if k.Source == PrimaryKey && !t.Columns[i].NotNull {
			return fmt.Errorf("column %s is not NOT NULL", name)
		}
	}
	seen := make(map[string]bool, len(t.Rows))
	values := make(Row, len(k.Columns))
	for _, row := range t.Rows {
		for j, name := range k.Columns {
			i := t.Index(name)
			values[j] = t.Columns[i].Type.Fold(row[i])
		}
		key := string(AppendKey(nil, values...))
		if seen[key] && !slices.ContainsFunc(values, Value.IsNull) {
			return fmt.Errorf("%v occurs twice", values)
		}
		seen[key] = true
	}
	return nil
}

func (t *Table) checkFiles() error {
	if len(t.Files) == 0 {
		return nil
	}
	for i, f := range t.Files {
		if err := f.check(t); err != nil {
			return fmt.Errorf("file %d: %w", i, err)
		}
	}
	derived, err := t.WithFiles(t.Files...)
	if err != nil {
		return err
	}
	if !slices.EqualFunc(derived.Rows, t.Rows, func(a, b Row) bool { return slices.EqualFunc(a, b, Value.Identical) }) {
		return errors.New("its rows are not those of its files")
	}
	return nil
}

func (f *File) check(t *Table) error {
	if len(f.Columns) == 0 || f.RowGroup < 0 {
		return errors.New("it has no columns, or a negative row group size")
	}
	for _, c := range f.Columns {
		if err := c.Type.check(); err != nil {
			return err
		}
		if i := t.Index(c.Name); i >= 0 && !castable(c.Type, t.Columns[i].Type) {
			return fmt.Errorf("column %s cannot be read as %s", c.Name, t.Columns[i].Type)
		}
	}
	for _, row := range f.Rows {
		if !slices.EqualFunc(f.Columns, row, func(c Field, v Value) bool { return c.Type.Holds(v) }) {
			return fmt.Errorf("row %v does not match its columns", row)
		}
	}
	return nil
}
