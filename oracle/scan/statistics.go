package scan

import (
	"fmt"

	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"

	"github.com/planfuzz/planfuzz/plan"
)

// chunkStats is what the footer says about one leaf in one row group.
type chunkStats struct {
	least, greatest, nulls plan.Value
	bytes                  int64
}

func (f *parquetFile) statistic(group int, s plan.Stored) (plan.Value, error) {
	if s.Stat == plan.RowCount {
		return plan.Int(int64(f.groupSizes[group])), nil
	}
	l := f.leafAt(s.Path)
	if l < 0 {
		return plan.Null(), fmt.Errorf("there is no column for %s", s)
	}
	stats, err := f.chunkStats(l, group)
	switch s.Stat {
	case plan.MinValue:
		return stats.least, err
	case plan.MaxValue:
		return stats.greatest, err
	}
	return stats.nulls, err
}

func (f *parquetFile) chunkStats(l, group int) (chunkStats, error) {
	if f.leaves[l].stats == nil {
		all := make([]chunkStats, len(f.groupSizes))
		for g := range all {
			chunk, err := f.reader.ParquetReader().MetaData().RowGroup(g).ColumnChunk(l)
			if err == nil {
				all[g], err = decodeStats(chunk)
			}
			if err != nil {
				return chunkStats{}, fmt.Errorf("reading the footer: %w", err)
			}
		}
		f.leaves[l].stats = all
	}
	return f.leaves[l].stats[group], nil
}

func decodeStats(chunk *metadata.ColumnChunkMetaData) (chunkStats, error) {
	out := chunkStats{bytes: chunk.TotalCompressedSize()}
	stats, err := chunk.Statistics()
	if err != nil || stats == nil {
		return out, err
	}
	if stats.HasNullCount() {
		out.nulls = plan.Int(stats.NullCount())
	}
	if !stats.HasMinMax() {
		return out, nil
	}
	logical := stats.Descr().LogicalType()
	switch s := stats.(type) {
	case *metadata.BooleanStatistics:
		out.least, out.greatest = plan.Bool(s.Min()), plan.Bool(s.Max())
	case *metadata.Int32Statistics:
		out.least, out.greatest = integerAs(logical, int64(s.Min())), integerAs(logical, int64(s.Max()))
	case *metadata.Int64Statistics:
		out.least, out.greatest = integerAs(logical, s.Min()), integerAs(logical, s.Max())
	case *metadata.Float64Statistics:
		out.least, out.greatest = plan.Float(s.Min()), plan.Float(s.Max())
	case *metadata.ByteArrayStatistics:
		out.least, out.greatest = plan.Text(string(s.Min())), plan.Text(string(s.Max()))
	case *metadata.FixedLenByteArrayStatistics:
		out.least, out.greatest = integerAs(logical, bigEndian(s.Min())), integerAs(logical, bigEndian(s.Max()))
	}
	return out, nil
}

func integerAs(t schema.LogicalType, n int64) plan.Value {
	switch t := t.(type) {
	case schema.DecimalLogicalType:
		return plan.Decimal(n, int(t.Scale()))
	case schema.DateLogicalType:
		return plan.Days(n)
	case schema.TimestampLogicalType:
		return plan.Micros(n)
	}
	return plan.Int(n)
}

// bigEndian reads a two's complement number that fits in 64 bits.
func bigEndian(b []byte) int64 {
	n := int64(int8(b[0]))
	for _, digit := range b[1:] {
		n = n<<8 | int64(digit)
	}
	return n
}
