package script

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/cut"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// No text, valid SQL or not, makes the judge's reading or the shrinker's cuts panic.
func FuzzOutline(f *testing.F) {
	front := sqlread.NewOn(duckdb.New())
	f.Cleanup(func() { front.Close() })
	for _, seed := range outlineSeeds {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, setup, query string) {
		if len(setup)+len(query) < 2000 {
			readAndCut(t, &outline.Reader{Front: front, Dialect: "duckdb"}, caseOf(setup, query))
		}
	})
}

var outlineSeeds = [][2]string{
	{"PREPARE p AS FROM t LEFT JOIN s.t u USING (a) LIMIT 1", "UPDATE t SET a = 1 FROM (FROM range(2) r OFFSET 1), t u RETURNING a; EXECUTE p"},
	{"INSERT INTO t (b, a) VALUES (1, 2), (3, 4)", "WITH RECURSIVE c (x) AS (SELECT a FROM t) SELECT DISTINCT ON (x) x, sum(b) OVER w FROM c JOIN t u ON x = u.a WINDOW w AS (ORDER BY b ROWS 1 PRECEDING) ORDER BY 1 LIMIT 2"},
	{"CREATE VIEW v AS SELECT list(DISTINCT a ORDER BY b) l, CASE WHEN a THEN first(b) END FROM t GROUP BY a", "(FROM v, (VALUES (1)) AS d(e) LIMIT 1) UNION ALL SELECT avg(ALL x) FILTER (WHERE a IN (SELECT 1)) AS y"},
}

func caseOf(setup, query string) *plan.Case {
	return &plan.Case{Setup: []string{"CREATE TABLE t (a INT, b INT)", setup}, SQL: query}
}

func readAndCut(t *testing.T, r *outline.Reader, c *plan.Case) {
	if d, err := newScanner(r).scan(t.Context(), c, true); err == nil {
		randomized(c, d.choices, d.sums)
		d.shuffledInputs().apply(c)
		for _, swap := range d.swappedJoins() {
			swap.apply(c)
		}
		for _, s := range d.read {
			reversedValues(s)
		}
	}
	cut.Spread(t.Context(), r, cut.Compact(t.Context(), r, c))
	setup := slices.Clone(c.Setup)
	for _, source := range cut.Sources(t.Context(), r) {
		for range source(c) {
			if !slices.Equal(c.Setup, setup) {
				t.Fatal("a cut changed its input")
			}
		}
	}
}

// The shrinker makes broken SQL in just this way.
func TestStatementsThatLackTokensCanBeCut(t *testing.T) {
	front := sqlread.NewOn(duckdb.New())
	defer front.Close()
	r := &outline.Reader{Front: front, Dialect: "spark"}
	for _, seed := range outlineSeeds {
		for part := range seed {
			tokens, err := front.Tokens(t.Context(), seed[part], r.Dialect)
			if err != nil {
				t.Fatal(err)
			}
			for _, first := range tokens {
				for _, last := range []sqlread.Token{first, tokens[len(tokens)-1]} {
					broken := seed
					broken[part] = seed[part][:first.Offset] + seed[part][last.End():]
					readAndCut(t, r, caseOf(broken[0], broken[1]))
				}
			}
		}
	}
}
