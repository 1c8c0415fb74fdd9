package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

var (
	// collectors are the aggregates whose value depends on the order of their rows.
	collectors = words(`string_agg group_concat listagg list array_agg collect_list collect_set first last any_value arbitrary
		first_value last_value nth_value mode json_group_array json_group_object json_group_structure map_agg
		arg_min arg_max argmin argmax min_by max_by arg_min_null arg_max_null arg_min_nulls_last arg_max_nulls_last`)
	// numberings are the window functions that tell peers apart.
	numberings = words(`row_number ntile lag lead fill`)
	// rankings ignore their frame.
	rankings = words(`rank dense_rank rank_dense percent_rank cume_dist`)
	// sums are exact unless their argument is a float. Moments never are.
	sums    = words(`sum avg mean try_sum try_avg fsum favg kahan_sum sumkahan`)
	moments = words(`stddev std stddev_pop stddev_samp var variance var_pop var_samp var_sample var_population covar covar_pop covar_samp
		corr skewness kurtosis kurtosis_pop sem product geomean geometric_mean entropy weighted_avg wavg
		regr_avgx regr_avgy regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy`)
	// sorters hide the order of a list.
	sorters = words(`list_sort array_sort sort_array list_reverse_sort len length array_length size cardinality list_contains array_contains`)
)

// call is a function call, taken apart.
type call struct {
	name string
	// all runs from the name to the end of rest, which holds FILTER, OVER and the like.
	all, args, order, rest outline.Seq
	// over is the window: a name or a pair of brackets.
	over outline.Seq
}

func readCall(run outline.Seq, i int) call {
	c := call{name: run[i].Name(), args: run[i+1].Inner.Before("ORDER")}
	if inner := run[i+1].Inner; len(inner) > len(c.args)+2 {
		c.order = inner[len(c.args)+2:]
	}
	end := i + 2
	for end+1 < len(run) {
		if run[end].Is("WITHIN") && len(run.At(end+2).Inner) > 2 {
			c.order = run[end+2].Inner[2:]
			end++
		} else if run[end].Is("OVER") {
			c.over = run[end+1 : end+2]
		} else if !run[end].Is("FILTER", "IGNORE", "RESPECT") {
			break
		}
		end += 2
	}
	c.all, c.rest = run[i:end], run[i+2:end]
	return c
}

// filter returns the call's FILTER clause after a space, or nothing.
func (c call) filter() string {
	if i := c.rest.Index("FILTER"); i >= 0 {
		return " " + c.rest[i:i+2].String()
	}
	return ""
}

func (d *doubts) scanCall(run outline.Seq, i int, scope outline.Scope, position int) {
	c := readCall(run, i)
	if (collectors[c.name] || sums[c.name] || moments[c.name]) && run.At(i-1).Is(".") {
		d.opaque = "the chained call of " + c.name + "() may depend on the order of rows"
		return
	}
	if c.over != nil {
		d.scanWindow(c, scope, position)
	} else if collectors[c.name] && len(c.args) > 0 && (len(run) != len(c.all) || !sorters[scope.Outer.At(scope.At-1).Name()] || !listsAll(c.name)) {
		d.scanCollector(c, scope, position)
	}
	if (sums[c.name] || moments[c.name]) && len(c.args) > 0 {
		d.scanSum(c, scope, position)
	}
}

func listsAll(name string) bool {
	return name == "list" || name == "array_agg" || strings.HasPrefix(name, "collect_")
}

func (d *doubts) scanCollector(c call, scope outline.Scope, position int) {
	value := c.args.Before("IGNORE", "RESPECT").Split(",")
	if len(value) == 0 {
		return
	}
	if value[0][0].Is("DISTINCT") {
		value[0] = value[0][1:]
	}
	if c.name != "mode" && slices.ContainsFunc(sortKeys(c.order), value[0].Same) {
		return // tied rows give the same value
	}
	s := site{position: position, why: c.name + "() depends on the order of rows"}
	keys, last := "ORDER BY ", c.all[1].Inner.Before("IGNORE", "RESPECT")
	if len(c.order) > 0 {
		keys, last = ", ", c.order.Before("IGNORE", "RESPECT")
	}
	if len(last) == 0 {
		d.opaque = s.why
		return
	}
	s.shake = []outline.Edit{last.Append(keys + "random()")}
	by := func(direction string) string {
		e := last.Append(keys + value[0].String() + direction)
		e.From, e.To = e.From-c.all[0].Offset, e.To-c.all[0].Offset
		return outline.Apply(c.all.String(), e)
	}
	// Other engines accept an ORDER BY in some aggregates, and ignore it.
	if d.dialect != "duckdb" && !listsAll(c.name) && !strings.HasSuffix(c.name, "_value") && c.name != "string_agg" && c.name != "listagg" {
		d.opaque = s.why
	}
	if d.dialect != "duckdb" && len(c.order) == 0 {
		// Without keys, any two values may swap. Counting them does not rest on the engine's ORDER BY.
		count := func(arg string) string { return "count(" + arg + ")" + c.filter() }
		v := value[0].String()
		s.probe = probe(scope, "("+count("DISTINCT "+v)+" > 1 OR "+count(v)+" NOT IN (0, "+count("*")+"))")
	} else {
		s.probe = probe(scope, "("+by(" ASC NULLS FIRST")+" IS DISTINCT FROM "+by(" DESC NULLS LAST")+")")
	}
	d.sites = append(d.sites, s)
}

// window returns the brackets that define a window, and those of the named windows that they build on.
func window(over outline.Node, scope outline.Scope) (definitions []outline.Node) {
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

func (d *doubts) scanWindow(c call, scope outline.Scope, position int) {
	definitions := window(c.over[0], scope)
	s := site{position: position, why: c.name + "() may take tied rows in any order"}
	if len(definitions) == 0 {
		d.opaque = s.why
		return
	}
	var keys []outline.Seq
	byRows, key := false, d.randomKey(scope.Block)
	for _, definition := range definitions {
		spec := definition.Inner.Before("ROWS", "RANGE", "GROUPS")
		frame := definition.Inner[len(spec):]
		byRows = byRows || frame.At(0).Is("ROWS") && frame.Count(func(n outline.Node) bool { return n.Is("UNBOUNDED") }) < 2
		partition := spec.Before("ORDER")
		if i := partition.Index("BY"); i >= 0 {
			keys = append(keys, partition[i+1:].Split(",")...)
		}
		if order := spec[len(partition):]; len(order) > 2 {
			keys, s.shake = append(keys, sortKeys(order[2:])...), []outline.Edit{order.Append(", " + key)}
		} else if s.shake == nil {
			at := max(spec.Last().To, definition.End())
			s.shake = []outline.Edit{{From: at, To: at, Text: "ORDER BY " + key}}
		}
	}
	if numberings[c.name] || collectors[c.name] || byRows && !rankings[c.name] {
		s.probe = probe(scope, peers(append(keys, sortKeys(c.order)...)))
		if len(c.order) > 0 && byRows {
			s.probe = probe(scope, peers(keys))
		}
		d.sites = append(d.sites, s)
	}
}

// randomKey returns a key that puts a window's rows in a random order. DuckDB
// takes no draw there, so it gets a hash of the row, salted by the clock.
func (d *doubts) randomKey(b *outline.Block) string {
	if d.dialect != "duckdb" || b == nil {
		return "random()"
	}
	row := "*COLUMNS(*)"
	if group := b.Clause("GROUP").Body; len(group) > 0 {
		if group.Has("ALL", "ROLLUP", "CUBE", "GROUPING") || slices.ContainsFunc(group, func(n outline.Node) bool { return n.Kind == sqlread.Number }) {
			return "random()" // which leaves the query unjudged
		}
		row = group.String()
	}
	return "hash(concat_ws(',', " + row + ", now()))"
}

// scanSum notes an aggregate whose last digits depend on the order of additions.
// Its error grows with the size of the terms, not with that of the result.
func (d *doubts) scanSum(c call, scope outline.Scope, position int) {
	s := site{position: position, why: c.name + "() of floats depends on the order of rows"}
	arg, rest := c.args, " "+c.rest.String()
	if arg[0].Is("DISTINCT", "ALL") {
		arg = arg[1:]
	}
	scale := "(1 + abs(" + c.all.String() + "))"
	if sums[c.name] {
		s.probe = probe(scope, "max("+arg.String()+")"+rest)
		scale = c.name + "(abs(" + arg.String() + "))" + rest
	} else {
		d.floats = true
	}
	open := outline.Edit{From: c.all[0].Offset, To: c.all[0].Offset, Text: "("}
	s.shake = []outline.Edit{open, c.all.Append(fmt.Sprintf("+ (random() - 0.5) * 1e-13 * %s)", scale))}
	if open.Text = "CAST(printf('%.11e',"; d.dialect == "duckdb" || d.dialect == "spark" {
		s.snap = []outline.Edit{open, c.all.Append("+ 0e0) AS DOUBLE)")}
	} else {
		open.Text = "round("
		s.snap = []outline.Edit{open, c.all.Append(", 10)")}
	}
	if d.dialect == "spark" { // its printf spells NULL out
		s.snap[0].Text = "TRY_" + s.snap[0].Text
	}
	d.sites = append(d.sites, s)
}
