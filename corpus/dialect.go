package corpus

import "github.com/planfuzz/planfuzz/plan/sqltext"

// dialect returns the dialect of the file's SQL.
func (f *File) dialect() (*sqltext.Dialect, error) {
	if f.Dialect != "" {
		return sqltext.Named(f.Dialect)
	}
	if d, err := sqltext.Named(f.Target); err == nil {
		return d, nil
	}
	return sqltext.DuckDB(), nil
}
