package plan

import "slices"

// Node is a relational operator. Its output is a bag of rows: only the root
// promises an order (see [OrderOf]).
type Node interface {
	// Columns returns the output columns. Do not modify them.
	Columns() []Column
	rebuild(m *mapper) Node
}

// Scan reads columns of a table.
type Scan struct {
	Table *Table   `json:"table"`
	Cols  []Column `json:"cols"`
	// Sources names the table's column behind each of Cols.
	Sources []string `json:"sources"`
}

// Values is a list of rows, possibly none.
type Values struct {
	Cols []Column  `json:"cols"`
	Rows [][]*Expr `json:"rows"`
}

// Filter keeps the rows for which Cond is TRUE. Every conjunct sees every row.
type Filter struct {
	Input Node  `json:"input"`
	Cond  *Expr `json:"cond"`
}

// Item is a computed column.
type Item struct {
	Col  Column `json:"col"`
	Expr *Expr  `json:"expr"`
}

// Passes reports whether the item hands on an input column under its own id.
func (it Item) Passes() bool { return it.Expr.id == it.Col.ID }

// Pass returns items that hand on the columns under their own ids.
func Pass(cols ...Column) []Item {
	items := make([]Item, len(cols))
	for i, c := range cols {
		items[i] = Item{c, Ref(c)}
	}
	return items
}

// Project computes its items for each row. An item has a new id unless it
// passes a column on, and no id is output twice.
type Project struct {
	Input Node   `json:"input"`
	Items []Item `json:"items"`
}

// JoinKind says which rows a join returns.
type JoinKind string

// The join kinds. Semi and anti joins return the left columns only.
const (
	InnerJoin JoinKind = "inner"
	LeftJoin  JoinKind = "left"
	RightJoin JoinKind = "right"
	FullJoin  JoinKind = "full"
	CrossJoin JoinKind = "cross"
	SemiJoin  JoinKind = "semi"
	AntiJoin  JoinKind = "anti"
)

// PadsLeft reports whether the join fills left columns with NULL for unmatched rows.
func (k JoinKind) PadsLeft() bool { return k == RightJoin || k == FullJoin }

// PadsRight reports whether the join fills right columns with NULL for unmatched rows.
func (k JoinKind) PadsRight() bool { return k == LeftJoin || k == FullJoin }

// LeftOnly reports whether the join is a semi or anti join.
func (k JoinKind) LeftOnly() bool { return k == SemiJoin || k == AntiJoin }

// Join pairs the rows of two inputs. A null-aware anti join is an [AntiJoin]
// whose condition has the form (x = y) IS NOT FALSE.
type Join struct {
	Kind  JoinKind `json:"kind"`
	Left  Node     `json:"left"`
	Right Node     `json:"right"`
	// On is nil for a cross join, and only then.
	On *Expr `json:"on"`
	// Lateral lets Right read the left row. It needs an inner, left or cross join.
	Lateral bool `json:"lateral"`
}

// AsOfJoin pairs each left row with the one nearest right row among those for
// which On and Nearest hold.
type AsOfJoin struct {
	Left  Node `json:"left"`
	Right Node `json:"right"`
	// On is TRUE or a conjunction of equalities, each left = right.
	On *Expr `json:"on"`
	// Nearest is an inequality with its first argument from Left, its second from Right.
	Nearest *Expr `json:"nearest"`
	// Outer keeps unmatched left rows.
	Outer bool `json:"outer"`
}

// Aggregate groups rows. It returns its keys, which have new ids, and then its calls.
type Aggregate struct {
	Input Node   `json:"input"`
	Keys  []Item `json:"keys"`
	// Sets lists grouping sets as indexes into Keys. Nil is one set of all keys.
	Sets [][]int `json:"sets"`
	Aggs []Agg   `json:"aggs"`
}

// HasEmptySet reports whether the aggregate returns a row for an empty input.
func (n *Aggregate) HasEmptySet() bool {
	return len(n.Keys) == 0 || slices.ContainsFunc(n.Sets, func(set []int) bool { return len(set) == 0 })
}

// InEverySet reports whether key i is in all grouping sets.
func (n *Aggregate) InEverySet(i int) bool {
	return !slices.ContainsFunc(n.Sets, func(set []int) bool { return !slices.Contains(set, i) })
}

// Window appends one column for each call to its input.
type Window struct {
	Input Node  `json:"input"`
	Aggs  []Agg `json:"aggs"`
}

// Distinct removes duplicate rows.
type Distinct struct {
	Input Node `json:"input"`
}

// DistinctOn keeps the first row, by Order, for each value of On.
type DistinctOn struct {
	Input Node      `json:"input"`
	On    []*Expr   `json:"on"`
	Order []SortKey `json:"order"`
}

// SetKind is a set operation.
type SetKind string

// The set operations.
const (
	Union     SetKind = "union"
	Intersect SetKind = "intersect"
	Except    SetKind = "except"
)

// SetOp combines two inputs, whose columns match Cols by position.
type SetOp struct {
	Kind  SetKind  `json:"kind"`
	All   bool     `json:"all"`
	Left  Node     `json:"left"`
	Right Node     `json:"right"`
	Cols  []Column `json:"cols"`
}

// SortKey is one key of an ORDER BY.
type SortKey struct {
	Expr       *Expr `json:"expr"`
	Desc       bool  `json:"desc"`
	NullsFirst bool  `json:"nulls_first"`
}

// Sort orders the answer. Away from the root it changes nothing.
type Sort struct {
	Input Node      `json:"input"`
	Order []SortKey `json:"order"`
}

// NoLimit is the Count of a [Limit] that only has an offset.
const NoLimit = -1

// Limit sorts by its own Order, skips Offset rows and keeps Count. Among rows
// that tie, and so among all rows if Order is empty, any may be kept.
type Limit struct {
	Input  Node      `json:"input"`
	Order  []SortKey `json:"order"`
	Count  int64     `json:"count"`
	Offset int64     `json:"offset"`
}

// Unnest repeats each row once for each element of List, appended as Col.
type Unnest struct {
	Input Node   `json:"input"`
	List  *Expr  `json:"list"`
	Col   Column `json:"col"`
}

// CTEID identifies a [With] or a [Recursive] within one plan.
type CTEID int32

// CTEMode is the hint written on a CTE. It does not change the meaning.
type CTEMode string

// The hints.
const (
	PlainCTE        CTEMode = ""
	Materialized    CTEMode = "materialized"
	NotMaterialized CTEMode = "not materialized"
)

// With computes Def once, for the [CTERef]s in Body, and returns Body's rows.
type With struct {
	ID   CTEID   `json:"id"`
	Name string  `json:"name"`
	Mode CTEMode `json:"mode"`
	Def  Node    `json:"def"`
	Body Node    `json:"body"`
	// Pushed is an optimizer's note of the filters that it has already put
	// into Def. It has no meaning.
	Pushed []string `json:"pushed"`
}

// Recursive returns the rows of Anchor, and then those of Step, run until it
// gives no more. In Step, a [CTERef] to ID reads the previous round's rows.
// Without All, rows seen before are dropped.
type Recursive struct {
	ID     CTEID    `json:"id"`
	Name   string   `json:"name"`
	All    bool     `json:"all"`
	Anchor Node     `json:"anchor"`
	Step   Node     `json:"step"`
	Cols   []Column `json:"cols"`
}

// CTERef reads all columns of a CTE, by position, under new ids.
type CTERef struct {
	ID   CTEID    `json:"id"`
	Cols []Column `json:"cols"`
}
