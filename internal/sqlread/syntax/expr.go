package syntax

import (
	"reflect"
	"slices"
	"strings"
)

// Expr is an expression or a type. Class says which fields count.
type Expr struct {
	located
	Class string `json:"class"`
	Type  string `json:"type"`
	Alias string `json:"alias"`

	Literal Literal  `json:"literal"`
	Names   []string `json:"column_names"`
	Index   int      `json:"index"`

	Child    *Expr   `json:"child"`
	Children []*Expr `json:"children"`
	Left     *Expr   `json:"left"`
	Right    *Expr   `json:"right"`
	Input    *Expr   `json:"input"`
	Lower    *Expr   `json:"lower"`
	Upper    *Expr   `json:"upper"`
	Checks   []Check `json:"case_checks"`
	Else     *Expr   `json:"else_expr"`

	Try       bool   `json:"try_cast"`
	Target    *Expr  `json:"type_expr"`
	TypeName  string `json:"type_name"`
	Collation string `json:"collation"`

	Name         Name       `json:"qualified_name"`
	FunctionName string     `json:"function_name"`
	Schema       ignored    `json:"schema"`
	Catalog      ignored    `json:"catalog"`
	Operator     ignored    `json:"is_operator"`
	Arguments    []Argument `json:"arguments"`
	Distinct     bool       `json:"distinct"`
	Filter       *Expr      `json:"filter"`
	OrderBy      Modifier   `json:"order_bys"`
	ExportState  bool       `json:"export_state"`

	Partitions     []*Expr `json:"partitions"`
	Orders         []Order `json:"orders"`
	WindowFilter   *Expr   `json:"filter_expr"`
	Start          string  `json:"start"`
	End            string  `json:"end"`
	StartOffset    *Expr   `json:"start_expr"`
	EndOffset      *Expr   `json:"end_expr"`
	Exclusion      string  `json:"exclude_clause"`
	IgnoreNulls    bool    `json:"ignore_nulls"`
	HasIgnoreNulls ignored `json:"has_ignore_nulls"`

	SubqueryType string     `json:"subquery_type"`
	Subquery     *Statement `json:"subquery"`
	Comparison   string     `json:"comparison_type"`

	Relation         string        `json:"relation_name"`
	Exclude          []string      `json:"exclude_list"`
	QualifiedExclude []Column      `json:"qualified_exclude_list"`
	Replace          []Replacement `json:"replace_list"`
	Columns          bool          `json:"columns"`
}

// Literal is a constant as it was written.
type Literal struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Check is one WHEN of a CASE. The parser turns a simple CASE into comparisons.
type Check struct {
	When *Expr `json:"when_expr"`
	Then *Expr `json:"then_expr"`
}

// Argument is an argument of a call, perhaps named.
type Argument struct {
	Name string `json:"name"`
	Expr *Expr  `json:"expression"`
}

// Column is a qualified name in an EXCLUDE list.
type Column struct {
	Table  string `json:"table"`
	Column string `json:"column"`
}

// Replacement is an entry of a REPLACE list.
type Replacement struct {
	Name string `json:"key"`
	Expr *Expr  `json:"value"`
}

// Function returns the name that e calls, in lower case, or "" if e is no call.
func (e *Expr) Function() string { return strings.ToLower(e.FunctionName) }

// Args returns the arguments of a call.
func (e *Expr) Args() []*Expr {
	args := make([]*Expr, len(e.Arguments))
	for i, a := range e.Arguments {
		args[i] = a.Expr
	}
	return args
}

// Operands returns the expressions directly below e, outside its subquery.
func (e *Expr) Operands() []*Expr {
	all := slices.Concat(e.Children, e.Args(), e.Partitions,
		[]*Expr{e.Child, e.Left, e.Right, e.Input, e.Lower, e.Upper, e.Else, e.Filter, e.WindowFilter, e.StartOffset, e.EndOffset})
	for _, c := range e.Checks {
		all = append(all, c.When, c.Then)
	}
	for _, o := range slices.Concat(e.OrderBy.Orders, e.Orders) {
		all = append(all, o.Expr)
	}
	return slices.DeleteFunc(all, func(e *Expr) bool { return e == nil })
}

// Contains reports whether test holds for e or an expression below it,
// outside subqueries. A nil e contains nothing.
func (e *Expr) Contains(test func(*Expr) bool) bool {
	return e != nil && (test(e) || slices.ContainsFunc(e.Operands(), func(o *Expr) bool { return o.Contains(test) }))
}

// SameHead reports whether two expressions differ at most in their aliases and [Expr.Operands].
func (e *Expr) SameHead(o *Expr) bool {
	return e.Class == o.Class && e.Type == o.Type && e.Literal == o.Literal && e.Function() == o.Function() &&
		reflect.DeepEqual(e.head(), o.head())
}

func (e *Expr) head() []any {
	head := []any{e.Index, e.Try, e.Target, e.Collation, e.Distinct, e.ExportState, e.Filter == nil, e.WindowFilter == nil,
		len(e.Partitions), e.Start, e.End, e.Exclusion, e.IgnoreNulls, e.SubqueryType, e.Subquery, e.Comparison}
	for _, a := range e.Arguments {
		head = append(head, a.Name)
	}
	for _, o := range slices.Concat(e.OrderBy.Orders, e.Orders) {
		head = append(head, o.Direction, o.Nulls)
	}
	return head
}
