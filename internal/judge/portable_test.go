package judge

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestAPortableCaseHasTheSameAnswer(t *testing.T) {
	// The texts sort the other way round than the values.
	values := []plan.Value{plan.Ranked(1, "z"), plan.Ranked(2, ""), plan.Ranked(9, "b"), plan.Ranked(10, "a"), plan.Ranked(10, "A")}
	g, err := gen.New(gen.Options{
		Dialect: sqltext.DuckDB(), Focus: []plan.Feature{"engine_type"}, Without: []plan.Feature{"large", "volatile"}, PerDatabase: 2,
		Types: []gen.EngineType{{Type: plan.EngineType("ODD"), Values: values, Stored: true}},
	})
	if err != nil {
		t.Fatal(err)
	}
	compared, refused := 0, 0
	for i := range uint64(400) {
		c := g.Case(1, i)
		want, err := eval.Run(c.Query, eval.Options{})
		plain := portable(c)
		if plain == nil || err != nil {
			refused++
			continue
		}
		if err := plan.Validate(plain); err != nil {
			t.Fatalf("case %d: %v", i, err)
		}
		if features := plan.Features(plain); slices.Contains(features, "engine_type") || slices.Contains(features, "past") {
			t.Fatalf("case %d still has %v", i, features)
		}
		got, err := eval.Run(plain.Query, eval.Options{})
		if err != nil || got.Failure != want.Failure || want.Failure != eval.MustFail && !want.Matches(got.Rows) {
			t.Fatalf("case %d gives %v, want %v (%v)", i, got, want.Rows, err)
		}
		compared++
	}
	if compared < 100 || refused == 0 {
		t.Errorf("%d cases were compared, and %d had twins", compared, refused)
	}
}
