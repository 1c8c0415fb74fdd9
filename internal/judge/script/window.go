package script

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

var (
	// numberings are the window functions that tell peers apart.
	numberings = words(`row_number ntile lag lead fill`)
	// rankings ignore their frame.
	rankings = words(`rank dense_rank rank_dense percent_rank cume_dist`)
)

// windowDefinitions returns the brackets that define a window, and those of the named windows that they build on.
func windowDefinitions(over outline.Node, scope outline.Scope) (definitions []outline.Node) {
	var named []outline.Seq
	if scope.Block != nil {
		named = scope.Block.Clause("WINDOW").Body.Split(",")
	}
	for range len(named) + 1 {
		if over.Is("(") {
			definitions, over = append(definitions, over), over.Inner.At(0)
		}
		i := slices.IndexFunc(named, func(entry outline.Seq) bool { return entry[0].Name() == over.Name() })
		if i < 0 {
			break
		}
		over = named[i].Last()
	}
	return definitions
}

// countsRows reports whether a frame may end between two peers.
func countsRows(frame outline.Seq) bool {
	unbounded := frame.Count(func(n outline.Node) bool { return n.Is("UNBOUNDED") })
	return frame.At(0).Is("ROWS") && unbounded < 2
}

func (d *nondeterminism) scanWindow(c call, at place) {
	definitions := windowDefinitions(c.over[0], at.Scope)
	ch := choice{place: at, why: c.name + "() may take tied rows in any order"}
	if len(definitions) == 0 {
		d.untestable = ch.why
		return
	}
	var keys []outline.Seq
	byRows, tieBreaker := false, d.randomKey(at.Block)
	for _, definition := range definitions {
		spec := definition.Inner.Before("ROWS", "RANGE", "GROUPS")
		byRows = byRows || countsRows(definition.Inner[len(spec):])
		partition := spec.Before("ORDER")
		if i := partition.Index("BY"); i >= 0 {
			keys = append(keys, partition[i+1:].Split(",")...)
		}
		order := spec[len(partition):]
		if len(order) > 2 {
			keys = append(keys, sortKeys(order[2:])...)
			ch.randomize = []outline.Edit{order.Append(", " + tieBreaker)}
		} else if ch.randomize == nil {
			end := max(spec.Last().To, definition.End())
			ch.randomize = []outline.Edit{{From: end, To: end, Text: "ORDER BY " + tieBreaker}}
		}
	}
	// With its value among the keys of its own ORDER BY, a call gives the same whichever peer comes first.
	sortsValue := len(c.value()) > 0 && slices.ContainsFunc(sortKeys(c.order), c.value().Same)
	collects := collectors[c.name] && (!sortsValue || c.name == "mode")
	if !numberings[c.name] && !collects && (!byRows || rankings[c.name]) {
		return
	}
	if !byRows {
		keys = append(keys, sortKeys(c.order)...)
	}
	ch.probe = probe(at.Scope, hasPeers(keys))
	if c.name == "mode" || len(c.args.Split(",")) > 1 && collects && !obeyOrder[c.name] {
		ch.probe = "" // its ties are among its arguments
	}
	d.choices = append(d.choices, ch)
}

// randomKey returns a key that puts a window's rows in a random order. An engine
// that takes no draw there gets a hash of the row, which changes with each run.
func (d *nondeterminism) randomKey(b *outline.Block) string {
	probing := d.reading.Probing
	if probing.RowHash.Before == "" || b == nil {
		return "random()"
	}
	row := probing.AllColumns
	if group := b.Clause("GROUP").Body; len(group) > 0 {
		if group.Has("ALL", "ROLLUP", "CUBE", "GROUPING") {
			return "random()" // which leaves the query unjudged
		}
		row = joined(groupKeys(b))
	}
	return probing.RowHash.Before + row + probing.RowHash.After
}
