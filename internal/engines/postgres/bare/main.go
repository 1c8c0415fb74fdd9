// Command bare replays the statement logs in a folder on a throwaway cluster, in the
// round trips in which they were sent, and prints the totals as JSON.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/planfuzz/planfuzz/internal/engines/postgres/server"
	"github.com/planfuzz/planfuzz/internal/worker/statementlog"
)

// limit is the time that one round trip may take, as in a run.
const limit = 5 * time.Second

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintf(os.Stderr, "usage: bare PREFIX DIR, where %s=DIR was set for a run\n", statementlog.Env)
		os.Exit(2)
	}
	if err := replay(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "bare:", err)
		os.Exit(2)
	}
}

type replayer struct {
	Statements int `json:"statements"`
	Errors     int `json:"errors"`

	cluster server.Server
	conn    *pgconn.PgConn
	batch   pgconn.Batch
}

func replay(prefix, dir string) error {
	bin, err := server.Under(prefix)
	if err != nil {
		return err
	}
	r := &replayer{cluster: server.Throwaway(bin)}
	defer r.cluster.Close()
	if err := statementlog.EachIn(dir, "postgres", func(log io.Reader) error { return statementlog.Read(log, r.step) }); err != nil {
		return err
	}
	r.disconnect()
	return json.NewEncoder(os.Stdout).Encode(r)
}

func (r *replayer) step(e statementlog.Entry) (err error) {
	if e.Open != "" {
		r.disconnect()
		r.conn, err = r.cluster.Connect(context.Background(), e.Open)
		return err
	}
	if r.conn == nil {
		return errors.New("not a statement log: it opens no connection")
	}
	server.Queue(&r.batch, e)
	if r.Statements++; e.Piped {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	// Close reads the rows, and drops them.
	if r.conn.ExecBatch(ctx, &r.batch).Close() != nil {
		r.Errors++
	}
	r.batch = pgconn.Batch{}
	return nil
}

func (r *replayer) disconnect() {
	if r.conn != nil {
		_ = r.conn.Close(context.Background()) // the cluster is thrown away
	}
}
