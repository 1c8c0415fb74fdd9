package gen_test

import (
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestFocus(t *testing.T) {
	sets := [][]plan.Feature{{"volatile", "parquet"}, {"recursive_cte", "limit"}, {"variant", "outer_join", "aggregate"}}
	for _, f := range plan.AllFeatures() {
		sets = append(sets, []plan.Feature{f.Name})
	}
	for _, focus := range sets {
		opt := gen.Options{Focus: focus, Restores: true}
		switch focus[0] {
		case "native", "engine_type", "past", "transaction", "prepared", "insert", "delete", "update":
			opt.Dialect, opt.Functions, opt.Types = sqltext.DuckDB(), functions, types
		case "sort_order":
			opt.Dialect, _ = sqltext.Named("datafusion")
		}
		if got := percent(cases(t, opt, 40), has(focus...)); got < 80 {
			t.Errorf("focus %v: only %.0f%% of cases have it", focus, got)
		}
	}
}

func TestWithout(t *testing.T) {
	var everything []plan.Feature
	for _, f := range plan.AllFeatures() {
		everything = append(everything, f.Name)
		all := cases(t, gen.Options{Without: []plan.Feature{f.Name}}, 80)
		if got := percent(all, has(f.Name)); got > 0 {
			t.Errorf("without %s: %.0f%% of cases have it", f.Name, got)
		}
		bare := func(c *plan.Case) bool { operators, _ := c.Size(); return operators == 1 }
		if got := percent(all, bare); got > 20 {
			t.Errorf("without %s: %.0f%% of cases are a bare scan", f.Name, got)
		}
	}
	for _, c := range cases(t, gen.Options{Without: everything}, 80) {
		if got := plan.Features(c); len(got) > 0 {
			t.Errorf("without any feature, a case has %v", got)
		}
	}
}

func TestBadOptions(t *testing.T) {
	type features = []plan.Feature
	duckDB := sqltext.DuckDB()
	for want, opt := range map[string]gen.Options{
		`unknown feature "joins"`:   {Focus: features{"joins"}},
		`unknown feature ""`:        {Without: features{""}},
		"the run goes without cte":  {Focus: features{"shared_cte"}, Without: features{"cte"}},
		"the run goes without like": {Focus: features{"like"}, Without: features{"like"}},
		"dialect lacks window":      {Focus: features{"qualify"}, Dialect: duckDB.Without("window")},
		"lists no functions":        {Focus: features{"native"}, Dialect: duckDB},
		"both native and volatile":  {Focus: features{"native", "volatile"}, Dialect: duckDB, Functions: functions},
		"only an engine stores":     {Focus: features{"past"}},
		"restores its data":         {Focus: features{"delete"}, Dialect: duckDB},
		"both delete and update":    {Focus: features{"update", "delete"}, Dialect: duckDB, Restores: true},
		"lists no types":            {Focus: features{"engine_type"}, Dialect: duckDB},
		"with ranked values":        {Types: []gen.EngineType{{Type: plan.EngineType("UUID")}}},
		"negative":                  {PerDatabase: -1},
	} {
		if _, err := gen.New(opt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
