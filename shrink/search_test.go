package shrink_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

func generator(t *testing.T, focus ...plan.Feature) *gen.Generator {
	g, err := gen.New(gen.Options{Focus: focus, PerDatabase: 1})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func encoded(t *testing.T, c *plan.Case) string {
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryCaseShrinksToOneEmptyColumnIfAllFail(t *testing.T) {
	g := generator(t)
	for i := range uint64(200) {
		small := shrink.Minimize(t.Context(), g.Case(1, i), func(*plan.Case) bool { return true })
		operators, rows := small.Size()
		if cols := small.Query.Columns(); operators != 1 || rows != 0 || len(cols) != 1 || len(small.Tables) > 1 || len(small.Settings) > 0 {
			t.Errorf("case %d shrinks to %s", i, encoded(t, small))
		}
	}
}

func TestSearchKeepsItsPromises(t *testing.T) {
	g := generator(t)
	// Half of the operators must stay, and there must be an answer.
	for i := range uint64(40) {
		c := g.Case(2, i)
		before := encoded(t, c)
		least, _ := c.Size()
		fails := func(c *plan.Case) bool {
			answer, err := eval.Run(c.Query, eval.Options{})
			operators, _ := c.Size()
			return err == nil && len(answer.Rows) > 0 && operators > least/2
		}
		asked := map[string]bool{before: true}
		small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
			_, err := eval.Run(c.Query, eval.Options{})
			key := encoded(t, c)
			if broken := errors.Join(plan.Validate(c), eval.CheckDraws(c.Query)); broken != nil || errors.Is(err, eval.ErrTooLarge) || asked[key] {
				t.Fatalf("case %d: asked about a case that is invalid (%v), too large (%v) or known (%v)", i, broken, err, asked[key])
			}
			asked[key] = true
			return fails(c)
		})
		for candidate := range shrink.Plans(small) {
			if fails(candidate) {
				t.Fatalf("case %d is not minimal:\n%s\n%s", i, plan.Format(small.Query), plan.Format(candidate.Query))
			}
		}
		if encoded(t, c) != before {
			t.Fatalf("case %d was modified", i)
		}
	}
}

func TestEndedContextGivesTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var asked []*plan.Case
	got := shrink.Minimize(ctx, generator(t, "inner_join").Case(1, 0), func(c *plan.Case) bool {
		if asked = append(asked, c); len(asked) == 3 {
			cancel()
		}
		return len(asked) == 2
	})
	if len(asked) != 3 || got != asked[1] {
		t.Errorf("asked about %d cases; got the one that failed: %v", len(asked), got == asked[1])
	}
}

func TestTextShrinksThroughAnotherSource(t *testing.T) {
	words := func(c *plan.Case) iter.Seq[*plan.Case] {
		return func(yield func(*plan.Case) bool) {
			all := strings.Fields(c.SQL)
			// The first candidate is longer, and must be passed over.
			for i := -1; i < len(all); i++ {
				changed := *c
				if changed.SQL += " more"; i >= 0 {
					changed.SQL = strings.Join(slices.Delete(slices.Clone(all), i, i+1), " ")
				}
				if !yield(&changed) {
					return
				}
			}
		}
	}
	c := &plan.Case{SQL: "SELECT a , b FROM t WHERE c", Settings: map[string]string{"x": "1", "y": "2", "z": "3"}}
	got := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool {
		return strings.Contains(c.SQL, "SELECT") && strings.Contains(c.SQL, "b") && c.Settings["y"] == "2"
	}, words, shrink.Plans)
	if got.SQL != "SELECT b" || len(got.Settings) != 1 {
		t.Errorf("got %q with %v", got.SQL, got.Settings)
	}
}

func TestStorageShrinksToWhatMatters(t *testing.T) {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.BigInt, NotNull: true}},
		Rows: []plan.Row{{plan.Int(5)}, {plan.Int(6)}}, Repeat: 3000, Partitions: 4, View: true}
	c := &plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}
	got := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool { return len(c.Tables[0].Rows) > 0 && c.Tables[0].Repeat > 700 })
	want := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}, Rows: []plan.Row{{plan.Int(0)}}, Repeat: 750}
	if a, b := encoded(t, got), encoded(t, c.WithTables(want).WithQuery(new(plan.IDs).Scan(want))); a != b {
		t.Errorf("got  %s\nwant %s", a, b)
	}

	g := generator(t, "parquet")
	for i := range uint64(30) {
		twoFiles := func(c *plan.Case) bool {
			return slices.ContainsFunc(c.Tables, func(t *plan.Table) bool { return len(t.Files) > 1 })
		}
		if c := g.Case(3, i); twoFiles(c) {
			small := shrink.Minimize(t.Context(), c, twoFiles)
			for _, table := range small.Tables {
				for _, f := range table.Files {
					if len(table.Files) != 2 || len(f.Columns) != 1 || len(f.Rows)+len(f.Partition)+len(f.Shredded)+f.RowGroup > 0 || f.NoStatistics {
						t.Errorf("case %d shrinks to %s", i, encoded(t, small))
					}
				}
			}
		}
	}
}
