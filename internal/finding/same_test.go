package finding

import (
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// inStepOf returns a fault that is proved to lie in a rule.
func inStepOf(rule string, symptom Symptom, conditions string) Cause {
	return Cause{Symptom: symptom, Step: rule, Basis: step.Proved, Blame: []string{rule}, Conditions: sorted(strings.Fields(conditions))}
}

func failing(cause Cause, message string, frames ...string) Cause {
	cause.Symptom, cause.Message, cause.Frames = errorSymptom, message, frames
	return cause
}

func TestWhichFaultsAreOneBug(t *testing.T) {
	wrong := func(conditions string) Cause { return inStepOf("r", wrongValues, conditions) }
	blameless := func(conditions string) Cause {
		return Cause{Symptom: wrongValues, Conditions: sorted(strings.Fields(conditions))}
	}
	narrow := func(cause Cause) Cause {
		cause.Narrow = true
		return cause
	}
	needing := func(cause Cause, blame ...string) Cause {
		cause.Blame = blame
		return cause
	}
	deep := func(rule, conditions string) Cause {
		return failing(inStepOf(rule, wrongValues, conditions), "x", "A::f", "A::g", "B::h")
	}
	suspected := func(symptom Symptom, conditions string, blame ...string) Cause {
		return Cause{Symptom: symptom, Step: "r", Basis: step.Suspected, Blame: blame, Conditions: sorted(strings.Fields(conditions))}
	}
	outside := func(conditions string, frames ...string) Cause {
		cause := failing(blameless(conditions), "x", frames...)
		cause.Basis = step.Outside
		return cause
	}
	segfault, _ := errtext.Crash("the worker died (signal: segmentation fault)")
	hang := func(blame ...string) Cause { return Cause{Symptom: hangSymptom, Blame: blame} }
	for _, test := range []struct {
		why  string
		a, b Cause
		same bool
	}{
		{"the scene does not count", wrong("join filter"), wrong("join sort cast"), true},
		{"a cast, where there is only an expression", wrong("filter parquet"), wrong("cast filter parquet"), false},
		{"two functions", wrong("call:abs filter"), wrong("call:% filter"), false},
		{"a function beside an operator", wrong("join offset"), wrong("call:abs join offset"), false},
		{"any function that fails", inStepOf("r", newError, "cast filter"), inStepOf("r", newError, "call:* filter"), true},
		{"an inner and an outer join", wrong("aggregate join keys"), wrong("aggregate keys outer_join"), false},
		{"groups and a total", wrong("aggregate correlated"), wrong("aggregate correlated total"), false},
		{"a draw, and a draw under OR", wrong("cte volatile_filter"), wrong("cte or volatile_filter"), false},
		{"two ways to a step that is always on", suspected(missingRows, "outer_join", "p", "q"), suspected(missingRows, "outer_join parquet", "p", "s"), true},
		{"a suspect that one of them blames", suspected(missingRows, "outer_join", "p", "q"), suspected(missingRows, "outer_join parquet", "p", "r"), false},
		{"a correlation, by two ways", suspected(missingRows, "correlated exists", "p", "q"), suspected(missingRows, "correlated exists", "p", "s"), false},
		{"a few rows, and many", wrong("window window_frame"), wrong("many_rows window window_frame"), false},
		{"one trigger, and no step", needing(failing(blameless("limit struct"), "x"), "p"), needing(failing(blameless("join struct"), "x"), "q"), false},
		{"one trigger in one check, and no step", outside("computed_key window", "r"), outside("computed_key try_cast window", "r"), true},
		{"one trigger, no step and no check", outside("computed_key window"), outside("computed_key try_cast window"), false},
		{"one trigger in two operators", failing(wrong("aggregate grouping_sets truth_test"), "x"), failing(wrong("distinct_on truth_test"), "x"), true},
		{"one trigger, and another beside it", failing(wrong("join struct"), "x"), failing(wrong("limit struct truth_test"), "x"), false},
		{"one trigger, and a flag", failing(wrong("computed_key window"), "x"), failing(wrong("computed_key flag:f join window"), "x"), false},
		{"one message under unrelated switches", needing(failing(wrong("correlated exists"), "x"), "p"), needing(failing(wrong("correlated exists"), "x"), "q"), false},
		{"another step", wrong("join offset"), inStepOf("s", wrongValues, "join offset"), false},
		{"a step that does one thing", narrow(wrong("join offset")), narrow(wrong("join unnest")), true},
		{"another rare construct", wrong("join offset"), wrong("join unnest"), false},
		{"a hazard, whatever is around it", wrong("nan join"), wrong("nan aggregate"), true},
		{"a shape that feeds the bug", wrong("offset join"), wrong("offset join aggregate"), true},
		{"a shape that decides", wrong("offset join"), wrong("offset join window"), false},
		{"lost rows and added rows", inStepOf("r", missingRows, "join"), inStepOf("r", extraRows, "join"), false},
		{"one operator, and two symptoms", inStepOf("r", extraRows, "filter window"), wrong("filter window"), false},
		{"two operators, and two symptoms", inStepOf("r", extraRows, "join window"), wrong("join window"), true},
		{"a window's own order", wrong("window"), wrong("own_order window"), false},
		{"a clause of a window is no second shape", inStepOf("r", extraRows, "join partition window"), wrong("partition window"), false},
		{"a clause of a window is no telling condition", suspected(missingRows, "own_order window", "p"), suspected(missingRows, "own_order window", "q"), false},
		{"a hazard in two clauses of a window", blameless("equal_twins window"), blameless("equal_twins partition window"), false},
		{"one check, and two clauses of a window", failing(wrong("window"), "x", "A::f"), failing(wrong("partition window"), "x", "A::f"), false},
		{"one key of a partition, and several", wrong("partition window"), wrong("partition partition_keys window"), false},
		{"a checkpoint, where there is only an expression", wrong("call:abs filter"), wrong("call:abs filter past_compact"), false},
		{"a subquery as the way to a join", wrong("in_list exists"), wrong("in_list join"), true},
		{"two kinds of subquery", wrong("exists"), wrong("scalar_subquery"), false},
		{"two ways to read a CTE twice", wrong("shared_cte union_all"), wrong("shared_cte join"), true},
		{"a draw in two places of one operator", wrong("join volatile_column"), wrong("join volatile_filter"), true},
		{"a draw at an inner and at an outer join", wrong("join keys volatile_filter"), wrong("outer_join volatile_filter"), false},
		{"a draw at a join and at a subquery", wrong("join volatile_filter"), wrong("exists volatile_filter"), false},
		{"a draw at two kinds of subquery", wrong("in_or_any volatile_filter"), wrong("correlated exists volatile_filter"), true},
		{"a draw at two kinds of join, and no step", blameless("join volatile_filter"), blameless("outer_join volatile_filter"), false},
		{"draws at two operators", wrong("volatile_column"), wrong("join volatile_filter"), false},
		{"a switch that may only set the scene", wrong("in_or_any"), Cause{Symptom: wrongValues, Blame: []string{"r", "s"}, Conditions: []string{"outer_join"}}, false},
		{"a false key in the planner", wrong("keys unique_nulls"), Cause{Symptom: extraRows, Conditions: []string{"distinct", "unique_nulls"}}, true},
		{"a false key beside another rare construct", wrong("offset unique_nulls"), Cause{Symptom: extraRows, Conditions: []string{"unique_nulls"}}, false},
		{"errors of two steps", failing(wrong("offset join"), "x"), failing(inStepOf("s", wrongValues, "offset join"), "y"), false},
		{"errors of two steps, with two rare constructs", failing(wrong("offset unnest"), "x"), failing(inStepOf("s", wrongValues, "offset unnest"), "y"), true},
		{"a false key in two rules", wrong("keys unique_nulls"), inStepOf("s", wrongValues, "keys unique_nulls"), false},
		{"a stale plan, and a rule that trusts it", wrong("join past_prepare prepared"),
			needing(inStepOf("s", wrongValues, "distinct past_prepare prepared"), "r", "s"), true},
		{"a key that UNNEST repeats", wrong("join unnest unnested_key"), blameless("distinct unnest unnested_key"), true},
		{"UNNEST and its key are one construct", suspected(missingRows, "outer_join unnest unnested_key", "p"),
			needing(blameless("window unnest unnested_key"), "q"), false},
		{"two checks, and one outer join", needing(failing(wrong("outer_join"), "x"), "q", "r"),
			needing(failing(inStepOf("s", wrongValues, "outer_join"), "y"), "q", "r", "s"), false},
		{"a later step with a shape of its own", needing(failing(wrong("struct union_all"), "x"), "q", "r"),
			needing(failing(inStepOf("s", wrongValues, "aggregate struct union_all"), "y"), "q", "r", "s"), false},
		{"two kinds of false key", wrong("unique_nulls"), blameless("unnest unnested_key"), false},
		{"one stack by way of two steps", needing(deep("r", "keys variant join"), "r", "t"), needing(deep("s", "keys variant"), "s", "t"), false},
		{"two messages, and only common shapes", needing(failing(wrong("struct union_all"), "x"), "q", "r"),
			needing(failing(wrong("struct union_all"), "y"), "q", "r", "s"), false},
		{"one message, one suspect, and other shapes", failing(suspected(wrongValues, "join union_all", "p"), "x"),
			failing(suspected(wrongValues, "join limit", "p", "q"), "x"), false},
		{"one rewrite of an expression", suspected(extraRows, "in_list or engine_type type:TIME", "r"), wrong("in_list engine_type type:BLOB"), true},
		{"one rule, and an operator", suspected(extraRows, "in_list join", "r"), wrong("in_list limit"), false},
		{"a correlation, with a switch and without", blameless("correlated aggregate"), needing(blameless("correlated aggregate"), "p"), false},
		{"a shape that decides, and no step", blameless("correlated join"), blameless("correlated join window"), false},
		{"two checks, and other shapes", needing(failing(wrong("struct union_all"), "x"), "q", "r"),
			needing(failing(inStepOf("s", wrongValues, "struct join"), "y"), "q", "r", "s"), false},
		{"one recipe, and two symptoms", suspected(wrongOrder, "join struct", "p", "q"), suspected(wrongValues, "join struct", "p", "q"), true},
		{"one switch, and two symptoms", suspected(wrongOrder, "join struct", "p"), suspected(wrongValues, "join struct", "p"), false},
		{"a lost order, with a switch and without", suspected(wrongOrder, "outer_join", "p"), suspected(wrongOrder, "outer_join"), true},
		{"a window in two kinds of subquery", suspected(missingRows, "correlated exists window"), suspected(missingRows, "correlated in_or_any window"), true},
		{"two kinds of subquery, and no proof", suspected(missingRows, "correlated exists"), suspected(missingRows, "correlated in_or_any"), false},
		{"one error of a step, in two scenes", failing(wrong("volatile_column parquet"), "x", "r"), failing(wrong("volatile_column recursive_cte"), "x", "r"), true},
		{"a form, and a plain query", wrong("join prepared"), wrong("join"), false},
		{"a form is no construct", suspected(missingRows, "prepared", "r"), suspected(extraRows, "prepared like", "r"), false},
		{"two errors of a correlated change", failing(wrong("correlated update"), "x"), failing(inStepOf("s", wrongValues, "correlated update"), "y"), false},
		{"two changes, by two subqueries", suspected(missingRows, "delete exists"), suspected(wrongValues, "update correlated in_or_any"), true},
		{"two changes, by two switches", suspected(missingRows, "delete correlated", "p"), suspected(extraRows, "delete correlated limit", "q"), false},
		{"a change that the planner mistakes, and a rule before it", suspected(missingRows, "delete exists"), wrong("correlated delete exists flag:f"), true},
		{"a change with a subquery, and one without", suspected(missingRows, "delete exists"), wrong("delete filter"), false},
		{"a change with a subquery, and a shape that decides", suspected(missingRows, "delete exists"), wrong("update scalar_subquery window"), false},
		{"a change with a subquery, and a total that makes one scalar", suspected(missingRows, "delete exists"), wrong("aggregate delete scalar_subquery total"), true},
		{"UNION and EXCEPT", wrong("set_operation union_distinct volatile_filter"), wrong("set_operation volatile_filter"), false},
		{"a stored index of a collated column", wrong("past_index past_reopen"), inStepOf("s", wrongValues, "collation past_index past_reopen"), false},
		{"one message in two places, and one function", failing(blameless("join offset"), "x", "a.rs:1"), failing(blameless("join offset"), "x", "b.rs:2"), false},
		{"two ways to a stored index", wrong("filter past_index past_reopen"), inStepOf("s", missingRows, "join past_index past_reopen"), true},
		{"two ways to an index in memory", wrong("filter past_index"), inStepOf("s", missingRows, "join past_index"), false},
		{"a reopened file, and no structure", wrong("filter past_reopen"), inStepOf("s", missingRows, "join past_reopen"), false},
		{"a stored index, and a rare construct", wrong("offset past_index past_reopen"), inStepOf("s", wrongValues, "offset past_index past_reopen"), false},
		{"two messages of a stored index", failing(wrong("past_index past_reopen"), "x"), failing(wrong("past_index past_reopen"), "y"), false},
		{"hangs that share two switches", hang("a", "b", "c"), hang("a", "b", "d"), true},
		{"hangs that share one", hang("a", "b"), hang("a", "c"), false},
		{"a filter and its negation", inStepOf("r", missingRows, "filter"), inStepOf("r", extraRows, "filter"), true},
		{"a filter over a CTE that loses rows, and one that adds some", inStepOf("r", missingRows, "cte filter"), inStepOf("r", extraRows, "cte filter"), false},
		{"rows and an error", wrong("join"), failing(wrong("join"), "oops"), false},
		{"one message for two types", failing(wrong("engine_type type:TIME"), "no", "r"), failing(wrong("engine_type type:BLOB"), "no", "r"), true},
		{"one message for two calls in one operator", failing(blameless("window call:ln"), "no"), failing(blameless("window call:upper"), "no"), true},
		{"one message for two calls alone", failing(blameless("call:ln"), "no"), failing(blameless("call:upper"), "no"), false},
		{"wrong rows for two types", wrong("engine_type type:TIME"), wrong("engine_type type:BLOB"), false},
		{"two crashes of one step, in two places", failing(wrong("large join"), "x", "a.cpp:1"), failing(wrong("large join"), "y", "b.cpp:2"), false},
		{"a LIMIT with an order, and one without", wrong("limit offset top_n"), wrong("limit offset"), false},
		{"one check in two functions", failing(wrong("aggregate call:first ordered_aggregate"), "x", "src/a.rs:1"),
			failing(wrong("aggregate call:last ordered_aggregate"), "x", "src/b.rs:2"), true},
		{"one check, and one function", failing(wrong("aggregate call:first ordered_aggregate"), "x", "src/a.rs:1"),
			failing(wrong("aggregate ordered_aggregate"), "x", "src/b.rs:2"), false},
		{"two functions, and two stacks", failing(blameless("call:lag large window"), "x", "A::f"), failing(blameless("call:median large window"), "x", "B::g"), false},
		{"a change with a trigger, and one without", failing(Cause{Step: "p", Blame: []string{"p"}, Conditions: []string{"delete", "in_list"}}, "x", "r"),
			failing(Cause{Step: "q", Blame: []string{"q"}, Conditions: []string{"delete", "join"}}, "x", "r"), false},
		{"a bare subquery, and another kind with more inside", needing(failing(wrong("correlated exists"), "x", "r")),
			needing(failing(inStepOf("s", wrongValues, "correlated scalar_subquery window"), "x", "s")), false},
		{"one kind of subquery in two steps", needing(failing(wrong("correlated exists limit"), "x", "r")),
			needing(failing(inStepOf("s", wrongValues, "correlated exists limit"), "x", "s")), false},
		{"one check in two functions, and nothing rare", failing(wrong("aggregate call:first"), "x", "src/a.rs:1"),
			failing(wrong("aggregate call:last"), "x", "src/b.rs:2"), false},
		{"one error in two kinds of subquery", needing(failing(wrong("correlated exists limit"), "x", "r")),
			needing(failing(inStepOf("s", wrongValues, "correlated limit scalar_subquery"), "x", "s")), true},
		{"two errors in two kinds of subquery", needing(failing(wrong("correlated exists limit"), "x", "r")),
			needing(failing(inStepOf("s", wrongValues, "correlated scalar_subquery window"), "x", "s")), false},
		{"one place and one flag", needing(failing(wrong("flag:f join"), "x", "a.rs:1"), "p", "r"), needing(failing(wrong("flag:f limit"), "x", "a.rs:1"), "q", "r"), true},
		{"one place, and unrelated switches", needing(failing(wrong("join"), "x", "a.rs:1"), "p", "r"), needing(failing(wrong("limit"), "x", "a.rs:1"), "q", "r"), false},
		{"one message for a list and a struct", failing(blameless("list set_operation"), "no"), failing(blameless("set_operation struct"), "no"), true},
		{"wrong rows for a list and a struct", blameless("list set_operation"), blameless("set_operation struct"), false},
		{"min and max of a NaN", blameless("aggregate nan"), blameless("aggregate call:max nan"), true},
		{"min and max of a number", blameless("aggregate"), blameless("aggregate call:max"), false},
		{"one construct's error, by two ways", failing(suspected(wrongValues, "aggregate join ordered_aggregate", "p"), "x"),
			failing(suspected(wrongValues, "aggregate ordered_aggregate", "q"), "x"), true},
		{"one construct's error, and a step that is proved", needing(failing(wrong("aggregate join ordered_aggregate"), "x"), "p"),
			failing(suspected(wrongValues, "aggregate ordered_aggregate", "q"), "x"), false},
		{"one construct's error, in two operators", failing(suspected(wrongValues, "large window", "p"), "x"),
			failing(suspected(wrongValues, "join large", "q"), "x"), false},
		{"one construct, and two deaths", failing(suspected(wrongValues, "join large", "p"), segfault),
			failing(suspected(wrongValues, "join large", "q"), segfault), false},
		{"min and max of an infinity", blameless("aggregate infinity"), blameless("aggregate call:max infinity"), true},
		{"max of an infinity, and any aggregate", blameless("aggregate"), blameless("aggregate call:max infinity"), false},
		{"a key, and a filter that picks no rows", outside("computed_key empty_table window", "r"), outside("computed_key empty_table filter window", "r"), false},
		{"a subquery, and no join for it to stand for", wrong("aggregate total"), wrong("aggregate scalar_subquery total"), false},
		{"a subquery, no join and no proof", suspected(extraRows, "aggregate total", "r"), suspected(extraRows, "aggregate scalar_subquery total", "r"), false},
		{"a stored and a built struct", wrong("outer_join struct"), wrong("built_struct outer_join struct"), false},
		{"one error of two changes", failing(wrong("case update"), "x"), failing(wrong("delete window"), "x"), true},
		{"one error of a change with a subquery, and one without", failing(wrong("case update"), "x"), failing(wrong("correlated exists update"), "x"), false},
		{"one trigger in a change with a subquery, and one without", failing(wrong("struct update"), "x"), failing(wrong("delete exists struct"), "x"), false},
		{"a rule that trips over two kinds of subquery", failing(wrong("correlated exists"), "x", "r"), failing(wrong("correlated join"), "x", "r"), false},
		{"a rule that trips over one kind of subquery", failing(wrong("correlated exists"), "x", "r"), failing(wrong("correlated exists join"), "x", "r"), true},
		{"two messages", failing(wrong("join"), "no field", "r"), failing(wrong("join"), "no table", "r"), false},
	} {
		if test.a.Same(&test.b) != test.same || test.b.Same(&test.a) != test.same {
			t.Errorf("%s: want %v both ways", test.why, test.same)
		}
	}
}

func TestAFormDoesNotMakeABugOneOfAStoredStructure(t *testing.T) {
	inMemory := inStepOf("r", wrongValues, "distinct past_index")
	reopened := inStepOf("r", wrongValues, "distinct past_index past_reopen")
	if !reopened.Same(&inMemory) || reopened.isFormOf(&inMemory) || !inMemory.isFormOf(&reopened) || !reopened.isFormOf(&reopened) {
		t.Error("want one bug, of which only the stored structure's fault is no form of the other")
	}
	if planted := (Cause{Faults: []string{"r/guard"}}); planted.isFormOf(&planted) {
		t.Error("a planted fault is known by its guard, and needs no form")
	}
}
