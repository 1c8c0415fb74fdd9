package scan

import (
	"fmt"
	"math"

	"github.com/parquet-go/parquet-go"

	"github.com/planfuzz/planfuzz/plan"
)

// statistic returns what the footer says about a leaf in a row group, or NULL.
func (f *parquetFile) statistic(group int, s plan.Stored) (plan.Value, error) {
	if s.Stat == plan.RowCount {
		return plan.Int(int64(f.groupSizes[group])), nil
	}
	l := f.leafAt(s.Path)
	if l < 0 {
		return plan.Null(), fmt.Errorf("there is no column for %s", s)
	}
	footer := f.footer(group, l).Statistics
	switch s.Stat {
	case plan.MinValue:
		return bound(f.leaves[l].column, footer.MinValue, -1)
	case plan.MaxValue:
		return bound(f.leaves[l].column, footer.MaxValue, 1)
	}
	if _, unknown := f.file.Lookup(noStatistics); unknown {
		return plan.Null(), nil
	}
	return plan.Int(footer.NullCount), nil
}

// bound decodes a least or greatest value. As the format asks of readers, NaN bounds nothing, and a zero bounds both zeros.
func bound(leaf parquet.Node, encoded []byte, side float64) (plan.Value, error) {
	if encoded == nil {
		return plan.Null(), nil
	}
	v := leaf.Type().Kind().Value(encoded)
	if v.Kind() == parquet.Double && math.IsNaN(v.Double()) {
		return plan.Null(), nil
	}
	if v.Kind() == parquet.Double && v.Double() == 0 {
		return plan.Float(math.Copysign(0, side)), nil
	}
	return logical(leaf, v)
}
