package plan

// IDs hands out column and CTE ids. The zero value starts at 1.
type IDs struct {
	column ColumnID
	cte    CTEID
}

// IDsAfter returns a source of ids that root does not use.
func IDsAfter(root Node) *IDs {
	ids := new(IDs)
	own := Mapper{Column: func(c Column) Column { ids.column = max(ids.column, c.ID); return c }}
	Walk(root, func(n Node) {
		Map(n, own)
		ids.cte = max(ids.cte, definedCTE(n))
	})
	return ids
}

func definedCTE(n Node) CTEID {
	switch n := n.(type) {
	case *With:
		return n.ID
	case *Recursive:
		return n.ID
	}
	return 0
}

// Column returns a column with a new id.
func (ids *IDs) Column(name string, t Type) Column {
	ids.column++
	return Column{ID: ids.column, Name: name, Type: t}
}

// Columns returns columns like cols, with new ids.
func (ids *IDs) Columns(cols []Column) []Column {
	out := make([]Column, len(cols))
	for i, c := range cols {
		out[i] = ids.Column(c.Name, c.Type)
	}
	return out
}

// CTE returns a new CTE id.
func (ids *IDs) CTE() CTEID {
	ids.cte++
	return ids.cte
}

// Scan returns a scan of all of t's columns.
func (ids *IDs) Scan(t *Table) *Scan {
	n := &Scan{Table: t, Cols: make([]Column, len(t.Columns)), Sources: make([]string, len(t.Columns))}
	for i, c := range t.Columns {
		n.Cols[i], n.Sources[i] = ids.Column(c.Name, c.Type), c.Name
	}
	return n
}

// Copy returns n with new ids for every column and CTE that it defines. The
// copy's columns match n's by position; outer references stay as they are.
func (ids *IDs) Copy(n Node) Node {
	refs := map[ColumnID]*Expr{}
	ctes := map[CTEID]CTEID{}
	renew := Mapper{Column: func(c Column) Column {
		if refs[c.ID] == nil {
			refs[c.ID] = Ref(ids.Column(c.Name, c.Type))
		}
		return Column{ID: refs[c.ID].id, Name: c.Name, Type: c.Type}
	}}
	Walk(n, func(n Node) {
		Map(n, Mapper{Column: func(c Column) Column { renew.Column(c); return c }})
		if id := definedCTE(n); id != 0 {
			ctes[id] = ids.CTE()
		}
	})
	renew.Expr = func(e *Expr) *Expr {
		return e.Transform(func(e *Expr) *Expr {
			if ref := refs[e.id]; ref != nil {
				return ref
			}
			return e
		})
	}
	return Transform(n, func(n Node) Node { return renameCTE(Map(n, renew), ctes) })
}

// CopyExpr returns e with a [IDs.Copy] of each of its subqueries.
func (ids *IDs) CopyExpr(e *Expr) *Expr { return e.MapQueries(ids.Copy) }

func renameCTE(n Node, ctes map[CTEID]CTEID) Node {
	switch n := n.(type) {
	case *With:
		c := *n
		c.ID = ctes[n.ID]
		return &c
	case *Recursive:
		c := *n
		c.ID = ctes[n.ID]
		return &c
	case *CTERef:
		if id, ok := ctes[n.ID]; ok {
			return &CTERef{ID: id, Cols: n.Cols}
		}
	}
	return n
}
