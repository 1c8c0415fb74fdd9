package shrink

import "github.com/planfuzz/planfuzz/plan"

// plainSelect offers the query without its form. For a DELETE or an UPDATE it also offers
// the SELECT of the rows that are picked, in which the condition has the same place.
func (p *proposer) plainSelect() {
	if p.c.Form == "" {
		return
	}
	plain := changed(p.c, func(c *plan.Case) { c.Form = "" })
	p.offer(plain)
	if change, _ := p.c.Change(); change != nil && change.Picked != nil { // the case is valid
		p.offer(plain.WithQuery(change.Picked))
	}
}
