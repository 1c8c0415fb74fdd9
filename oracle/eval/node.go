package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (m *machine) node(n plan.Node) relation {
	out := m.operator(n)
	m.fit(len(out.rows))
	m.spend(1 + len(out.rows))
	return out
}

func (m *machine) operator(n plan.Node) relation {
	switch n := n.(type) {
	case *plan.Scan:
		return m.scan(n)
	case *plan.Values:
		return m.valuesList(n)
	case *plan.Filter:
		return m.filter(n)
	case *plan.Project:
		return m.project(n)
	case *plan.Join:
		return m.join(n, n.On)
	case *plan.AsOfJoin:
		return m.asOfJoin(n)
	case *plan.Aggregate:
		return m.aggregate(n)
	case *plan.Window:
		return m.window(n)
	case *plan.Distinct:
		in := m.node(n.Input)
		return relation{in.ids, m.combine(plan.Union, false, n.Columns(), in.rows, nil)}
	case *plan.DistinctOn:
		return m.distinctOn(n)
	case *plan.SetOp:
		left, right := m.node(n.Left), m.node(n.Right)
		return relation{m.columns(n.Cols), m.combine(n.Kind, n.All, n.Cols, left.rows, right.rows)}
	case *plan.Sort:
		return m.sort(n)
	case *plan.Limit:
		return m.limit(n)
	case *plan.Unnest:
		return m.unnest(n)
	case *plan.With:
		return m.withCTE(n.ID, m.node(n.Def).rows, n.Body)
	case *plan.Recursive:
		return m.recursive(n)
	case *plan.CTERef:
		return m.readCTE(n)
	}
	panic(undefined("the operator " + plan.OperatorName(n)))
}

func (m *machine) scan(n *plan.Scan) relation {
	t := n.Table
	rows := t.Rows
	if !slices.EqualFunc(n.Sources, t.Columns, func(name string, c plan.TableColumn) bool { return name == c.Name }) {
		rows = m.newRows(len(t.Rows), len(n.Cols))
		for i, name := range n.Sources {
			source := t.Index(name)
			for r, row := range t.Rows {
				rows[r][i] = row[source]
			}
		}
	}
	if t.Repeat > 1 && len(rows) > 0 {
		m.fit(t.Repeat)
		m.fit(len(rows) * t.Repeat)
		rows = slices.Repeat(rows, t.Repeat)
	}
	return relation{m.columns(n.Cols), rows}
}

func (m *machine) newRows(count, width int) []plan.Row {
	rows, values := m.rows.take(count), m.values.take(count*width)
	for i := range rows {
		rows[i] = values[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

func (m *machine) valuesList(n *plan.Values) relation {
	rows := m.newRows(len(n.Rows), len(n.Cols))
	for r, exprs := range n.Rows {
		for i, e := range exprs {
			rows[r][i] = m.expr(e)
		}
	}
	return relation{m.columns(n.Cols), rows}
}

func (m *machine) filter(n *plan.Filter) relation {
	if cross, ok := n.Input.(*plan.Join); ok && cross.Kind == plan.CrossJoin {
		// FROM a, b WHERE .. is an inner join, and need not hold every pair.
		return m.join(cross, n.Cond)
	}
	in := m.node(n.Input)
	out := m.rows.take(len(in.rows))[:0]
	for _, row := range in.rows {
		if m.bind(in.ids, row); m.holds(n.Cond) {
			out = append(out, row)
		}
	}
	return relation{in.ids, out}
}

// holds reports whether a condition, if there is one, is TRUE for the current row.
func (m *machine) holds(cond *plan.Expr) bool { return cond == nil || decisive(m.expr(cond)).IsTrue() }

func (m *machine) project(n *plan.Project) relation {
	return m.compute(m.node(n.Input), n.Items)
}

func (m *machine) compute(in relation, items []plan.Item) relation {
	ids := m.ids.take(len(items))[:0]
	for i := range items {
		ids = m.declare(ids, items[i].Col.ID)
	}
	rows := m.newRows(len(in.rows), len(items))
	for r, row := range in.rows {
		m.bind(in.ids, row)
		for i := range items {
			rows[r][i] = m.expr(items[i].Expr)
		}
	}
	return relation{ids, rows}
}

func (m *machine) unnest(n *plan.Unnest) relation {
	in := m.node(n.Input)
	out := m.rows.take(2 * len(in.rows))[:0]
	for _, row := range in.rows {
		m.bind(in.ids, row)
		for _, item := range decisive(m.expr(n.List)).Items() {
			out = append(out, append(widen(&m.values, row, 1), item))
		}
		m.fit(len(out))
	}
	return relation{m.declare(widen(&m.ids, in.ids, 1), n.Col.ID), out}
}
