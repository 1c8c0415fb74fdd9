package scan

import (
	"bytes"
	"errors"

	"github.com/parquet-go/parquet-go"

	"github.com/planfuzz/planfuzz/plan"
)

// bufferSize suits files of a few rows. The library's own take longer to clear than such a file to write.
const bufferSize = 1 << 10

// noStatistics is a key in the footer of a file whose counts of NULLs are not to be used.
// The library writes them in any case.
const noStatistics = "planfuzz.no_statistics"

// writeParquet returns the bytes of a file with the given layout.
func writeParquet(f *plan.File) ([]byte, error) {
	root := recordOf(f.Columns)
	shredded := make([][]plan.Shredding, len(f.Columns))
	for i, c := range f.Columns {
		if shredded[i] = shreddingOf(f, c); len(shredded[i]) == 0 {
			continue
		}
		node, err := shreddedNode(shredded[i])
		if err != nil {
			return nil, err
		}
		root.Group[c.Name] = parquet.Optional(node)
	}
	schema := parquet.NewSchema("schema", root)
	var out bytes.Buffer
	w := parquet.NewGenericWriter[any](&out, writerOptions(f, schema)...)
	for _, row := range f.Rows {
		s := striper{}
		for i, field := range schema.Fields() {
			s.value(field, row[i], shredded[i], levels{})
		}
		if s.err != nil {
			return nil, s.err
		}
		if _, err := w.WriteRows([]parquet.Row{parquet.MakeRow(s.leaves...)}); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

func writerOptions(f *plan.File, schema *parquet.Schema) []parquet.WriterOption {
	options := []parquet.WriterOption{
		schema, parquet.PageBufferSize(bufferSize), parquet.WriteBufferSize(0), parquet.DataPageStatistics(false),
		parquet.DefaultEncoding(&parquet.Plain),
	}
	if f.RowGroup > 0 {
		options = append(options, parquet.MaxRowsPerRowGroup(int64(f.RowGroup)))
	}
	if f.NoStatistics {
		options = append(options, parquet.KeyValueMetadata(noStatistics, ""))
		for _, path := range schema.Columns() {
			options = append(options, parquet.SkipPageBounds(path...))
		}
	}
	return options
}

// striper cuts one row into the values of Parquet's flat columns.
type striper struct {
	leaves [][]parquet.Value
	next   int // the leaf that comes next
	err    error
}

// levels is where a value stands: Parquet's two levels, and the number of lists around it.
type levels struct{ repetition, definition, lists int }

func (s *striper) value(n parquet.Node, v plan.Value, shredded []plan.Shredding, at levels) {
	if v.IsNull() {
		s.absent(n, at)
		return
	}
	if n.Optional() {
		at.definition++
	}
	switch {
	case n.Leaf():
		s.add(physical(n, v), at)
	case isList(n):
		s.list(n.Fields()[0].Fields()[0], v.Items(), at)
	case isVariant(n):
		stored, err := shred(v, shredded)
		s.err = errors.Join(s.err, err)
		s.members(n, stored, at)
	default:
		s.members(n, v, at)
	}
}

func (s *striper) members(n parquet.Node, v plan.Value, at levels) {
	for _, field := range n.Fields() {
		s.value(field, v.Member(field.Name()), nil, at)
	}
}

func (s *striper) list(element parquet.Node, items []plan.Value, at levels) {
	if len(items) == 0 {
		s.absent(element, at)
		return
	}
	at.definition++
	at.lists++
	first := s.next
	for _, item := range items {
		s.next = first
		s.value(element, item, nil, at)
		at.repetition = at.lists
	}
}

// absent gives each leaf of n a NULL.
func (s *striper) absent(n parquet.Node, at levels) {
	if n.Leaf() {
		s.add(parquet.NullValue(), at)
	}
	for _, field := range n.Fields() {
		s.absent(field, at)
	}
}

func (s *striper) add(v parquet.Value, at levels) {
	if s.next == len(s.leaves) {
		s.leaves = append(s.leaves, nil)
	}
	s.leaves[s.next] = append(s.leaves[s.next], v.Level(at.repetition, at.definition, s.next))
	s.next++
}
