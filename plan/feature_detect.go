package plan

import "slices"

// Features returns the features of a case's query and of the tables that it reads.
func Features(c *Case) []Feature {
	if c.Query == nil {
		return nil
	}
	d := detector{found: make([]Feature, 0, 24)}
	d.node(c.Query)
	d.add(Feature(c.Form), c.Form != "")
	slices.Sort(d.found)
	return d.found
}

type detector struct {
	found []Feature
	depth int // of subqueries and lateral joins
	joins int
	ctes  []CTEID // the With nodes seen
	reads []CTEID // the references seen
}

func (d *detector) add(f Feature, present bool) {
	if present && !slices.Contains(d.found, f) {
		d.found = append(d.found, f)
	}
}

func (d *detector) node(n Node) {
	d.operator(n)
	join, _ := n.(*Join)
	Map(n, Mapper{
		Input: func(in Node) Node {
			if join != nil && join.Lateral && in == join.Right {
				d.nested(in, Output(join.Left))
			} else {
				d.node(in)
			}
			return in
		},
		Expr:   func(e *Expr) *Expr { d.add("fallible", e.Fallible()); d.expr(n, e); return e },
		Column: func(c Column) Column { d.typ(c.Type); return c },
	})
}

func (d *detector) nested(query Node, parent ColumnSet) {
	free := Free(query)
	d.add("correlated", !free.Empty())
	d.add("deep_correlation", !free.SubsetOf(parent))
	d.depth++
	d.node(query)
	d.depth--
}

func (d *detector) operator(n Node) {
	switch n := n.(type) {
	case *Scan:
		t := n.Table
		d.add("parquet", len(t.Files) > 0)
		d.add("hive", slices.ContainsFunc(t.Files, func(f File) bool { return len(f.Partition) > 0 }))
		d.add("sort_order", t.SortedBy != "")
		d.add("past", len(t.Past) > 0)
		d.add("transaction", t.had(Begun))
		d.add("view", t.View)
		d.add("keys", len(t.Keys) > 0)
		d.add("large", len(t.Rows)*max(1, t.Repeat) > 2048)
	case *Values:
		d.add("values", true)
	case *Filter:
		_, overWindow := n.Input.(*Window)
		d.add("filter", true)
		d.add("qualify", overWindow)
	case *Join:
		d.add("inner_join", n.Kind == InnerJoin)
		d.add("outer_join", n.Kind.PadsLeft() || n.Kind.PadsRight())
		d.add("full_join", n.Kind == FullJoin)
		d.add("cross_join", n.Kind == CrossJoin)
		d.add("semi_join", n.Kind.LeftOnly())
		d.add("lateral", n.Lateral)
		d.joins++
		d.add("many_joins", d.joins >= 3)
	case *AsOfJoin:
		d.add("asof_join", true)
	case *Aggregate:
		d.add("aggregate", true)
		d.add("grouping_sets", n.Sets != nil)
		d.calls(n.Aggs, false)
	case *Window:
		d.add("window", true)
		d.calls(n.Aggs, true)
	case *Distinct:
		d.add("distinct", true)
	case *DistinctOn:
		d.add("distinct_on", true)
	case *SetOp:
		d.add(Feature(n.Kind), true)
		d.add("intersect_all", n.All && n.Kind == Intersect)
		d.add("except_all", n.All && n.Kind == Except)
	case *Sort:
		d.add("sort", true)
	case *Limit:
		d.add("limit", true)
		d.add("offset", n.Offset > 0)
		d.add("sort", len(n.Order) > 0)
	case *Unnest:
		d.add("unnest", true)
	case *With:
		d.ctes = append(d.ctes, n.ID)
		d.add("cte", true)
		d.add("materialized_cte", n.Mode != PlainCTE)
		d.add("volatile_cte", Volatile(n.Def))
		d.add("nested_cte", d.depth > 0)
	case *Recursive:
		d.add("recursive_cte", true)
		d.add("recursive_union", !n.All)
		d.add("nested_cte", d.depth > 0)
	case *CTERef:
		d.add("shared_cte", slices.Contains(d.ctes, n.ID) && slices.Contains(d.reads, n.ID))
		d.reads = append(d.reads, n.ID)
	}
}

func (d *detector) calls(aggs []Agg, window bool) {
	for i := range aggs {
		a := &aggs[i]
		d.add("distinct_aggregate", a.Distinct)
		d.add("filtered_aggregate", a.Filter != nil)
		d.add("ordered_aggregate", !window && len(a.Order) > 0)
		d.add("window_frame", a.Frame != nil)
		d.add("native", a.Native())
		d.add("fallible", a.Native())
	}
}

func (d *detector) expr(host Node, e *Expr) {
	if e.op == OpColumn {
		return
	}
	d.typ(e.typ)
	switch e.op {
	case OpCase, OpSimpleCase, OpCoalesce, OpNullIf:
		d.add("case", true)
	case OpCast, OpTryCast:
		d.add("cast", true)
	case OpLike:
		d.add("like", true)
	case OpAdd, OpSub, OpMul, OpDivide, OpDiv, OpMod, OpNeg:
		d.add("arithmetic", true)
	case OpNative:
		d.add("native", true)
	}
	d.add("volatile", e.Volatile())
	for _, a := range e.args {
		d.expr(host, a)
	}
	if e.query != nil {
		d.subquery(host, e)
	}
}

func (d *detector) subquery(host Node, e *Expr) {
	in := e.op == OpAny && e.Comparison() == OpEq
	_, filter := host.(*Filter)
	_, join := host.(*Join)
	d.add("subquery", true)
	d.add("scalar_subquery", e.op == OpScalar)
	d.add("exists", e.op == OpExists)
	d.add("in_subquery", in)
	d.add("row_in", len(e.args) > 1)
	d.add("quantified", !in && len(e.args) > 0)
	d.add("subquery_in_join", join)
	d.add("subquery_in_select", !join && !filter)
	var parent ColumnSet
	for _, input := range Inputs(host) {
		parent = parent.Union(Output(input))
	}
	d.nested(e.query, parent)
}

func (d *detector) typ(t Type) {
	row := t.Info()
	for _, f := range row.Features {
		d.add(f, true)
	}
	switch row.Kind {
	case KindList:
		d.typ(t.Elem())
	case KindStruct:
		for _, f := range t.Fields() {
			d.typ(f.Type)
		}
	}
}
