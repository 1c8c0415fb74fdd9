//go:build cgo

package finding_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/plan"
)

func crashInReader() error {
	return engine.Errorf(engine.Crashed, "boom\n  0: db::ListColumnData::fetch\n  1: db::Group::fetch\n  2: db::Table::fetch")
}

// byTwoWays crashes on an OFFSET with unused_columns: by way of join_order if there is a DISTINCT, and else of top_n.
func byTwoWays(crashes *int) func(engine.Request, *engine.Response) error {
	return func(req engine.Request, _ *engine.Response) error {
		way := "top_n"
		if has(req, "DISTINCT") {
			way = "join_order"
		}
		if !has(req, "OFFSET") || !on(req, way) || !on(req, "unused_columns") {
			return nil
		}
		*crashes++
		return crashInReader()
	}
}

func skipOneDistinct(n plan.Node) plan.Node { return skipOne(distinct(n)) }

func TestACrashInANestedColumnsReaderShrinksToThePlainestWayThere(t *testing.T) {
	f := process(t.Context(), t, onFaultyEngine(t, byTwoWays(new(int))), onTable(skipOneDistinct)).Finding
	if f == nil || !slices.Equal(f.Blame, []string{"top_n", "unused_columns"}) {
		t.Errorf("got %+v", f)
	}
}

func TestACrashInANestedColumnsReaderIsKnownByAnyWayThere(t *testing.T) {
	var crashes int
	p := onFaultyEngine(t, byTwoWays(&crashes))
	known := &finding.Bug{Cause: process(t.Context(), t, p, onTable(skipOne)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	crashes = 0
	if out := process(t.Context(), t, p, onTable(skipOneDistinct)); out.Repeat != known || crashes > 3 {
		t.Errorf("got %+v after %d crashes", out, crashes)
	}
}

func TestARaceThatMissesARunDoesNotSeemToNeedAKnownBugsSwitch(t *testing.T) {
	var runs int
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if has(req, "OFFSET") && on(req, "top_n") {
			return crashInReader()
		}
		if req.Settings["threads"] != "2" || !has(req, "DISTINCT") || !on(req, "join_order") {
			return nil
		}
		if !on(req, "top_n") {
			if runs++; runs == 1 {
				return nil
			}
		}
		return crashInReader()
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onTable(skipOne)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	c := onTable(distinct)
	c.Settings = onTwoThreads().Settings
	if out := process(t.Context(), t, p, c); out.Finding == nil || !slices.Equal(out.Finding.Blame, []string{"join_order"}) {
		t.Errorf("got %+v", out)
	}
}
