package script

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
)

var (
	// collectors are the aggregates whose value depends on the order of their rows.
	collectors = words(`string_agg group_concat listagg list array_agg collect_list collect_set first last any_value
		arbitrary first_value last_value nth_value mode json_group_array json_group_object json_group_structure map_agg
		arg_min arg_max argmin argmax min_by max_by arg_min_null arg_max_null arg_min_nulls_last arg_max_nulls_last`)
	// listers are the collectors that give a list of all their values.
	listers = words(`list array_agg collect_list collect_set`)
	// obeyOrder are the collectors that obey an ORDER BY on any engine. Others may accept one and ignore it.
	obeyOrder = words(`list array_agg collect_list collect_set first_value last_value nth_value string_agg listagg`)
	// sorters hide the order of a list.
	sorters = words(`list_sort array_sort sort_array list_reverse_sort len length array_length size cardinality
		list_contains array_contains`)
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

// value returns the first argument, if any.
func (c call) value() outline.Seq {
	args := c.args.Before("IGNORE", "RESPECT").Before(",")
	if args.At(0).Is("DISTINCT", "ALL") {
		return args[1:]
	}
	return args
}

// filter returns the call's FILTER clause after a space, or nothing.
func (c call) filter() string {
	if i := c.rest.Index("FILTER"); i >= 0 {
		return " " + c.rest[i:i+2].String()
	}
	return ""
}

func (d *nondeterminism) scanCall(run outline.Seq, i int, at place) {
	c := readCall(run, i)
	adds := exactSums[c.name] || moments[c.name]
	if (collectors[c.name] || adds) && run.At(i-1).Is(".") {
		d.untestable = "the chained call of " + c.name + "() may depend on the order of rows"
		return
	}
	if c.over != nil {
		d.scanWindow(c, at)
	}
	if len(c.value()) == 0 {
		if c.name == "mode" {
			d.untestable = "mode() may give any of the most frequent values"
		}
		return
	}
	sorted := listers[c.name] && len(run) == len(c.all) && sorters[at.Outer.At(at.At-1).Name()]
	if c.over == nil && collectors[c.name] && !sorted {
		d.scanCollector(c, at)
	}
	if pickers[c.name] || listers[c.name] || len(c.order) > 0 || c.args[0].Is("DISTINCT") && c.name != "count" {
		d.merges(selectFrom(at.Scope, c.value().String(), "WHERE"))
	}
	if adds {
		d.scanSum(c, at)
	}
}

func (d *nondeterminism) scanCollector(c call, at place) {
	value := c.value().String()
	onlyValue := len(c.args.Split(",")) == 1 || obeyOrder[c.name]
	if c.name != "mode" && onlyValue && slices.ContainsFunc(sortKeys(c.order), c.value().Same) {
		return // tied rows give the same value
	}
	ch := choice{place: at, why: c.name + "() depends on the order of rows"}
	keys, last := "ORDER BY ", c.all[1].Inner.Before("IGNORE", "RESPECT")
	if len(c.order) > 0 {
		keys, last = ", ", c.order.Before("IGNORE", "RESPECT")
	}
	ordersAny := d.reading.Probing.OrdersAnyAggregate
	if len(last) == 0 || !ordersAny && !obeyOrder[c.name] {
		ch.untestable = true
		d.choices = append(d.choices, ch)
		return
	}
	ch.randomize = []outline.Edit{last.Append(keys + "random()")}
	sortedBy := func(direction string) string {
		e := last.Append(keys + value + direction)
		e.From, e.To = e.From-c.all[0].Offset, e.To-c.all[0].Offset
		return outline.Apply(c.all.String(), e)
	}
	differ := sortedBy(" ASC NULLS FIRST") + " IS DISTINCT FROM " + sortedBy(" DESC NULLS LAST")
	if !ordersAny && len(c.order) == 0 {
		// Without keys, any two values may swap. Counting them does not rest on the engine's ORDER BY.
		count := func(arg string) string { return "count(" + arg + ")" + c.filter() }
		differ = count("DISTINCT "+value) + " > 1 OR " + count(value) + " NOT IN (0, " + count("*") + ")"
	}
	ch.probe = probe(at.Scope, "("+differ+")")
	d.choices = append(d.choices, ch)
}
