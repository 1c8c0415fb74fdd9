package cut

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

// expressions puts an operand or a constant in place of what the brackets and operators show to be an expression.
func (st *statement) expressions() {
	outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
		if scope.Query == nil && (scope.Outer == nil || !st.changesRows()) {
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

// subtrees puts an operand, or a constant, in place of each expression.
func (st *statement) subtrees() {
	outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
		for _, expr := range scope.Expressions(run) {
			st.subtree(expr)
		}
	}}.Walk(st.nodes)
}

func (st *statement) subtree(expr outline.Seq) {
	operands := expr.Operands()
	for _, operand := range operands {
		st.edit(expr.Replace(operand.String()))
	}
	if len(operands) > 0 || expr.Last().Inner != nil {
		st.edit(expr.Replace("1"))
	}
	for _, operand := range operands {
		st.subtree(operand)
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
