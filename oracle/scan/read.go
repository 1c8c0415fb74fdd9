package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/planfuzz/planfuzz/plan"
)

// parquetFile is an open file. All that it knows comes from the file's bytes.
type parquetFile struct {
	file       *parquet.File
	groupSizes []int
	leaves     []leaf
	chunks     map[chunkKey][]plan.Value
}

// leaf is one of Parquet's own, flat columns.
type leaf struct {
	column  *parquet.Column
	path    []string
	variant bool // it is a part of a variant
}

// chunkKey names a column of one row group, or some members of it.
type chunkKey struct {
	group           int
	column, members string
}

func openParquet(data []byte) (*parquetFile, error) {
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(bufferSize))
	if err != nil {
		return nil, err
	}
	f := &parquetFile{file: file, chunks: map[chunkKey][]plan.Value{}}
	for _, group := range file.RowGroups() {
		f.groupSizes = append(f.groupSizes, int(group.NumRows()))
	}
	for _, c := range file.Root().Columns() {
		f.addLeaves(c, false)
	}
	return f, nil
}

func (f *parquetFile) addLeaves(c *parquet.Column, variant bool) {
	if c.Leaf() {
		f.leaves = append(f.leaves, leaf{column: c, path: c.Path(), variant: variant})
	}
	for _, field := range c.Columns() {
		f.addLeaves(field, variant || isVariant(c))
	}
}

func (f *parquetFile) footer(group, leaf int) *format.ColumnMetaData {
	return &f.file.Metadata().RowGroups[group].Columns[leaf].MetaData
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
		size += f.footer(group, l).TotalCompressedSize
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
	if len(leaves) == 0 {
		return nil, errors.New("the file has no such column")
	}
	a := assembler{rest: make([][]parquet.Value, len(f.leaves))}
	for _, l := range leaves {
		var err error
		if a.rest[l], err = readChunk(f.file.RowGroups()[group].ColumnChunks()[l]); err != nil {
			return nil, err
		}
	}
	column := f.file.Root().Column(s.Path[0])
	values := make([]plan.Value, f.groupSizes[group])
	for i := range values {
		values[i] = a.value(column, s.Members)
	}
	return values, a.err
}

// readChunk returns the values of one leaf in one row group, with their levels.
func readChunk(chunk parquet.ColumnChunk) (values []parquet.Value, err error) {
	reader := parquet.NewColumnChunkValueReader(chunk)
	defer func() { err = errors.Join(err, reader.Close()) }()
	buffer := make([]parquet.Value, chunk.NumValues())
	for {
		n, err := reader.ReadValues(buffer)
		for _, v := range buffer[:n] {
			values = append(values, v.Clone()) // the reader uses a page's memory again
		}
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			return nil, err
		}
	}
}
