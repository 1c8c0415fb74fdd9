// Package syntax gives types to the part of the host's JSON syntax tree that can
// be bound to a plan.
package syntax

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Decode reads the tree of one query, serialized without null and empty
// members. A member that has no field here is an error: passing over it could
// change the query's meaning.
func Decode(tree []byte) (*Query, error) {
	var top struct {
		Error      ignored     `json:"error"`
		Statements []Statement `json:"statements"`
	}
	if err := decodeStrictly(tree, &top); err != nil {
		if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			return nil, errors.New(describeMember(strings.Trim(name, `"`)))
		}
		return nil, fmt.Errorf("syntax of an unknown form (%w)", err)
	}
	if len(top.Statements) != 1 || top.Statements[0].Node == nil {
		return nil, errors.New("a query of several statements")
	}
	return top.Statements[0].Node, nil
}

func describeMember(name string) string {
	switch name {
	case "sample":
		return "SAMPLE"
	case "named_param_map", "identifier":
		return "a parameter"
	case "lhs", "syntax_type":
		return "a lambda"
	case "source", "pivots":
		return "PIVOT or UNPIVOT"
	case "key_targets":
		return "USING KEY"
	case "arg_orders":
		return "ORDER BY among a window function's arguments"
	case "expr":
		return "COLUMNS(...)"
	case "rename_list":
		return "* RENAME"
	case "query", "show_type":
		return "DESCRIBE, SHOW or SUMMARIZE"
	}
	return "the clause that the parser calls " + name
}

func decodeStrictly(data []byte, into any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	return d.Decode(into)
}

// ignored takes a member that has no bearing on the meaning.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

type located struct {
	Location ignored `json:"query_location"`
	Length   ignored `json:"query_location_length"`
}

// Name is a possibly qualified name.
type Name struct {
	Path []string `json:"path"`
}

// Statement wraps a query.
type Statement struct {
	Node *Query `json:"node"`
}

// Query is a SELECT, a set operation or the body of a recursive CTE.
type Query struct {
	Type      string     `json:"type"`
	Modifiers []Modifier `json:"modifiers"`
	With      struct {
		Map []CTE `json:"map"`
	} `json:"cte_map"`

	Select    []*Expr `json:"select_list"`
	From      *Table  `json:"from_table"`
	Where     *Expr   `json:"where_clause"`
	GroupBy   []*Expr `json:"group_expressions"`
	GroupSets [][]int `json:"group_sets"`
	Grouping  string  `json:"aggregate_handling"`
	Having    *Expr   `json:"having"`
	Qualify   *Expr   `json:"qualify"`

	SetOp    string   `json:"setop_type"`
	SetAll   bool     `json:"setop_all"`
	Children []*Query `json:"children"`

	CTEName  string   `json:"cte_name"`
	UnionAll bool     `json:"union_all"`
	Left     *Query   `json:"left"`
	Right    *Query   `json:"right"`
	Aliases  []string `json:"aliases"`
}

// CTE is one entry of a WITH clause.
type CTE struct {
	Name  string `json:"key"`
	Value struct {
		Aliases      []string `json:"aliases"`
		Materialized string   `json:"materialized"`
		Query        *Query   `json:"query_node"`
	} `json:"value"`
}

// Modifier is DISTINCT, ORDER BY or LIMIT.
type Modifier struct {
	Type       string  `json:"type"`
	DistinctOn []*Expr `json:"distinct_on_targets"`
	Orders     []Order `json:"orders"`
	Limit      *Expr   `json:"limit"`
	Offset     *Expr   `json:"offset"`
	LimitType  string  `json:"limit_type"`
}

// Order is one sort key.
type Order struct {
	Direction string `json:"type"`
	Nulls     string `json:"null_order"`
	Expr      *Expr  `json:"expression"`
}

// Table is an item of a FROM clause.
type Table struct {
	located
	Type    string   `json:"type"`
	Alias   string   `json:"alias"`
	Columns []string `json:"column_name_alias"`

	Name        Name    `json:"qualified_name"`
	TableName   ignored `json:"table_name"`
	SchemaName  ignored `json:"schema_name"`
	CatalogName ignored `json:"catalog_name"`

	Subquery   *Statement `json:"subquery"`
	Values     [][]*Expr  `json:"values"`
	Function   *TableCall `json:"function"`
	Ordinality string     `json:"with_ordinality"`

	Left      *Table   `json:"left"`
	Right     *Table   `json:"right"`
	Condition *Expr    `json:"condition"`
	JoinType  string   `json:"join_type"`
	RefType   string   `json:"ref_type"`
	Using     []string `json:"using_columns"`
	// RefType says whether the remaining members count.
	DelimFlipped  ignored `json:"delim_flipped"`
	Implicit      ignored `json:"is_implicit"`
	NearestCount  ignored `json:"nearest_count"`
	NearestOrder  ignored `json:"nearest_order_type"`
	NearestApprox ignored `json:"nearest_approx"`
}

// TableCall is the call of a table function. It keeps its JSON, from which
// the host can print it.
type TableCall struct {
	Expr *Expr
	JSON json.RawMessage
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *TableCall) UnmarshalJSON(data []byte) error {
	c.JSON = bytes.Clone(data)
	return decodeStrictly(data, &c.Expr)
}
