package errtext

import (
	"strings"
	"testing"
)

var crashes = []struct{ message, cause, class, frames string }{
	{
		"INTERNAL Error: Attempted to access index 3 within vector of size 3\n\nStack Trace:\n\n" +
			"/bin/x(db::InternalException::InternalException(std::string const&)+0x11) [0x418e311]\n" +
			"/bin/x() [0x2551e9c]\n" +
			"/bin/x(db::Row& db::vector<db::Row, true>::get<true>(unsigned long)+0x1) [0x1]\n" +
			"/lib/x.so(_ZN2db4Join4NextEv+0x62) [0x2b87d82]\n" +
			"/bin/x(db::Join::Next()+0x9) [0x2e81ea9]\n" +
			"/bin/x(void db::Scan<int>::Fill<long>(db::Chunk&)+0x9) [0x2e81ea9]\n" +
			"/bin/x(db::PipelineExecutor::Execute()+0x9) [0x2e81ea9]\n" +
			"/bin/x(db::Client::Query()+0x9) [0x2e81ea9]",
		"INTERNAL Error: Attempted to access index 3 within vector of size 3",
		"INTERNAL Error: Attempted to access index within vector of size", "db::Join::Next db::Scan::Fill",
	},
	{
		"panic: Join Error\ncaused by\nExternal error: panicked with message \"one argument\\n  left: 2\"",
		"panic: one argument", "panic: one argument", "",
	},
	{
		"panic: Join Error\n\nthread 'w' (7) panicked at /cargo/src/registry/core-sql-55.2.0/src/count.rs:655:9:\n" +
			"one argument\nstack backtrace:\n   0: core::panicking::panic_fmt\n             at /rustc/a.rs:1:2\n" +
			"   1: <sql::Count as sql::Accumulator>::update::{{closure}}\n   2: tokio::runtime::run",
		"panic: one argument", "panic: one argument", "core-sql/src/count.rs:655 sql::Count::update",
	},
	{
		"Optimizer rule 'prune' failed\ncaused by\nSchema error: No field named t.total.\nValid fields are a.",
		"Schema error: No field named t.total.", "Schema error: No field named", "prune",
	},
	{
		`No field named q."min(c) FILTER (WHERE d)". Did you mean 'q.x'?`,
		`No field named q."min(c) FILTER (WHERE d)". Did you mean 'q.x'?`, "No field named", "",
	},
	{"No field named __marker.", "No field named __marker.", "No field named", ""},
	{"left has Struct(x) whereas right has Int32", "left has Struct(x) whereas right has Int32", "left has whereas right has", ""},
	{
		"Check\ncaused by\nPlan: [\"" + strings.Repeat("Sort: [a@0] ", 40) + "\"] lacks the order [b@1]",
		"Plan: [...] lacks the order [...]", "Plan: lacks the order", "Check",
	},
	{
		"[INTERNAL_ERROR] key not found: b\n\tat java.base/java.util.Map.of(Map.java:1)\n" +
			"\tat org.x.Push$.$anonfun$toRight$3(Push.scala:9)\n\tat org.x.trees.Node.transform(Node.scala:1)",
		"[INTERNAL_ERROR] key not found: b", "[INTERNAL_ERROR] key not found:", "org.x.Push.toRight",
	},
	{
		"the worker died (exit status 2)\nSIGSEGV: segmentation violation\nPC=0x7f m=0",
		"the worker died (exit status 2): SIGSEGV: segmentation violation", "the worker died of segmentation fault", "",
	},
	{
		"the worker died (signal: segmentation fault (core dumped))",
		"the worker died (signal: segmentation fault (core dumped))", "the worker died of segmentation fault", "",
	},
	{"the worker died (signal: killed)", "the worker died (signal: killed)", "the worker was killed, as for lack of memory", ""},
	{
		"the worker died (signal: aborted)\nterminate called\n  what():  std::bad_cast",
		"the worker died (signal: aborted): what():  std::bad_cast", "the worker died: signal: aborted what : std::bad_cast", "",
	},
}

func TestCauseAndCrash(t *testing.T) {
	for _, tt := range crashes {
		class, frames := Crash(tt.message)
		if cause := Cause(tt.message); cause != tt.cause || class != tt.class || strings.Join(frames, " ") != tt.frames {
			t.Errorf("%s\n got %q, %q, %q\nwant %q, %q, %q", tt.message, cause, class, frames, tt.cause, tt.class, tt.frames)
		}
	}
}

func TestTheTypeIsNoPartOfACrash(t *testing.T) {
	for _, name := range []string{
		"Time64(ns)", "Binary", "LargeList(Int32)", "Interval(MonthDayNano)", "Boolean", "INTEGER[2]",
		"TIMESTAMP WITH TIME ZONE", "TIME WITH TIME ZONE", "TIMESTAMP_NS", "UUID", "MAP(INTEGER, BLOB)",
	} {
		if class, _ := Crash("List on type " + name + ", or datatype: " + name + ", or type in a key: " + name); class != "List on type or datatype: or type in key:" {
			t.Errorf("%s gives %q", name, class)
		}
	}
}

func TestTheComparisonIsNoPartOfACrash(t *testing.T) {
	for _, name := range []string{"Eq", "NotEq", "Lt", "LtEq", "Gt", "GtEq"} {
		if class, _ := Crash("Unsupported operator: " + name + ". Expected Equijoin"); class != "Unsupported operator: Expected Equijoin" {
			t.Errorf("%s gives %q", name, class)
		}
	}
}

func TestAColumnThatIsNamedAfterItsAggregateIsNoPartOfACrash(t *testing.T) {
	for _, name := range []string{"count(Int64(1))", "max(v.b)", "v.b"} {
		if class, _ := Crash("the field " + name + " is not the max of is_valid(x)"); class != "the field is not the max of is_valid" {
			t.Errorf("%s gives %q", name, class)
		}
	}
}

func FuzzCrash(f *testing.F) {
	for _, tt := range crashes {
		f.Add(tt.message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		class, frames := Crash(message)
		if strings.Contains(Cause(message)+class, "\n") || len(frames) > maxFrames {
			t.Errorf("got %q, %q, %q", Cause(message), class, frames)
		}
	})
}
