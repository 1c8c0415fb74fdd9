package duckdb_test

import (
	"context"
	"fmt"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
)

func Example() {
	e := duckdb.New()
	defer e.Close()
	resp, err := e.Run(context.Background(), engine.Request{
		Setup: []string{"CREATE TABLE t AS FROM (VALUES (1), (2)) v(a)"},
		SQL:   "SELECT a FROM t ORDER BY a DESC LIMIT 1",
		Off:   []string{"top_n"},
	})
	fmt.Println(resp.Answers, err)
	// Output: [[[2]]] <nil>
}
