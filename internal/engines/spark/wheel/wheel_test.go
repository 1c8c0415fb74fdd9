package wheel_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/spark/wheel"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func TestSpark(t *testing.T) {
	e, info := enginetest.Open(t, wheel.Package())
	enginetest.Contract{
		Rule: "ConstantFolding", Query: "SELECT a + (1 + 1) FROM t WHERE a = 1",
		Setting: "spark.sql.ansi.enabled", Value: "false", ShowSetting: "SELECT typeof(coalesce(1, '1'))", With: "[['string']]", Without: "[['bigint']]",
		Endless: "SELECT count(*) FROM range(9000000000000) WHERE id % 7 = 9",
		ReadCSV: "CREATE TEMPORARY VIEW v USING csv OPTIONS (path 'in.csv', header 'true')",
	}.Test(t, e)
	if !slices.Contains(info.Mandatory, "RewritePredicateSubquery") {
		t.Errorf("mandatory rules: %v", info.Mandatory)
	}
	enginetest.Want(t, e, engine.Request{SQL: `SELECT parse_json('{"a": 1}'), INTERVAL 1 MONTH, map(1, 2), DATE '1582-10-10', 1 AS a, 2 AS a`},
		`[['{"a":1}' 1 months 0 days 0s [{key: 1, value: 2}] 1582-10-10 1 2]]`)
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "SELECT reflect('java.util.Objects', 'requireNonNull', CAST(NULL AS STRING))"}, engine.Crashed, "\n\tat java.base/java.util.Objects.requireNonNull")
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "SELECT * FROM range(10000000000)"}, engine.TooLarge, "rows")

	t.Run("a flag is turned off whatever its default", func(t *testing.T) {
		const name = "spark.sql.execution.replaceHashWithSortAgg"
		enginetest.Want(t, e, engine.Request{SQL: "SET " + name, Off: []string{name}}, "[['"+name+"' 'false']]")
		resp, err := e.Run(t.Context(), engine.Request{SQL: "SET " + name})
		i := slices.IndexFunc(info.Knobs, func(k engine.Knob) bool { return k.Name == name })
		if err != nil || i < 0 || slices.Contains(info.Knobs[i].Values, resp.Answers[0][0][1].Text()) {
			t.Errorf("got %v, %v; want a knob with the other value", resp.Answers, err)
		}
	})
}
