package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// past drops the events of table i, and moves each after all rows, where it splits no INSERT.
func (p *proposer) past(i int) {
	t := p.c.Tables[i]
	for fewer := range shorter(t.Past) {
		p.table(i, changed(t, func(t *plan.Table) { t.Past = fewer }))
	}
	for j, e := range t.Past {
		e.At = len(t.Rows)
		p.table(i, changed(t, func(t *plan.Table) { t.Past = with(t.Past, j, e) }))
	}
}

// inheritPast drops the tables that no scan reads, and gives the last other one what happened to the whole database in their time.
func (p *proposer) inheritPast() {
	kept := scannedTables(p.c.Tables, p.c.Query)
	if len(kept) == 0 {
		return
	}
	last := len(kept) - 1
	var inherited []plan.Event
	for _, t := range p.c.Tables {
		for _, e := range t.Past {
			if e.Column == "" && !slices.Contains(kept, t) {
				inherited = append(inherited, plan.Event{Kind: e.Kind, At: len(kept[last].Rows)})
			}
		}
	}
	if len(inherited) > 0 {
		heir := changed(kept[last], func(t *plan.Table) { t.Past = slices.Concat(t.Past, inherited) })
		p.offer(p.c.WithTables(with(kept, last, heir)...))
	}
}

// withRows keeps the rows at some positions. An event stays between the same rows, or goes with the one that it changes.
func withRows(t *plan.Table, kept []int) *plan.Table {
	out := *t
	out.Rows, out.Past = pick(t.Rows, kept), nil
	for _, e := range t.Past {
		at, stays := slices.BinarySearch(kept, e.At)
		if e.Kind == plan.Updated && !stays || e.Kind == plan.Deleted && at == len(kept) {
			continue
		}
		e.At = at
		out.Past = append(out.Past, e)
	}
	return &out
}
