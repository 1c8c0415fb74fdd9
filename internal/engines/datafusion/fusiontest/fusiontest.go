// Package fusiontest checks what holds for both of DataFusion's workers.
package fusiontest

import (
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

// Test runs the checks on one worker.
func Test(t *testing.T, e engine.Engine) {
	t.Run("a negative limit is the query's fault", func(t *testing.T) {
		for _, limit := range []string{"LIMIT -1", "OFFSET 1 - 2"} {
			enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "SELECT * FROM range(3) " + limit}, engine.Rejected, "must be >=")
		}
	})
	t.Run("an internal error of the analyzer is a crash, whenever it runs", func(t *testing.T) {
		const query = "SELECT count(*) OVER (ORDER BY CAST(NULL AS TIME)) AS n FROM range(3)"
		for _, req := range []engine.Request{
			{SQL: query}, {SQL: "CREATE TABLE w AS " + query}, {Setup: []string{"CREATE TABLE w AS " + query}, SQL: "SELECT 1"},
		} {
			enginetest.WantFailure(t.Context(), t, e, req, engine.Crashed, "range queries")
		}
		enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "CREATE TABLE w AS SELECT sum(TRUE)"}, engine.Rejected, "sum")
	})
	// Each of these takes several attempts with no rule on, since coalesce needs one.
	t.Run("a change to a folder is made once", func(t *testing.T) {
		setup := []string{"COPY (SELECT 1 AS a) TO 'p/' STORED AS PARQUET", "CREATE EXTERNAL TABLE p STORED AS PARQUET LOCATION 'p/'"}
		for _, sql := range []string{
			"INSERT INTO p VALUES (2);\nSELECT coalesce(a, 0) AS b FROM p ORDER BY b",
			"INSERT INTO p SELECT coalesce(a, 0) + 1 FROM p;\nSELECT a FROM p ORDER BY a",
		} {
			enginetest.Want(t, e, engine.Request{Setup: setup, SQL: sql, Unoptimized: true}, "[[1] [2]]")
		}
	})
}
