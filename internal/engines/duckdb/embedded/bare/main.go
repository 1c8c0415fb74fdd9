// Command bare replays the statement logs in a folder on DuckDB alone, and
// prints the totals as JSON.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
)

func main() {
	limit := flag.Duration("timeout", 10*time.Second, "the time that one statement may take")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintf(os.Stderr, "usage: bare [-timeout D] DIR, where %s=DIR was set for a run\n", record.Env)
		os.Exit(2)
	}
	if err := replay(flag.Arg(0), *limit); err != nil {
		fmt.Fprintln(os.Stderr, "bare:", err)
		os.Exit(2)
	}
}

func replay(dir string, limit time.Duration) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var totals record.Totals
	for _, entry := range entries {
		log, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		err = totals.Replay(context.Background(), log, limit)
		if log.Close(); err != nil {
			return fmt.Errorf("%s: %w", log.Name(), err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(totals)
}
