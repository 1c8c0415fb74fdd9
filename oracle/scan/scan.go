// Package scan runs optimized scans on real Parquet. It writes a table's files
// in memory, prunes their row groups by the statistics in their footers, and
// adapts each batch that it reads to the table's schema.
//
// It decides nothing: what to skip, keep and compute is all in the
// [plan.FileScan], so a wrong decision of a rule shows as wrong rows.
package scan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Stats counts what the scans of a plan need, whether or not it was cached.
type Stats struct {
	// RowGroups were read, and Pruned ones were not.
	RowGroups, Pruned int
	// VariantBytes is the size of the column chunks read for variants.
	VariantBytes int64
}

// Resolve replaces each [plan.FileScan] by the rows that it reads. It returns
// root itself if there is none.
//
// A value that cannot be computed stays an expression, so that it fails only
// if the plan evaluates that scan.
func Resolve(root plan.Node, store *Store) (plan.Node, Stats, error) {
	var stats Stats
	var err error
	var ids *plan.IDs
	resolved := plan.Transform(root, func(n plan.Node) plan.Node {
		s, ok := n.(*plan.FileScan)
		if !ok || err != nil {
			return n
		}
		out := result{stats: &stats}
		if err = store.scan(s, &out); err != nil {
			err = fmt.Errorf("scanning %s: %w", s.Table.Name, err)
			return n
		}
		if out.undecided == nil {
			return &plan.Values{Cols: s.Cols, Rows: out.rows}
		}
		if ids == nil {
			ids = plan.IDsAfter(root)
		}
		return out.filterLater(s.Cols, ids.Column("passes", plan.Boolean))
	})
	if err != nil {
		return nil, Stats{}, err
	}
	return resolved, stats, nil
}

// Measure returns the Stats of [Resolve], and adds what the plain scans would
// read: all of their columns in every row group. So it can compare a plan with
// its optimized form.
func Measure(root plan.Node, store *Store) (Stats, error) {
	_, stats, err := Resolve(plan.Transform(root, func(n plan.Node) plan.Node {
		if s, ok := n.(*plan.Scan); ok {
			return readAll(s)
		}
		return n
	}), store)
	return stats, err
}

// readAll returns a scan that reads what s does, and returns no row.
func readAll(s *plan.Scan) *plan.FileScan {
	out := &plan.FileScan{Table: s.Table, Cols: s.Cols}
	for _, f := range s.Table.StoredFiles() {
		read := plan.FileRead{Keep: plan.BoolLit(true), Filter: plan.BoolLit(false)}
		for _, source := range s.Sources {
			if i := fieldIndex(f.Columns, source); i >= 0 {
				read.Items = append(read.Items, read.Ref(plan.Stored{Path: []string{source}, Type: f.Columns[i].Type}))
			}
		}
		out.Reads = append(out.Reads, read)
	}
	return out
}

func (s *Store) scan(n *plan.FileScan, out *result) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range n.Reads {
		f, err := s.open(n.Table, i)
		if err == nil {
			err = out.readFile(f, &n.Reads[i])
		}
		if err != nil {
			return fmt.Errorf("file %d: %w", i, err)
		}
	}
	return nil
}

// result gathers the output of one scan.
type result struct {
	rows [][]*plan.Expr
	// undecided holds, by row, a filter that failed, with the row's values put in.
	undecided map[int]*plan.Expr
	stats     *Stats
}

// filterLater returns the rows under a filter that decides the undecided ones.
func (out *result) filterLater(cols []plan.Column, passes plan.Column) plan.Node {
	for i, row := range out.rows {
		out.rows[i] = append(row, cmp.Or(out.undecided[i], plan.BoolLit(true)))
	}
	rows := &plan.Values{Cols: append(slices.Clip(cols), passes), Rows: out.rows}
	return &plan.Project{Input: plan.Where(rows, plan.Ref(passes)), Items: plan.Pass(cols...)}
}

func (out *result) readFile(f *parquetFile, read *plan.FileRead) error {
	data := read.Filter.Free()
	for _, e := range read.Items {
		data = data.Union(e.Free())
	}
	row := make(plan.Row, len(read.Stored))
	for group, size := range f.groupSizes {
		keep, err := keeps(f, group, read, row)
		if err != nil {
			return err
		}
		if !keep {
			out.stats.Pruned++
			continue
		}
		batch, bytes, err := f.readBatch(group, read.Stored, data)
		if err != nil {
			return err
		}
		out.stats.RowGroups++
		out.stats.VariantBytes += bytes
		for i := range size {
			for j, column := range batch {
				if column != nil {
					row[j] = column[i]
				}
			}
			out.adapt(read, row)
		}
	}
	return nil
}

// keeps reports whether a row group must be read. It uses row as scratch space.
func keeps(f *parquetFile, group int, read *plan.FileRead, row plan.Row) (bool, error) {
	for i, s := range read.Stored {
		if read.Keep.Free().Has(plan.ColumnID(i + 1)) {
			var err error
			if row[i], err = f.statistic(group, s); err != nil {
				return false, err
			}
		}
	}
	// A condition that cannot be computed proves nothing.
	keep, failure := compute(read.Keep, row)
	return failure != nil || keep.IsTrue(), nil
}

// adapt adds a stored row to the result, if it passes the filter.
func (out *result) adapt(read *plan.FileRead, row plan.Row) {
	passes, err := compute(read.Filter, row)
	if err != nil {
		if out.undecided == nil {
			out.undecided = map[int]*plan.Expr{}
		}
		out.undecided[len(out.rows)] = withValues(read.Filter, row)
	} else if !passes.IsTrue() {
		return
	}
	cells := make([]*plan.Expr, len(read.Items))
	for i, e := range read.Items {
		if v, err := compute(e, row); err == nil {
			cells[i] = plan.Lit(v, e.Type())
		} else {
			cells[i] = withValues(e, row)
		}
	}
	out.rows = append(out.rows, cells)
}
