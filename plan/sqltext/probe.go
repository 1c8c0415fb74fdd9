package sqltext

import "github.com/planfuzz/planfuzz/plan"

// Probe is a small case that tells whether a build of an engine can express
// something. If the engine rejects it, use the dialect [Dialect.Without] its Name.
type Probe struct {
	Name string
	Case *plan.Case
	// CheckAnswer is set where builds differ, by design, in what the case
	// means. An answer that is not legal then counts as a rejection.
	CheckAnswer bool
}

// Probes returns the cases to run, unoptimized and in order, when an engine
// starts. One that fails [Dialect.Check] by then cannot be run, and has not passed.
func (d *Dialect) Probes() []Probe {
	var probes []Probe
	for _, name := range d.probes {
		if !d.lacks[string(name)] {
			probes = append(probes, d.newProbe(name))
		}
	}
	return probes
}

// newProbe returns a probe whose query is nil if there is none of that name.
// Each uses as little as it can beside what it names.
func (d *syntax) newProbe(name construct) Probe {
	k := &kit{has: d.has, ids: new(plan.IDs), tables: []*plan.Table{probeTable()}}
	if query := k.formProbe(plan.Form(name)); query != nil {
		return Probe{string(name), &plan.Case{Tables: k.tables, Query: query, Form: plan.Form(name)}, true}
	}
	query, checkAnswer := k.valueProbe(name)
	if query == nil {
		query, checkAnswer = k.operatorProbe(name), name == rereadDraws
	}
	return Probe{string(name), &plan.Case{Tables: k.tables, Query: query}, checkAnswer}
}

func probeTable() *plan.Table {
	return &plan.Table{
		Name:    "probe",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}, {Name: "b", Type: plan.Integer}},
		Rows:    []plan.Row{{plan.Int(1), plan.Int(0)}, {plan.Int(2), plan.Int(0)}},
	}
}

// kit builds the plan of one probe.
type kit struct {
	has    map[string]bool
	ids    *plan.IDs
	tables []*plan.Table
}

// scan reads the probe table: a is 1 and 2, and b is 0.
func (k *kit) scan() (n *plan.Scan, a, b *plan.Expr) {
	n = k.ids.Scan(k.tables[0])
	return n, plan.Ref(n.Cols[0]), plan.Ref(n.Cols[1])
}

func (k *kit) project(input plan.Node, exprs ...*plan.Expr) *plan.Project {
	n := &plan.Project{Input: input}
	for _, e := range exprs {
		n.Items = append(n.Items, plan.Item{Col: k.ids.Column("x", e.Type()), Expr: e})
	}
	return n
}

// column returns column a of the rows for which b equals the outer value, or of all if that is nil.
func (k *kit) column(outer *plan.Expr) plan.Node {
	n, a, b := k.scan()
	if outer == nil {
		return k.project(n, a)
	}
	return k.project(plan.Where(n, plan.Call(plan.OpEq, b, outer)), a)
}

func (k *kit) selfJoin(kind plan.JoinKind, comparison plan.Op) plan.Node {
	left, a, _ := k.scan()
	right, other, _ := k.scan()
	return &plan.Join{Kind: kind, Left: left, Right: right, On: plan.Call(comparison, a, other)}
}

func (k *kit) call(a plan.Agg) []plan.Agg {
	t, _ := a.Func.Type(a.Args...)
	a.Col = k.ids.Column("x", t)
	return []plan.Agg{a}
}

// stored reads a one-column Parquet table of type t that is held in these files.
func (k *kit) stored(t plan.Type, files ...plan.File) (*plan.Scan, *plan.Expr) {
	table, _ := (&plan.Table{Name: "stored", Columns: []plan.TableColumn{{Name: "v", Type: t}}}).WithFiles(files...)
	k.tables = []*plan.Table{table}
	n := k.ids.Scan(table)
	return n, plan.Ref(n.Cols[0])
}

func integer(n int64) *plan.Expr { return plan.Lit(plan.Int(n), plan.Integer) }

func double(f float64) *plan.Expr { return plan.Lit(plan.Float(f), plan.Double) }

func varchar(s string) *plan.Expr { return plan.Lit(plan.Text(s), plan.Varchar) }
