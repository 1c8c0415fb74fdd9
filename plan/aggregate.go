package plan

import "fmt"

// AggFunc names an aggregate function or a window function.
type AggFunc string

// Aggregates. Each can also run over a window. All skip NULL inputs.
const (
	Count     AggFunc = "count" // count(*) has no argument
	Sum       AggFunc = "sum"   // BIGINT for integers, DECIMAL(38,s) for decimals
	Avg       AggFunc = "avg"   // DOUBLE
	Min       AggFunc = "min"
	Max       AggFunc = "max"
	BoolAnd   AggFunc = "bool_and"
	BoolOr    AggFunc = "bool_or"
	StringAgg AggFunc = "string_agg" // text, literal separator; depends on order
)

// Functions that need a window.
const (
	RowNumber   AggFunc = "row_number"
	Rank        AggFunc = "rank"
	DenseRank   AggFunc = "dense_rank"
	PercentRank AggFunc = "percent_rank"
	CumeDist    AggFunc = "cume_dist"
	Ntile       AggFunc = "ntile" // literal count
	Lag         AggFunc = "lag"   // value [, literal offset [, default]]
	Lead        AggFunc = "lead"
	FirstValue  AggFunc = "first_value"
	LastValue   AggFunc = "last_value"
	NthValue    AggFunc = "nth_value" // value, literal position
)

// WindowOnly reports whether f is no aggregate.
func (f AggFunc) WindowOnly() bool { return f.Info().Class != Summarizing }

// Type returns the type of f applied to args, or an error if it does not take them, or is an engine's own.
func (f AggFunc) Type(args ...*Expr) (Type, error) {
	var first Type
	if len(args) > 0 {
		first = args[0].typ
	}
	t, ok := f.Info().infer(first, args)
	if !ok {
		return "", fmt.Errorf("%s does not take %v", f, typesOf(args))
	}
	return t, nil
}

// Agg is one call in an [Aggregate] or a [Window].
type Agg struct {
	Col      Column  `json:"col"`
	Func     AggFunc `json:"func"`
	Args     []*Expr `json:"args"`
	Distinct bool    `json:"distinct"`
	// Filter, if set, picks the rows that count. Args are evaluated for every row.
	Filter *Expr `json:"filter"`
	// Order is the call's own ORDER BY in an Aggregate, and the window's in a Window.
	Order []SortKey `json:"order"`
	// Partition and Frame belong to a Window only. A nil Frame is SQL's
	// default: from the start of the partition to the last peer.
	Partition []*Expr `json:"partition"`
	Frame     *Frame  `json:"frame"`
	// OwnOrder is the call's own ORDER BY in a Window. Only an engine gives it a meaning.
	OwnOrder []SortKey `json:"own_order"`
	// IgnoreNulls makes lag, lead and the Picking functions pass over rows whose argument is NULL.
	IgnoreNulls bool `json:"ignore_nulls"`
}

// Frame is a window frame. Start and End count from the current row: negative
// for PRECEDING, 0 for CURRENT ROW, and ±[Unbounded] for the partition's ends.
type Frame struct {
	Unit  FrameUnit `json:"unit"`
	Start int64     `json:"start"`
	End   int64     `json:"end"`
	// Exclude is "", "CURRENT ROW", "GROUP" or "TIES".
	Exclude string `json:"exclude"`
	// Offset, if set, takes the place of each number of rows or groups. Only an engine gives it a meaning.
	Offset *Expr `json:"offset"`
}

// HasOffset reports whether a bound is neither the current row nor an end of the partition.
func (f *Frame) HasOffset() bool {
	return f.Start != 0 && f.Start != -Unbounded || f.End != 0 && f.End != Unbounded
}

// FrameUnit is what a frame's offsets count.
type FrameUnit string

// The frame units. Offsets in a RANGE frame need one order key: a number, or a date
// or a timestamp, for which they count days.
const (
	Rows   FrameUnit = "ROWS"
	Range  FrameUnit = "RANGE"
	Groups FrameUnit = "GROUPS"
)

// Unbounded is the offset of UNBOUNDED FOLLOWING; its negation is UNBOUNDED PRECEDING.
const Unbounded = 1 << 40
