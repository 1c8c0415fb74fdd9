package scan

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/extensions"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/planfuzz/planfuzz/plan"
)

// parquetFile is an open file. All that it knows comes from the file's bytes.
type parquetFile struct {
	reader     *pqarrow.FileReader
	groupSizes []int
	leaves     []leaf
	chunks     map[chunkKey][]plan.Value
}

// leaf is one of Parquet's own, flat columns.
type leaf struct {
	path    []string
	variant bool         // it is a part of a variant
	stats   []chunkStats // by row group; nil until first needed
}

// chunkKey names a column of one row group, or some members of it.
type chunkKey struct {
	group           int
	column, members string
}

func openParquet(data []byte) (*parquetFile, error) {
	raw, err := file.NewParquetReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f := &parquetFile{chunks: map[chunkKey][]plan.Value{}}
	if f.reader, err = pqarrow.NewFileReader(raw, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator); err != nil {
		return nil, err
	}
	for group := range raw.NumRowGroups() {
		f.groupSizes = append(f.groupSizes, int(raw.MetaData().RowGroup(group).NumRows()))
	}
	for i := range f.reader.Manifest.Fields {
		field := &f.reader.Manifest.Fields[i]
		f.addLeaves(field, nil, false)
		// arrow-go reads a variant only whole, but any part of a struct.
		if t, ok := field.Field.Type.(*extensions.VariantType); ok {
			field.Field.Type = t.StorageType()
		}
	}
	return f, nil
}

func (f *parquetFile) addLeaves(field *pqarrow.SchemaField, path []string, variant bool) {
	path = append(slices.Clip(path), field.Field.Name)
	if len(field.Children) == 0 {
		f.leaves = append(f.leaves, leaf{path: path, variant: variant})
	}
	for i := range field.Children {
		f.addLeaves(&field.Children[i], path, variant || field.Field.Type.ID() == arrow.EXTENSION)
	}
}

// readBatch reads the wanted ones of the stored columns from a row group, and
// counts the bytes of variants that this takes.
func (f *parquetFile) readBatch(group int, stored []plan.Stored, wanted plan.ColumnSet) ([][]plan.Value, int64, error) {
	batch := make([][]plan.Value, len(stored))
	var variants []int
	for i, s := range stored {
		if !wanted.Has(plan.ColumnID(i + 1)) {
			continue
		}
		leaves := f.leavesOf(s)
		key := chunkKey{group, s.Path[0], fmt.Sprint(len(s.Members)) + strings.Join(s.Members, ".")}
		if batch[i] = f.chunks[key]; batch[i] == nil {
			var err error
			if batch[i], err = f.readColumn(group, s, leaves); err != nil {
				return nil, 0, fmt.Errorf("reading %s: %w", s, err)
			}
			f.chunks[key] = batch[i]
		}
		for _, l := range leaves {
			if f.leaves[l].variant && !slices.Contains(variants, l) {
				variants = append(variants, l)
			}
		}
	}
	var size int64
	for _, l := range variants {
		stats, err := f.chunkStats(l, group)
		if err != nil {
			return nil, 0, err
		}
		size += stats.bytes
	}
	return batch, size, nil
}

// leavesOf returns the leaves that hold s. A shredded member needs its own
// two and the names in the metadata; any other needs the column's residual.
func (f *parquetFile) leavesOf(s plan.Stored) []int {
	var leaves []int
	residual := len(s.Members) == 0 || slices.ContainsFunc(s.Members, func(m string) bool {
		return f.leafAt([]string{s.Path[0], typedField, m, valueField}) < 0
	})
	for i, l := range f.leaves {
		switch {
		case l.path[0] != s.Path[0]:
		case len(s.Members) == 0,
			l.path[1] == metadataField,
			l.path[1] == valueField && residual,
			l.path[1] == typedField && slices.Contains(s.Members, l.path[2]):
			leaves = append(leaves, i)
		}
	}
	return leaves
}

func (f *parquetFile) leafAt(path []string) int {
	return slices.IndexFunc(f.leaves, func(l leaf) bool { return slices.Equal(l.path, path) })
}

func (f *parquetFile) readColumn(group int, s plan.Stored, leaves []int) ([]plan.Value, error) {
	included := map[int]bool{}
	for _, l := range leaves {
		included[l] = true
	}
	field := slices.IndexFunc(f.reader.Manifest.Fields, func(c pqarrow.SchemaField) bool { return c.Field.Name == s.Path[0] })
	// The bytes are in memory: nothing here can block.
	reader, err := f.reader.GetFieldReader(context.Background(), field, included, []int{group})
	if err != nil {
		return nil, err
	}
	defer reader.Release()
	column, err := reader.NextBatch(int64(f.groupSizes[group]))
	if err != nil {
		return nil, err
	}
	defer column.Release()
	values := make([]plan.Value, 0, column.Len())
	for _, a := range column.Chunks() {
		for i := range a.Len() {
			v, err := valueAt(a, i)
			if err == nil && s.Type == plan.Variant {
				v, err = unshred(v, s.Members)
			}
			if err != nil {
				return nil, err
			}
			values = append(values, v)
		}
	}
	return values, nil
}

func valueAt(a arrow.Array, i int) (plan.Value, error) {
	if variants, ok := a.(*extensions.VariantArray); ok {
		stored, err := valueAt(variants.Storage(), i)
		if err != nil {
			return stored, err
		}
		return unshred(stored, nil)
	}
	if a.IsNull(i) {
		return plan.Null(), nil
	}
	var err error
	switch a := a.(type) {
	case *array.Struct:
		names, items := make([]string, a.NumField()), make([]plan.Value, a.NumField())
		for j := 0; j < len(items) && err == nil; j++ {
			names[j] = a.DataType().(*arrow.StructType).Field(j).Name
			items[j], err = valueAt(a.Field(j), i)
		}
		return plan.Struct(names, items), err
	case *array.List:
		start, end := a.ValueOffsets(i)
		items := make([]plan.Value, end-start)
		for j := 0; j < len(items) && err == nil; j++ {
			items[j], err = valueAt(a.ListValues(), int(start)+j)
		}
		return plan.List(items...), err
	}
	return scalarAt(a, i)
}

func scalarAt(a arrow.Array, i int) (plan.Value, error) {
	switch a := a.(type) {
	case *array.Boolean:
		return plan.Bool(a.Value(i)), nil
	case *array.Int16:
		return plan.Int(int64(a.Value(i))), nil
	case *array.Int32:
		return plan.Int(int64(a.Value(i))), nil
	case *array.Int64:
		return plan.Int(a.Value(i)), nil
	case *array.Float64:
		return plan.Float(a.Value(i)), nil
	case *array.Decimal128:
		return plan.Decimal(int64(a.Value(i).LowBits()), int(a.DataType().(*arrow.Decimal128Type).Scale)), nil
	case *array.String:
		return plan.Text(strings.Clone(a.Value(i))), nil
	case *array.Binary:
		return plan.Text(string(a.Value(i))), nil
	case *array.Date32:
		return plan.Days(int64(a.Value(i))), nil
	case *array.Timestamp:
		return plan.Micros(int64(a.Value(i))), nil
	}
	return plan.Null(), fmt.Errorf("unexpected Arrow type %s", a.DataType())
}
