package gen

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

var formWeights = []weight{preparedForm, insertForm, deleteForm, updateForm}

func isForm(f plan.Feature) bool {
	return slices.ContainsFunc(formWeights, func(w weight) bool { return w.feature == f })
}

// makeRoomForForm turns off what a form in focus cannot go with, or fails if that is in focus too.
func (l levels) makeRoomForForm() error {
	for _, w := range formWeights {
		if l[w.feature] != favoured {
			continue
		}
		for _, other := range append([]weight{volatileQuery}, formWeights...) {
			if other != w && l[other.feature] == favoured {
				return fmt.Errorf("cannot focus on both %s and %s: no case has both", w.feature, other.feature)
			}
		}
		if changesRows(plan.Form(w.feature)) && l["parquet"] != favoured {
			l["parquet"] = off
		}
	}
	return nil
}

// chooseForm returns the form of one case, which is mostly none.
func (g *Generator) chooseForm(c *choices, db *database, m *mix) plan.Form {
	for _, w := range formWeights {
		if g.levels[w.feature] == favoured {
			return plan.Form(w.feature)
		}
	}
	// Each run of a form builds the database again.
	if db.long() || g.levels["volatile"] == favoured {
		return ""
	}
	for _, w := range formWeights {
		// A change to one table has no room for most features in focus.
		fits := !changesRows(plan.Form(w.feature)) || len(g.opt.Focus) == 0 && slices.ContainsFunc(db.tables, writable)
		if c.chance(m.share(w.feature, g.usual(w))) && fits {
			return plan.Form(w.feature)
		}
	}
	return ""
}

func changesRows(f plan.Form) bool { return f == plan.AsDelete || f == plan.AsUpdate }

func writable(t *plan.Table) bool { return len(t.Files) == 0 && !t.View && t.Repeat < 2 }

// draft writes a case in the form that it aims at, if its query suits that.
func (b *builder) draft() *plan.Case {
	var c *plan.Case
	if changesRows(b.aim.form) {
		c = b.db.with(b.returnable(b.change()).node)
	} else {
		c = b.db.with(b.query())
	}
	c.Form = b.aim.form
	if c.Form == plan.AsPrepared {
		c = b.interrupted(c)
	}
	if _, err := c.Change(); err != nil {
		c.Form = ""
	}
	return c
}

// change returns a table as a DELETE or an UPDATE leaves it.
func (b *builder) change() rel {
	t, _ := pickIf(b.choices, b.db.tables, writable)
	table := b.scanOf(cmp.Or(t, b.db.tables[0]))
	table.cols = slices.DeleteFunc(slices.Clone(table.cols), func(c plan.Column) bool { return !isComparable(c) })
	b.sources++
	picked := oneOf(b.choices, b.filter, b.subqueryFilter)(table)
	filter, ok := picked.node.(*plan.Filter)
	switch {
	case !ok:
		return projected(table, plan.Pass(table.cols...))
	case b.aim.form == plan.AsDelete:
		kept := b.where(table, plan.Call(plan.OpIsNotTrue, filter.Cond))
		return projected(kept, plan.Pass(table.cols...))
	}
	old, _ := b.column(table.scope, anyColumn)
	value := b.value(table.scope, old.Type, 2)
	if b.maySubquery(table.scope) && b.may(updateBySubquery) {
		if e := b.scalarSubquery(table.scope); e.Type() == old.Type {
			value = e
		}
	}
	others := slices.DeleteFunc(slices.Clone(table.cols), func(c plan.Column) bool { return c == old })
	updated := b.item(plan.Call(plan.OpCase, filter.Cond, value, plan.Ref(old)))
	return projected(table, append([]plan.Item{updated}, plan.Pass(others...)...))
}

// interrupted has the statement prepared while most tables still lack some of their rows or events.
func (b *builder) interrupted(c *plan.Case) *plan.Case {
	for i, t := range c.Tables {
		if !b.may(changedAfterPrepare) {
			continue
		}
		at := b.below(len(t.Rows) + 1)
		earlier := 0
		for earlier < len(t.Past) && t.Past[earlier].At < at {
			earlier++
		}
		paused, tables := *t, slices.Clone(c.Tables)
		paused.Past = slices.Insert(slices.Clone(t.Past), earlier, plan.Event{Kind: plan.Prepared, At: at})
		tables[i] = &paused
		if next := c.WithTables(tables...); plan.Validate(next) == nil {
			c = next
		}
	}
	return c
}
