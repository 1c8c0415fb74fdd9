//go:build cgo

package eval_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

// fault is a bug that DuckDB has with its optimizer off.
type fault struct {
	name, script string
	// A shrunk disagreement is this fault if it has these features, and this text in its evidence.
	features []plan.Feature
	evidence string
}

var duckDBFaults = []fault{
	{"a recursive UNION ignores the collation",
		"WITH RECURSIVE r AS (SELECT c FROM z UNION SELECT c FROM r) SELECT c FROM r",
		[]plan.Feature{"recursive_union", "collation"}, "DuckDB:"},
	{"a subquery in the condition of an outer join breaks the join above",
		"SELECT * FROM two x LEFT JOIN two y ON EXISTS (SELECT a FROM two) JOIN two z ON true",
		[]plan.Feature{"outer_join", "subquery_in_join"}, "INTERNAL Error: Vector::Reference"},
	{"a subquery in the condition of an outer join shifts the columns of the join above",
		"SELECT * FROM two x LEFT JOIN two y ON (SELECT min(a) FROM two) IS NULL JOIN two z ON true",
		[]plan.Feature{"outer_join", "subquery_in_join"}, "INTERNAL Error: Attempted to access index"},
	{"an ASOF join cannot order by collated text",
		"SELECT * FROM (SELECT DISTINCT c FROM z) x ASOF JOIN z y ON x.c <= y.c",
		[]plan.Feature{"asof_join", "collation"}, "INTERNAL Error: Failed to cast expression"},
}

func (f fault) explains(shrunk *plan.Case, evidence string) bool {
	has := plan.Features(shrunk)
	return strings.Contains(evidence, f.evidence) &&
		!slices.ContainsFunc(f.features, func(wanted plan.Feature) bool { return !slices.Contains(has, wanted) })
}

// A fault that a new DuckDB has lost must leave the list, or it could hide one of the evaluator's.
func TestDuckDBStillHasItsFaults(t *testing.T) {
	r, bind := newReference(t), caseBinder(t)
	for _, f := range duckDBFaults {
		c := bind(f.script)
		c = c.WithQuery(c.Query).WithTables(c.Tables...)
		if result, evidence := r.compare(c); !f.explains(c, evidence) {
			t.Errorf("%s: %s\n%s", f.name, result, evidence)
		}
	}
}
