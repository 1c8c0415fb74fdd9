//go:build cgo

package target

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/pgtest"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/plan"
)

// Each type of a profile must be ranked whole, and each table that has one, or a past, must read back as its rows.
func TestEngineTypesAndPastsReadBack(t *testing.T) {
	for name, spec := range map[string]func(*testing.T) Spec{
		"duckdb":     func(*testing.T) Spec { return Spec{Name: "duckdb"} },
		"sqlite":     func(*testing.T) Spec { return Spec{Name: "sqlite"} },
		"datafusion": func(t *testing.T) Spec { return Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")} },
		"spark":      func(t *testing.T) Spec { return Spec{Name: "spark", Python: enginetest.Python(t, "spark")} },
		"trino": func(t *testing.T) Spec {
			enginetest.Require(t, "PLANFUZZ_TRINO", "ci/trino --env")
			return Spec{Name: "trino"}
		},
		"postgres": func(t *testing.T) Spec { return Spec{Name: "postgres@" + pgtest.Prefix(t)} },
	} {
		t.Run(name, func(t *testing.T) {
			s := inProcess(t, spec(t))
			opt, err := s.GeneratorOptions(t.Context(), []plan.Feature{"large", "parquet", "variant"})
			if err != nil {
				t.Fatal(err)
			}
			for _, want := range s.Profile.Types {
				i := slices.IndexFunc(opt.Types, func(e gen.EngineType) bool { return e.Type.EngineName() == want.Name })
				if i < 0 || len(opt.Types[i].Values) != len(want.Texts()) {
					t.Fatalf("%s: some of %q were not ranked", want.Name, want.Samples)
				}
				readsBack(t, s, samplesOf(t, opt.Types[i]))
			}
			if opt.Dialect.Lacks("past") {
				return
			}
			opt.Focus, opt.PerDatabase = []plan.Feature{"past"}, 1
			g, err := gen.New(opt)
			if err != nil {
				t.Fatal(err)
			}
			for i := range uint64(25) {
				readsBack(t, s, g.Case(1, i).Tables[0])
			}
		})
	}
}

func inProcess(t *testing.T, spec Spec) *finding.Session {
	var e engine.Engine
	var err error
	if _, target := engines.Target(spec.Name); spec.Embedded() {
		e = target.Embedded()
	} else if e, err = spec.Open(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	target, err := judge.Engine(t.Context(), e, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return &finding.Session{Judge: &judge.Judge{Target: target}, Profile: engines.Named(spec.Dialect())}
}

// samplesOf returns a table of a type's values, as a Parquet file if the type says that it can be.
func samplesOf(t *testing.T, e gen.EngineType) *plan.Table {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: e.Type}}}
	for _, v := range e.Values {
		table.Rows = append(table.Rows, plan.Row{v})
	}
	if !e.Stored {
		return table
	}
	stored, err := table.WithFiles(plan.File{Columns: []plan.Field{{Name: "a", Type: e.Type}}, Rows: table.Rows})
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

// readsBack asks for the text of each cell, and for how one of an engine's type compares with each of the others.
func readsBack(t *testing.T, s *finding.Session, table *plan.Table) {
	t.Helper()
	var ids plan.IDs
	scan := ids.Scan(table)
	// The order must be that of the values, although an engine may give their text the column's name.
	query := &plan.Project{Input: &plan.Sort{Input: scan, Order: []plan.SortKey{{Expr: plan.Ref(scan.Cols[0])}}}}
	add := func(e *plan.Expr) {
		query.Items = append(query.Items, plan.Item{Col: ids.Column("x", e.Type()), Expr: e})
	}
	for j, c := range scan.Cols {
		switch kind := c.Type.Kind(); {
		case kind == plan.KindRanked && len(table.Rows) > 0:
			for _, row := range table.Rows {
				add(plan.Call(plan.OpLe, plan.Ref(c), plan.Lit(row[j], c.Type)))
			}
			fallthrough
		case kind == plan.KindRanked, kind == plan.KindBool, kind == plan.KindDate:
			add(plan.Cast(plan.Ref(c), plan.Varchar))
		case kind != plan.KindTimestamp:
			add(plan.Ref(c))
		}
	}
	c := &plan.Case{Tables: []*plan.Table{table}, Query: query}
	j, err := s.Judge.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Thorough})
	if err != nil || j.Verdict != judge.OK {
		setup, _ := s.Judge.Target.Dialect().Setup(c)
		t.Errorf("%s: %s %s (%v)\n%q", j.Verdict, j.Reason, j.Error, err, setup)
	}
}
