package script

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

const (
	// How often a query runs on shuffled rows: for a verdict, and in a search, whose result gets a verdict.
	shuffles, searchShuffles = 32, 6
	// maxSwaps is the most FROM clauses whose inputs are swapped one clause at a time.
	maxSwaps = 4
	// shuffleClause has a LIMIT because an engine may drop the ORDER BY of a subquery without one.
	shuffleClause = "ORDER BY random() LIMIT 2147483647"
)

// equivalentAnswers yields the reference's answers to scripts that mean the same as the case,
// each with how it was changed. A change that the engine refuses shows nothing, and is left out.
func (t *trial) equivalentAnswers(ctx context.Context) iter.Seq2[string, []plan.Row] {
	return func(yield func(string, []plan.Row) bool) {
		try := func(how string, c *plan.Case, runs int) bool {
			if c.SQL == t.c.SQL && slices.Equal(c.Setup, t.c.Setup) {
				return true
			}
			answers, _ := t.recallMany(ctx, c, runs)
			return all(answers, func(answer []plan.Row) bool { return yield(how, answer) })
		}
		for _, swap := range t.swappedJoins() {
			if !try("with the inputs of a join swapped", swap.apply(t.c), 1) {
				return
			}
		}
		if !try("with its rows shuffled", t.shuffledInputs().apply(t.c), t.shuffles()) {
			return
		}
		if !t.usesStoredOrder() {
			try("with its rows in the opposite order", t.reversed(ctx), 1)
		}
	}
}

// reproduce looks for an equivalent script on which the reference gives the answer, and says what it changed.
func (t *trial) reproduce(ctx context.Context, got []plan.Row) (how string) {
	t.Folded, t.NearZero = false, false
	for how, answer := range t.equivalentAnswers(ctx) {
		if t.same(got, answer) {
			return how
		}
	}
	return ""
}

// shuffles returns how many runs on shuffled rows take about as long as one query may.
func (t *trial) shuffles() int {
	most := shuffles
	if t.outer.Sought != "" {
		most = searchShuffles
	}
	return max(2, min(most, int(t.reference.Timeout/max(t.memory.slowest, 1))))
}

// input is a FROM clause, or what stands for one in an UPDATE, a DELETE or a MERGE.
type input struct {
	place
	sources []outline.Source
}

// inputs lists the FROM clauses whose order of rows is free, and reports whether there are others.
func (d *nondeterminism) inputs() (free []input, othersFixed bool) {
	for _, s := range d.read {
		var fixed []outline.Seq
		s.visit(outline.Visitor{Query: func(q *outline.Query, scope outline.Scope) {
			if d.order.fixesLimit(q, scope) {
				fixed, othersFixed = append(fixed, q.All), true
			}
			scope.CTEs = slices.Concat(scope.CTEs, q.CTEs)
			for _, scope.Block = range q.Arms {
				from := scope.Block.Clause("FROM").Body
				if len(from) > 0 && !slices.ContainsFunc(fixed, func(s outline.Seq) bool { return holds(s, from) }) {
					free = append(free, input{place{scope, s.position}, from.Sources()})
				}
			}
		}})
		if change, ok := s.nodes.Change(); ok {
			scope := outline.Scope{CTEs: change.With.Query().CTEs}
			free = append(free, input{place{scope, s.position}, change.From.Sources()})
		}
	}
	if othersFixed {
		// A view or a CTE may feed the scan whose order is fixed.
		free = slices.DeleteFunc(free, func(in input) bool {
			return len(in.sources) == 1 && (len(in.Defines) > 0 || in.position != d.read[0].position)
		})
	}
	return free, othersFixed
}

func holds(outer, inner outline.Seq) bool {
	return outer[0].Offset <= inner[0].Offset && inner.Last().To <= outer.Last().To
}

// usesStoredOrder reports whether the order in which rows are stored is part of the script's meaning.
func (d *nondeterminism) usesStoredOrder() bool {
	_, fixed := d.inputs()
	return fixed || d.has(d.reading.Probing.RowID)
}

// shuffledInputs has each table, view, file and list of VALUES give its rows in a random order.
func (d *nondeterminism) shuffledInputs() edits {
	all := edits{}
	inputs, _ := d.inputs()
	for _, in := range inputs {
		for _, source := range in.sources {
			if !canShuffle(source, in.Scope) {
				continue
			}
			wrap := profile.Around{Before: "(SELECT * FROM", After: shuffleClause + ")" + aliasOf(source)}
			all[in.position] = append(all[in.position], around(source.Table, wrap)...)
		}
	}
	return all
}

// canShuffle reports whether a source can stand in a subquery of its own.
func canShuffle(source outline.Source, scope outline.Scope) bool {
	first := source.Table[0]
	isJoin := first.Is("(") && !first.Inner.IsQuery()
	recurses := slices.ContainsFunc(scope.Defines, func(cte outline.CTE) bool {
		return cte.Recursive && source.Table.Mentions(cte.Name()) > 0
	})
	return !isJoin && !recurses && !first.Is("LATERAL", "UNNEST")
}

// aliasOf returns an AS clause with the name that the source goes by, if it has one.
func aliasOf(source outline.Source) string {
	name := source.Table.Last()
	if name.Is("(") {
		name = source.Table.At(len(source.Table) - 2)
	}
	if name.Name() == "" {
		return ""
	}
	return " AS " + name.Text
}

// swappedJoins returns changes that swap the first two inputs of one FROM clause each, and then of all.
func (d *nondeterminism) swappedJoins() (swaps []edits) {
	together := edits{}
	inputs, _ := d.inputs()
	for _, in := range inputs {
		if swap := swapped(in); swap != nil {
			swaps = append(swaps, edits{in.position: swap})
			together[in.position] = append(together[in.position], swap...)
		}
	}
	if len(swaps) > 1 {
		swaps = append(swaps[:min(len(swaps), maxSwaps)], together)
	}
	return swaps
}

// mirrored gives each kind of join for which there is one, with its inputs swapped.
var mirrored = map[string]string{
	",": ",", "JOIN": "JOIN", "INNER JOIN": "JOIN", "CROSS JOIN": "CROSS JOIN", "NATURAL JOIN": "NATURAL JOIN",
	"FULL JOIN": "FULL JOIN", "LEFT JOIN": "RIGHT JOIN", "RIGHT JOIN": "LEFT JOIN",
}

func swapped(in input) []outline.Edit {
	if len(in.sources) < 2 || in.Block == nil || selectsStar(in.Block) {
		return nil
	}
	left, right := in.sources[0], in.sources[1]
	kind := strings.Fields(strings.ToUpper(right.Join.String()))
	join, ok := mirrored[strings.Join(slices.DeleteFunc(kind, func(word string) bool { return word == "OUTER" }), " ")]
	// A comma binds more loosely than the JOIN that follows it.
	regroups := join == "," && len(in.sources) > 2 && !in.sources[2].Join.At(0).Is(",")
	if !ok || regroups {
		return nil
	}
	return []outline.Edit{
		left.Table.Replace(right.Table.String()), right.Join.Replace(join), right.Table.Replace(left.Table.String()),
	}
}

// selectsStar reports whether the order of a block's inputs may be that of its columns.
func selectsStar(b *outline.Block) bool {
	list, _ := b.Select()
	positional := list.Has("COLUMNS", "#")
	return len(list) == 0 || positional || slices.ContainsFunc(list.Split(","), func(item outline.Seq) bool {
		return item[0].Is("*")
	})
}
