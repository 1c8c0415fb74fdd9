package plan

import (
	"fmt"
	"slices"
)

// Case is one test: data, settings and a query. Like plans, cases and their
// tables are immutable once built.
//
// A generated case has Tables and Query. A script has Setup and SQL, and also
// Tables and Query if it binds to a plan. Engines run the text where there is one.
type Case struct {
	Tables []*Table `json:"tables"`
	// Setup holds plain statements that build the data.
	Setup []string `json:"setup"`
	// Settings are the target's own, by name.
	Settings map[string]string `json:"settings"`
	Query    Node              `json:"query"`
	SQL      string            `json:"sql"`
	// Form, if set, has an engine run Query as other statements than a SELECT.
	Form Form `json:"form"`
	// Dir is the folder whose files a script may read. It is not saved.
	Dir string `json:"-"`
}

// Table is a table with its data and its storage.
type Table struct {
	Name    string        `json:"name"`
	Columns []TableColumn `json:"columns"`
	Keys    []Key         `json:"keys"`
	// Rows is what a scan returns. For a Parquet table, [Table.WithFiles] derives it.
	Rows []Row `json:"rows"`
	// Files makes this a Parquet table.
	Files []File `json:"files"`
	// Repeat, if above 1, makes each row of a memory table stand for that many
	// copies in a run, so that a short case can fill vectors and row groups.
	Repeat int `json:"repeat"`
	// Partitions, if above 1, asks an engine to spread a memory table that wide.
	Partitions int `json:"partitions"`
	// View asks an engine to read a memory table through a view.
	View bool `json:"view"`
	// Past lists, in order, what happened to a memory table besides its inserts.
	Past []Event `json:"past"`
	// SortedBy, if set, tells an engine that each file is sorted by this column, ascending with NULL last.
	SortedBy string `json:"sorted_by"`
}

// TableColumn is a column in a table's schema.
type TableColumn struct {
	Name    string `json:"name"`
	Type    Type   `json:"type"`
	NotNull bool   `json:"not_null"`
	// Default fills the column for a Parquet file that lacks it.
	Default Value `json:"default"`
}

// Key says that no two rows agree on the columns, unless one of them is NULL.
type Key struct {
	Columns []string  `json:"columns"`
	Source  KeySource `json:"source"`
}

// KeySource says how a key is known.
type KeySource string

// The sources of keys. The columns of a primary key are NOT NULL.
const (
	PrimaryKey  KeySource = "primary"
	UniqueKey   KeySource = "unique"
	AnalyzedKey KeySource = "analyze" // exact statistics from ANALYZE
	HintedKey   KeySource = "hint"    // a /* #distinct@ t = c #*/ comment
)

// File is one Parquet file of a table. Its schema may differ from the table's:
// columns and struct fields match by name, and values are cast.
type File struct {
	Columns []Field `json:"columns"`
	Rows    []Row   `json:"rows"`
	// RowGroup is the number of rows in a row group; 0 puts all in one.
	RowGroup int `json:"row_group"`
	// NoStatistics leaves out minima, maxima and null counts.
	NoStatistics bool `json:"no_statistics"`
	// Partition gives columns one value for the whole file, by its hive path.
	Partition []PartitionValue `json:"partition"`
	// Shredded lists variant members that are stored in typed columns.
	Shredded []Shredding `json:"shredded"`
}

// PartitionValue is one column=value step of a hive path.
type PartitionValue struct {
	Column string `json:"column"`
	Value  Value  `json:"value"`
}

// Shredding stores a top-level member of a variant column as Type. Values
// that do not fit stay in the residual.
type Shredding struct {
	Column string `json:"column"`
	Member string `json:"member"`
	Type   Type   `json:"type"`
}

// Index returns the position of the named column, or -1.
func (t *Table) Index(name string) int {
	return slices.IndexFunc(t.Columns, func(c TableColumn) bool { return c.Name == name })
}

// WithFiles returns t stored as these files, with the rows that they hold.
func (t *Table) WithFiles(files ...File) (*Table, error) {
	out := *t
	out.Files, out.Rows = files, nil
	for i, f := range files {
		for _, stored := range f.Rows {
			if len(stored) != len(f.Columns) {
				return nil, fmt.Errorf("table %s, file %d: a row has %d values for %d columns", t.Name, i, len(stored), len(f.Columns))
			}
			row := make(Row, len(t.Columns))
			for j, c := range t.Columns {
				var err error
				if row[j], err = Convert(f.cell(stored, c), c.Type); err != nil {
					return nil, fmt.Errorf("table %s, file %d, column %s: %w", t.Name, i, c.Name, err)
				}
			}
			out.Rows = append(out.Rows, row)
		}
	}
	return &out, nil
}

func (f *File) cell(stored Row, c TableColumn) Value {
	if i := slices.IndexFunc(f.Columns, func(s Field) bool { return s.Name == c.Name }); i >= 0 {
		return stored[i]
	}
	for _, p := range f.Partition {
		if p.Column == c.Name {
			return p.Value
		}
	}
	return c.Default
}

// WithQuery returns the case with another plan, and without the old one's text.
func (c *Case) WithQuery(query Node) *Case {
	out := *c
	out.Query, out.SQL = query, ""
	return &out
}

// WithTables returns the case with other tables, and without the statements
// that built the old ones. Scans follow by table name.
func (c *Case) WithTables(tables ...*Table) *Case {
	out := *c
	out.Tables, out.Setup = tables, nil
	if c.Query == nil {
		return &out
	}
	out.Query = Transform(c.Query, func(n Node) Node {
		if s, ok := n.(*Scan); ok {
			if t := out.Table(s.Table.Name); t != nil && t != s.Table {
				return &Scan{Table: t, Cols: s.Cols, Sources: s.Sources}
			}
		}
		return n
	})
	return &out
}

// Table returns the named table, or nil.
func (c *Case) Table(name string) *Table {
	for _, t := range c.Tables {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Size counts the operators of the query and the rows of all tables and VALUES lists.
func (c *Case) Size() (operators, rows int) {
	for _, t := range c.Tables {
		rows += len(t.Rows)
	}
	if c.Query != nil {
		Walk(c.Query, func(n Node) {
			operators++
			if v, ok := n.(*Values); ok {
				rows += len(v.Rows)
			}
		})
	}
	return operators, rows
}
