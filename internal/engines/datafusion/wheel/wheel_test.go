package wheel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/datafusion/fusiontest"
	"github.com/planfuzz/planfuzz/internal/engines/datafusion/wheel"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

func TestDataFusion(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	rule := "push_down_limit"
	if !slices.Contains(info.Switches, rule) {
		rule = "datafusion.optimizer.max_passes"
	}
	enginetest.Contract{
		Rule: rule, Query: "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Setting: "datafusion.execution.batch_size", Value: "2", With: "[['2']]", Without: "[['8192']]",
		ShowSetting: "SELECT value FROM information_schema.df_settings WHERE name = 'datafusion.execution.batch_size'",
		Endless:     "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n FROM r) SELECT count(*) FROM r",
		ReadCSV:     "CREATE EXTERNAL TABLE v STORED AS CSV LOCATION 'in.csv'",
	}.Test(t, e)
	fusiontest.Test(t, e)

	t.Run("a default-off setting can be blamed", func(t *testing.T) {
		const name = "datafusion.execution.parquet.pushdown_filters"
		req := engine.Request{SQL: "SHOW " + name, Settings: map[string]string{name: "true"}}
		enginetest.Want(t, e, req, "[['"+name+"' 'true']]")
		req.Off = []string{name}
		enginetest.Want(t, e, req, "[['"+name+"' 'false']]")
	})
	t.Run("the reference keeps the meaning of NOT IN", func(t *testing.T) {
		req := engine.Request{
			Setup: []string{"CREATE TABLE l AS VALUES (1), (2)", "CREATE TABLE r AS VALUES (2), (NULL)"},
			SQL:   "SELECT * FROM l WHERE column1 NOT IN (SELECT column1 FROM r)",
		}
		on, err := e.Run(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		req.Unoptimized = true
		enginetest.Want(t, e, req, fmt.Sprint(on.Answers[0]))
	})
	t.Run("a panic is a crash", func(t *testing.T) {
		// Releases 44 and 55 try to reserve this many centroids.
		req := engine.Request{SQL: "SELECT approx_percentile_cont(1, 0.5, 9223372036854775807)"}
		enginetest.WantFailure(t.Context(), t, e, req, engine.Crashed, "capacity overflow")
		_, err := e.Run(t.Context(), req)
		if _, frames := errtext.Crash(fmt.Sprint(err)); len(frames) == 0 || !strings.Contains(frames[0], ".rs:") {
			t.Errorf("frames %q: want the panic's place, from %v", frames, err)
		}
		enginetest.Want(t, e, engine.Request{SQL: "SELECT 1"}, "[[1]]")
	})
	t.Run("a rule that stays on is named", func(t *testing.T) {
		req := engine.Request{SQL: "SELECT coalesce(column1, 2) FROM (VALUES (1), (NULL))", Unoptimized: true}
		if kept := enginetest.Want(t, e, req, "[[1] [2]]").Kept; !slices.Equal(kept, []string{"simplify_expressions"}) {
			t.Errorf("kept %v", kept)
		}
		req.SQL = "SELECT 1"
		if kept := enginetest.Want(t, e, req, "[[1]]").Kept; len(kept) > 0 {
			t.Errorf("kept %v", kept)
		}
	})
	t.Run("a rule that breaks the plan has crashed", func(t *testing.T) {
		req := engine.Request{Setup: brokenPlan[:len(brokenPlan)-1], SQL: brokenPlan[len(brokenPlan)-1]}
		enginetest.WantFailure(t.Context(), t, e, req, engine.Crashed, "eliminate_group_by_constant")
		req.Steps = true
		resp, err := e.Run(t.Context(), req)
		if err != nil || len(resp.Steps) < 2 || !resp.Steps[len(resp.Steps)-1].Failed {
			t.Fatalf("got %+v, %v; want the last step to have failed", resp.Steps, err)
		}
		if rule := resp.Steps[len(resp.Steps)-1].Rule; rule != "eliminate_group_by_constant" {
			t.Errorf("the step that failed is %q", rule)
		}
		refused := engine.Request{SQL: "SELECT column1 IN (SELECT 1) FROM (VALUES (1)) ORDER BY EXISTS (SELECT 1)"}
		enginetest.WantFailure(t.Context(), t, e, refused, engine.Rejected, "")
	})
	t.Run("a bad value is no refusal", func(t *testing.T) {
		req := engine.Request{SQL: "SELECT regexp_like('a', 'a', column1) FROM (VALUES ('g'))"}
		enginetest.WantFailure(t.Context(), t, e, req, engine.Failed, "during planning")
	})
	t.Run("too large", func(t *testing.T) {
		wide := engine.Request{SQL: "SELECT repeat('x', 1000000) FROM range(1000)"}
		enginetest.WantFailure(t.Context(), t, e, wide, engine.TooLarge, "256 MiB")
	})
	if info.Version == "55.0.0" && info.Core != "datafusion crate 55.2.0" {
		t.Errorf("the crate is %q", info.Core)
	}
	if !slices.ContainsFunc(info.Functions, func(f engine.Function) bool { return f.Name == "md5" && f.Result == "VARCHAR" }) {
		t.Errorf("md5 is not among %v", info.Functions)
	}
}

var brokenPlan = []string{
	`CREATE TABLE t (b INTEGER)`,
	`SELECT b, CAST(b AS INTEGER) AS n FROM t GROUP BY b, CAST(b AS INTEGER)`,
}
