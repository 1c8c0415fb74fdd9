package bind

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

func (b *binder) from(t *syntax.Table, en env) relation {
	b.step()
	var r relation
	var name string
	switch t.Type {
	case "EMPTY":
		return relation{node: oneRow()}
	case "JOIN":
		return b.join(t, en)
	case "BASE_TABLE":
		r, name = b.baseTable(t.Name.Path, en)
	case "SUBQUERY":
		r, name = b.query(t.Subquery.Node, en), "unnamed_subquery"
	case "EXPRESSION_LIST":
		r = b.values(t.Values, &frame{env: en})
	case "TABLE_FUNCTION":
		r, name = b.tableFunction(t, en), t.Function.Expr.Function()
	default:
		refuse("a %s in FROM", words(t.Type))
	}
	r.cols = rename(r.cols, cmp.Or(t.Alias, name), t.Columns)
	return r
}

func oneRow() plan.Node { return &plan.Values{Rows: [][]*plan.Expr{{}}} }

// rename puts the columns in a table, under the aliases as far as those go.
// As in the host, a name that is taken gets a number.
func rename(cols []column, table string, aliases []string) []column {
	out, taken := slices.Clone(cols), map[string]bool{}
	for i := range out {
		name := out[i].name
		if i < len(aliases) {
			name = aliases[i]
		}
		out[i].table, out[i].name = table, name
		for n := 1; name != "" && taken[lower(out[i].name)]; n++ {
			out[i].name = name + "_" + strconv.Itoa(n)
		}
		taken[lower(out[i].name)] = true
	}
	return out
}

func (b *binder) baseTable(path []string, en env) (relation, string) {
	if len(path) == 1 {
		if r, ok := b.cteRef(path[0], en); ok {
			return r, path[0]
		}
	}
	for _, schema := range path[:len(path)-1] {
		b.schemas[lower(schema)] = true
	}
	stored := must(b.catalog.Relation(path))
	if stored.View == nil {
		return b.scan(stored), stored.Name
	}
	r := b.query(stored.View, env{})
	names := make([]string, len(stored.Columns))
	for i, c := range stored.Columns {
		names[i] = c.Name
	}
	if len(names) != len(r.cols) {
		refuse("the view %s, whose tables have changed", stored.Name)
	}
	r.cols = rename(r.cols, "", names)
	return r, stored.Name
}

func (b *binder) scan(stored *Relation) relation {
	n := b.ids.Scan(stored.Table)
	r := relation{node: n}
	for _, c := range stored.Columns {
		col := column{name: c.Name, refusal: c.Refusal}
		if c.Refusal == "" {
			col.value = refTo(n.Cols[stored.Table.Index(c.Name)], c.Type)
		}
		r.cols = append(r.cols, col)
	}
	return r
}

func (b *binder) values(written [][]*syntax.Expr, f *frame) relation {
	n := &plan.Values{Rows: make([][]*plan.Expr, len(written))}
	like := make([]column, len(written[0]))
	for j := range like {
		cells := make([]value, len(written))
		for i, row := range written {
			if len(row) != len(like) {
				refuse("VALUES with rows of different lengths")
			}
			cells[i] = b.expr(row[j], f)
		}
		// The host starts from NULL here, so a literal in the first row does not adapt.
		cells = b.castAll(cells, b.common(append([]value{null(nullType)}, cells...), false))
		for i, cell := range cells {
			n.Rows[i] = append(n.Rows[i], cell.expr)
		}
		like[j] = column{value: cells[0], name: "col" + strconv.Itoa(j)}
	}
	r := relation{node: n}
	n.Cols, r.cols = b.fresh(like)
	return r
}

func (b *binder) tableFunction(t *syntax.Table, en env) relation {
	call := t.Function.Expr
	name := call.Function()
	b.hostOnly("the table function %s", name)
	switch {
	case t.Ordinality == "WITH_ORDINALITY":
		refuse("WITH ORDINALITY")
	case b.catalog.Redefines(name):
		refuse("the macro %s", name)
	case name == "unnest":
		n := &plan.Unnest{Input: oneRow()}
		return relation{n, []column{{value: b.unnest(n, call.Args(), &frame{env: en}), name: name}}}
	}
	for _, arg := range call.Args() {
		if arg.Type == "COMPARE_EQUAL" && arg.Left.Class == "COLUMN_REF" {
			arg = arg.Right // an option
		}
		if arg.Contains(func(e *syntax.Expr) bool {
			return e.Class == "COLUMN_REF" || e.Class == "SUBQUERY" || e.Function() == "random"
		}) {
			refuse("the table function %s with arguments that are not constants", name)
		}
	}
	return b.scan(must(b.catalog.Call(t.Function)))
}
