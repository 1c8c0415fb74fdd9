package cut

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// expressions puts an operand or a constant in place of what the brackets and operators show to be an expression.
func (st *statement) expressions() {
	outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
		if scope.Query == nil {
			return
		}
		if scope.Outer != nil && scope.Clause != "VALUES" {
			st.dropEach(run.Split(","))
		}
		top := scope.Outer == nil
		if top && scope.Clause == "SELECT" {
			run, _ = scope.Block.Select()
		}
		for _, item := range run.Split(",") {
			if scope.Clause == "SELECT" {
				item, _ = item.Alias()
			}
			if !top || scope.Clause != "FROM" && scope.Clause != "VALUES" {
				st.operands(item, scope.Clause == "SELECT" && top)
			}
		}
		for _, src := range run.Sources() {
			if top && scope.Clause == "FROM" && len(src.Condition) > 1 {
				st.edit(src.Condition.Replace("ON TRUE"))
				st.operands(src.Condition[1:], false)
			}
		}
	}}.Walk(st.nodes)
}

func (st *statement) dropEach(items []outline.Seq) {
	for from, to := range chunks(len(items)) {
		if edits, left := without(items, between(from, to)); left {
			st.edit(edits...)
		}
	}
}

func (st *statement) operands(expr outline.Seq, selected bool) {
	if selected && len(expr) > 1 {
		st.edit(expr.Replace("1"))
	}
	st.dropEach(expr.Split("AND", "OR"))
	for _, term := range expr.Split("AND", "OR") {
		st.dropEach(term.Split("+", "-", "*", "/", "%", "||"))
		for i, n := range term {
			whole := term[i : i+1]
			if n.Is("(") && term.At(i-1).To == n.Offset && term.At(i-1).Name() != "" {
				whole = term[i-1 : i+1]
				for end := i + 1; term.At(end).Is("FILTER", "OVER") && end+1 < len(term); end += 2 {
					whole = term[i-1 : end+2]
				}
			}
			if n.Inner.IsQuery() {
				st.edit(whole.Replace("(1)"))
				continue
			}
			for _, part := range n.Inner.Split(",", "WHEN", "THEN", "ELSE", "DISTINCT") {
				if part = part.Before("AS", "ORDER"); len(part) > 0 && !term.At(i-1).Is("OVER", "IN", "FILTER") {
					st.edit(whole.Replace(part.String()))
				}
			}
		}
	}
}

// subtrees puts a child in place of each expression of DuckDB's syntax tree. The
// tree only says where they stand: DuckDB's print of it is long, and not for older releases.
func (st *statement) subtrees() {
	if st.script.reader.Dialect != "duckdb" || len(st.body) == 0 || st.script.done {
		return
	}
	tree, err := st.script.reader.Front.Parse(st.script.ctx, st.body.String())
	if err != nil {
		return // the tokens must do
	}
	for _, e := range expressionsIn(tree) {
		st.children(e)
	}
}

// extent is where an expression stands in the text that was parsed.
type extent struct {
	from, to int
	children []extent
}

// expressionsIn returns the outermost expressions in a part of the tree.
func expressionsIn(part any) (found []extent) {
	switch part := part.(type) {
	case []any:
		for _, item := range part {
			found = append(found, expressionsIn(item)...)
		}
	case sqlread.Tree:
		for _, key := range slices.Sorted(maps.Keys(part)) {
			found = append(found, expressionsIn(part[key])...)
		}
		from, placed := integer(part["query_location"])
		length, _ := integer(part["query_location_length"])
		if class, ok := part["class"]; ok && placed {
			// An operator's own place may leave out its operands.
			e := extent{from: from, to: from + max(length, 1)}
			for _, child := range found {
				e.from, e.to = min(e.from, child.from), max(e.to, child.to)
			}
			if class != "TYPE" {
				e.children = found
			}
			return []extent{e}
		}
	}
	return found
}

func integer(v any) (int, bool) {
	number, _ := v.(json.Number)
	n, err := number.Int64()
	return int(n), err == nil && n < math.MaxInt32
}

func (st *statement) children(e extent) {
	at := func(e extent) outline.Seq { return covering(st.body, st.body[0].Offset+e.from, st.body[0].Offset+e.to) }
	if whole := at(e); len(whole) > 0 && len(e.children) > 0 {
		for _, child := range e.children {
			st.edit(whole.Replace(at(child).String()))
		}
		st.edit(whole.Replace("1"))
	}
	for _, child := range e.children {
		st.children(child)
	}
}

// covering returns the shortest run of nodes that holds the text between two offsets.
func covering(s outline.Seq, from, to int) outline.Seq {
	s = slices.DeleteFunc(slices.Clone(s), func(n outline.Node) bool { return n.To <= from || n.Offset >= to })
	if len(s) == 1 && s[0].Offset < from && to < s[0].To && s[0].Inner != nil {
		return covering(s[0].Inner, from, to)
	}
	return s
}

// numbers lowers whole numbers, such as the length of a range, by ever smaller steps.
func (st *statement) numbers() {
	each(st.body, func(run outline.Seq, i int) {
		n, err := strconv.Atoi(run[i].Text)
		if err != nil || n < 3 || run[i].Kind != sqlread.Number {
			return
		}
		lower := []int{1, 2, n / 10, n / 2}
		for step := n / 4; step > n/40; step /= 2 {
			lower = append(lower, n-step)
		}
		for _, m := range lower {
			if m > 0 {
				st.edit(run[i : i+1].Replace(strconv.Itoa(m)))
			}
		}
	})
}
