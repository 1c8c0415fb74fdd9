package engine_test

import (
	"context"
	"database/sql"
	"fmt"
	"testing"
	"time"

	_ "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func ExampleFromSQL() {
	e := engine.FromSQL(engine.SQL{
		Info: engine.Info{Name: "mine", Dialect: "duckdb"},
		Open: func(context.Context) (*sql.DB, error) { return sql.Open("duckdb", "") },
		Configure: func(ctx context.Context, conn *sql.Conn, req engine.Request) error {
			_, err := conn.ExecContext(ctx, fmt.Sprint("SET enable_optimizer = ", !req.Unoptimized))
			return err
		},
	})
	defer e.Close()
	resp, err := e.Run(context.Background(), engine.Request{SQL: "SELECT current_setting('enable_optimizer')", Unoptimized: true})
	fmt.Println(resp.Answers, err)
	// Output: [[[false]]] <nil>
}

func TestFromSQL(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	e := engine.FromSQL(engine.SQL{
		Open: func(context.Context) (*sql.DB, error) { return sql.Open("duckdb", "?threads=1") },
		Configure: func(_ context.Context, _ *sql.Conn, req engine.Request) error {
			switch req.SQL {
			case "panic":
				panic("out of range")
			case "hang":
				<-stuck
			}
			return nil
		},
	})
	defer e.Close()
	setup := []string{"CREATE TABLE t AS SELECT 1 AS a, 2.5 AS b, DATE '2020-01-02' AS c, 'x' AS d"}
	works := func() {
		t.Helper()
		enginetest.Want(t, e, engine.Request{Setup: setup, SQL: "FROM t"}, "[[1 2.5 2020-01-02 'x']]")
	}
	works()
	for query, kind := range map[string]engine.ErrorKind{"SELECT nope": engine.Rejected, "SELECT d::INT FROM t": engine.Failed, "panic": engine.Crashed} {
		enginetest.WantFailure(t.Context(), t, e, engine.Request{Setup: setup, SQL: query}, kind, "")
		works()
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	enginetest.WantFailure(ctx, t, e, engine.Request{Setup: setup, SQL: "hang"}, engine.Timeout, "in time")
	works()
	enginetest.WantFailure(t.Context(), t, e, engine.Request{Setup: []string{"nope"}, SQL: "SELECT 1"}, engine.BadSetup, "nope")
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: "FROM t"}, engine.Rejected, "does not exist")
}
