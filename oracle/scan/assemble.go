package scan

import (
	"errors"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/planfuzz/planfuzz/plan"
)

// assembler puts values together from some of their leaves. It reverses [striper].
type assembler struct {
	// rest holds, by leaf, the values that are not used yet. It is nil for a leaf that was not read.
	rest [][]parquet.Value
	err  error
}

// value takes the next value of c. Of a variant it keeps only the members, if any are given.
func (a *assembler) value(c *parquet.Column, members []string) plan.Value {
	if a.skipAbsent(c) {
		return plan.Null()
	}
	var v plan.Value
	var err error
	switch {
	case c.Leaf():
		v, err = logical(c, a.take(c.Index()))
	case isList(c):
		v = a.list(c.Columns()[0])
	case isVariant(c):
		v, err = unshred(a.members(c), members)
	default:
		v = a.members(c)
	}
	a.err = errors.Join(a.err, err)
	return v
}

func (a *assembler) members(c *parquet.Column) plan.Value {
	var names []string
	var items []plan.Value
	for _, field := range c.Columns() {
		if len(a.leavesUnder(field)) > 0 {
			names, items = append(names, field.Name()), append(items, a.value(field, nil))
		}
	}
	return plan.Struct(names, items)
}

func (a *assembler) list(repeated *parquet.Column) plan.Value {
	if a.skipAbsent(repeated) {
		return plan.List()
	}
	first := a.leavesUnder(repeated)[0]
	var items []plan.Value
	for {
		items = append(items, a.value(repeated.Columns()[0], nil))
		if rest := a.rest[first]; len(rest) == 0 || rest[0].RepetitionLevel() < repeated.MaxRepetitionLevel() {
			return plan.List(items...)
		}
	}
}

// skipAbsent reports whether c has no value here, and if so takes the NULL that each leaf has in its place.
func (a *assembler) skipAbsent(c *parquet.Column) bool {
	leaves := a.leavesUnder(c)
	if a.rest[leaves[0]][0].DefinitionLevel() >= c.MaxDefinitionLevel() {
		return false
	}
	for _, l := range leaves {
		a.take(l)
	}
	return true
}

func (a *assembler) take(leaf int) parquet.Value {
	v := a.rest[leaf][0]
	a.rest[leaf] = a.rest[leaf][1:]
	return v
}

// leavesUnder returns those leaves of c that were read.
func (a *assembler) leavesUnder(c *parquet.Column) []int {
	if c.Leaf() && a.rest[c.Index()] != nil {
		return []int{c.Index()}
	}
	var leaves []int
	for _, field := range c.Columns() {
		leaves = slices.Concat(leaves, a.leavesUnder(field))
	}
	return leaves
}
