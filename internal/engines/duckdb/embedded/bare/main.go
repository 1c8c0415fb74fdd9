// Command bare replays the statement logs in a folder on DuckDB alone, and
// prints the totals as JSON.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
	"github.com/planfuzz/planfuzz/internal/worker/statementlog"
)

func main() {
	limit := flag.Duration("timeout", 10*time.Second, "the time that one statement may take")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintf(os.Stderr, "usage: bare [-timeout D] DIR, where %s=DIR was set for a run\n", statementlog.Env)
		os.Exit(2)
	}
	if err := replay(flag.Arg(0), *limit); err != nil {
		fmt.Fprintln(os.Stderr, "bare:", err)
		os.Exit(2)
	}
}

func replay(dir string, limit time.Duration) error {
	var totals record.Totals
	err := statementlog.EachIn(dir, "duckdb", func(log io.Reader) error { return totals.Replay(context.Background(), log, limit) })
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(totals)
}
