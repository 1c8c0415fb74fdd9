package scan

import (
	"fmt"
	"slices"
	"sync"

	"github.com/planfuzz/planfuzz/plan"
)

// maxTables is a few databases' worth: cases that share tables come in a run.
const maxTables = 32

// Store holds the Parquet files of the tables scanned last, and what has been
// decoded from them. The zero value is ready, and is safe for concurrent use.
type Store struct {
	mu     sync.Mutex
	tables []storedTable // oldest first
}

type storedTable struct {
	table *plan.Table
	files []*parquetFile // nil until first read
}

// open returns file i of t, and writes it on first use.
func (s *Store) open(t *plan.Table, i int) (*parquetFile, error) {
	at := slices.IndexFunc(s.tables, func(st storedTable) bool { return st.table == t })
	if at < 0 {
		if len(s.tables) == maxTables {
			s.tables = slices.Delete(s.tables, 0, 1)
		}
		at = len(s.tables)
		s.tables = append(s.tables, storedTable{t, make([]*parquetFile, len(t.StoredFiles()))})
	}
	files := s.tables[at].files
	if files[i] != nil {
		return files[i], nil
	}
	data, err := writeParquet(&t.StoredFiles()[i])
	if err != nil {
		return nil, fmt.Errorf("writing Parquet: %w", err)
	}
	files[i], err = openParquet(data)
	return files[i], err
}

func fieldIndex(fields []plan.Field, name string) int {
	return slices.IndexFunc(fields, func(f plan.Field) bool { return f.Name == name })
}
