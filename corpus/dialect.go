package corpus

import (
	"cmp"

	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// dialect returns the dialect of the file's SQL.
func (f *File) dialect() (*sqltext.Dialect, error) {
	d, err := sqltext.Named(cmp.Or(f.Dialect, f.Target))
	if err != nil && f.Dialect != "" {
		return nil, err
	}
	if err != nil {
		d = sqltext.Default()
	}
	return d.With(f.DialectChanges)
}
