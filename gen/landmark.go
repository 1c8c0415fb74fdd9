package gen

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// A landmark is a column of which an engine knows or stores something that it does for few.
// The odds of such a column and of a query that depends on it would multiply, so queries seek it out.
type landmark struct {
	tableColumn
	// users are the operators that may rely on what is special, if they stand on its scan.
	users []unaryOperator
}

type tableColumn struct {
	table  *plan.Table
	column int
}

// survey lists a database's landmarks: a column once for each thing that is special about it.
func (db *database) survey() {
	for _, t := range db.tables {
		for j, c := range t.Columns {
			if len(t.Rows) < 2 || !c.Type.Kind().Scalar() {
				continue
			}
			for _, users := range db.rarities(t, c) {
				db.landmarks = append(db.landmarks, landmark{tableColumn{t, j}, users})
			}
		}
	}
}

func (db *database) rarities(t *plan.Table, c plan.TableColumn) (users [][]unaryOperator) {
	add := func(special bool, times int, operators ...unaryOperator) {
		if special {
			users = append(users, slices.Repeat([][]unaryOperator{operators}, times)...)
		}
	}
	lookup, lookups, limit, aggregate := (*builder).lookup, (*builder).lookups, (*builder).limit, (*builder).aggregate
	for _, e := range t.Past {
		add(e.Column == c.Name && e.Kind == plan.Indexed, 2, lookup, lookups, lookups)
		add(e.Column == c.Name && e.Kind != plan.Indexed, 1, lookup, limit, aggregate)
	}
	keyed := slices.ContainsFunc(t.Keys, func(k plan.Key) bool { return slices.Contains(k.Columns, c.Name) })
	add(keyed, 1, lookup, limit, aggregate, (*builder).distinct, (*builder).probed)
	values := columnOf(t.Rows, t.Index(c.Name))
	add(keyed && slices.ContainsFunc(values, plan.Value.IsNull), 3, limit, limit, aggregate, (*builder).window)
	cased := func(v plan.Value) bool { return !v.IsNull() && strings.ToUpper(v.Text()) != v.Text() }
	add(c.Type == plan.Varchar && slices.ContainsFunc(values, cased), 3, natively((*builder).matches))
	drifts := slices.ContainsFunc(t.Files, func(f plan.File) bool {
		return !slices.Contains(f.Columns, plan.Field{Name: c.Name, Type: c.Type})
	})
	add(drifts, 1, lookup, lookups, (*builder).filter, aggregate)
	add(t.SortedBy == c.Name, 2, limit, aggregate, (*builder).window)
	add(isRanked(c.Type), 3, natively((*builder).callFilter), natively((*builder).callTests), natively((*builder).callTests), lookup)
	add(t == db.large && c.Name == t.Columns[0].Name, 12) // its rows may be sorted by it
	return users
}

// origin returns the table and the position that a column is scanned from.
func (b *builder) origin(c plan.Column) (tableColumn, bool) {
	for _, scan := range b.scans {
		if j := slices.Index(scan.Cols, c); j >= 0 {
			return tableColumn{scan.Table, j}, true
		}
	}
	return tableColumn{}, false
}

// values returns those that the column has or had, NULL aside.
func (l tableColumn) values() []plan.Value {
	values := columnOf(l.table.Rows, l.column)
	for _, e := range l.table.Past {
		if e.Column == l.table.Columns[l.column].Name {
			values = append(values, e.Value)
		}
	}
	return slices.DeleteFunc(values, plan.Value.IsNull)
}

// held returns a literal that a scanned column has or had. Its ends count double, since statistics keep them.
func (b *builder) held(c plan.Column) (*plan.Expr, bool) {
	from, ok := b.origin(c)
	if !ok || !isScalar(c) {
		return nil, false
	}
	values := from.values()
	if len(values) == 0 {
		return nil, false
	}
	values = append(values, slices.MinFunc(values, c.Type.Compare), slices.MaxFunc(values, c.Type.Compare))
	return plan.Lit(pick(b.choices, values), c.Type), true
}

// likely returns a literal that the column holds, if its table is known, or else might.
func (b *builder) likely(c plan.Column) *plan.Expr {
	if e, ok := b.held(c); ok {
		return e
	}
	return b.literal(c.Type)
}

// mayStep now and then moves a literal to its neighbour, which a coarser type would round back.
func (b *builder) mayStep(e *plan.Expr) *plan.Expr {
	if !b.chance(25) && (e.Type() != plan.Double || !b.chance(30)) {
		return e
	}
	v, step := e.Value(), oneOf[int64](b.choices, 1, -1)
	switch v.Kind() {
	case plan.KindInt:
		v = plan.Int(v.Int() + step)
	case plan.KindDouble:
		v = plan.Float(v.Float() + float64(step)/4)
	case plan.KindDate:
		v = plan.Days(v.Time().Unix()/(24*60*60) + step)
	case plan.KindTimestamp:
		v = plan.Micros(v.Time().UnixMicro() + step)
	}
	if !e.Type().Holds(v) {
		return e
	}
	return plan.Lit(v, e.Type())
}
