package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// planFiles returns a scan of every row of every file. item computes the
// table's column i from one file.
func planFiles(scan *plan.Scan, item func(f *plan.File, read *plan.FileRead, i int) *plan.Expr) *plan.FileScan {
	files, all := scan.Table.StoredFiles(), plan.BoolLit(true)
	out := &plan.FileScan{Table: scan.Table, Cols: scan.Cols, Reads: make([]plan.FileRead, len(files))}
	for i := range files {
		read := &out.Reads[i]
		read.Keep, read.Filter = all, all
		for _, source := range scan.Sources {
			read.Items = append(read.Items, item(&files[i], read, scan.Table.Index(source)))
		}
	}
	return out
}

// readStored reads a file's column i as it is.
func readStored(f *plan.File, read *plan.FileRead, i int) *plan.Expr {
	return read.Ref(plan.Stored{Path: []string{f.Columns[i].Name}, Type: f.Columns[i].Type})
}

// adaptScan plans a scan of a Parquet table, and returns any other node as it is.
func adaptScan(c *optimizer.Context, n plan.Node) plan.Node {
	scan, ok := n.(*plan.Scan)
	if !ok || len(scan.Table.Files) == 0 {
		return n
	}
	return planFiles(scan, func(f *plan.File, read *plan.FileRead, i int) *plan.Expr {
		col := scan.Table.Columns[i]
		if at := storedField(c, f.Columns, i, plan.Field{Name: col.Name, Type: col.Type}); at >= 0 {
			return adaptValue(c, readStored(f, read, at), col.Type, col.NotNull)
		}
		for _, p := range f.Partition {
			// The conversion can fail only for a file without rows.
			if v, err := plan.Convert(p.Value, col.Type); p.Column == col.Name && err == nil {
				return plan.Lit(v, col.Type)
			}
		}
		return plan.Lit(col.Default, col.Type)
	})
}

// storedField finds the table's column or field i among the stored ones, or returns -1.
func storedField(c *optimizer.Context, stored []plan.Field, i int, want plan.Field) int {
	// Most files have not drifted, so the same position is tried first.
	if i < len(stored) && convertible(stored[i].Type, want.Type) && c.Guard("same_name", stored[i].Name == want.Name) {
		return i
	}
	return slices.IndexFunc(stored, func(f plan.Field) bool { return f.Name == want.Name })
}

func convertible(from, to plan.Type) bool {
	return from == to || plan.Cast(nullOf(from), to).Err() == nil
}

// adaptValue converts a stored value to the table's type. A struct is rebuilt
// field by field: extra fields are left out, and missing ones are NULL.
func adaptValue(c *optimizer.Context, e *plan.Expr, to plan.Type, notNull bool) *plan.Expr {
	if e.Type() == to {
		return e
	}
	if to.Kind() != plan.KindStruct {
		return plan.Cast(e, to)
	}
	stored := e.Type().Fields()
	var fields []*plan.Expr
	for i, want := range to.Fields() {
		field := nullOf(want.Type)
		if at := storedField(c, stored, i, want); at >= 0 {
			field = adaptValue(c, plan.GetField(e, stored[at].Name), want.Type, false)
		}
		fields = append(fields, field)
	}
	rebuilt := plan.MakeStruct(to, fields...)
	if c.Guard("struct_not_null", notNull) {
		return rebuilt
	}
	return plan.Call(plan.OpCase, plan.Call(plan.OpIsNull, e), nullOf(to), rebuilt)
}

// adaptedField reads a field of a struct that adaptValue returned. The null
// mask can go: each rebuilt field is NULL where the stored struct is.
func adaptedField(adapted *plan.Expr, name string) *plan.Expr {
	if adapted.Op() == plan.OpCase {
		adapted = adapted.Arg(2)
	}
	if adapted.Op() != plan.OpStruct {
		return plan.GetField(adapted, name)
	}
	return adapted.Arg(slices.IndexFunc(adapted.Type().Fields(), func(f plan.Field) bool { return f.Name == name }))
}

// isColumnPath reports whether e is a column, or a struct field of one at any depth.
func isColumnPath(e *plan.Expr) bool { return pathRoot(e).Op() == plan.OpColumn }

func pathRoot(e *plan.Expr) *plan.Expr {
	for e.Op() == plan.OpField {
		e = e.Arg(0)
	}
	return e
}
