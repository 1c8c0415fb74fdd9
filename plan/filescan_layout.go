package plan

import "slices"

// StoredFiles returns the files of a Parquet table. A memory table counts as
// one file with the table's own schema, and with shredded variants.
func (t *Table) StoredFiles() []File {
	if len(t.Files) > 0 {
		return t.Files
	}
	f := File{Columns: make([]Field, len(t.Columns)), Rows: t.Rows}
	for i, c := range t.Columns {
		if f.Columns[i] = (Field{c.Name, c.Type}); c.Type == Variant {
			f.inferShredding(i)
		}
	}
	return []File{f}
}

// inferShredding gives each member of column i the type of its first value
// that has a common one, as a writer does that is given no schema.
func (f *File) inferShredding(i int) {
	for _, row := range f.Rows {
		object := row[i].Unwrap()
		for j, name := range object.Names() {
			for _, t := range [...]Type{BigInt, Double, Varchar, Boolean} {
				s := Shredding{Column: f.Columns[i].Name, Member: name, Type: t}
				if !s.Fits(object.Items()[j]) {
					continue
				}
				if _, known := f.Shredding(s.Column, name); !known {
					f.Shredded = append(f.Shredded, s)
				}
			}
		}
	}
}

// Shredding returns how a member of a variant column is stored, if it has a
// typed column. Only scalar types get one.
func (f *File) Shredding(column, member string) (Shredding, bool) {
	i := slices.IndexFunc(f.Shredded, func(s Shredding) bool {
		return s.Column == column && s.Member == member && s.Type.Kind().Scalar()
	})
	if i < 0 {
		return Shredding{}, false
	}
	return f.Shredded[i], true
}

// Fits reports whether a member's value goes in the typed column. Nothing is
// converted on the way, so that shredding loses nothing.
func (s Shredding) Fits(v Value) bool { return !v.IsNull() && s.Type.Holds(v) }

// Leaves returns the Parquet paths of the member's typed column, and of the
// residual that holds the values that do not fit.
func (s Shredding) Leaves() (typed, residual []string) {
	return []string{s.Column, "typed_value", s.Member, "typed_value"}, []string{s.Column, "typed_value", s.Member, "value"}
}

// HasResidual reports whether the member has a value in f that does not fit.
func (f *File) HasResidual(s Shredding) bool {
	i := slices.IndexFunc(f.Columns, func(c Field) bool { return c.Name == s.Column })
	return i >= 0 && slices.ContainsFunc(f.Rows, func(row Row) bool {
		v := row[i].Unwrap().Member(s.Member)
		return !v.IsNull() && !s.Fits(v)
	})
}
