//go:build unix

package engine_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/ducktest"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

// TestMain lets the test binary stand in for a worker and for its parent.
func TestMain(m *testing.M) {
	ctx := context.Background()
	var err error
	switch os.Args[min(1, len(os.Args)-1)] {
	case "worker":
		e := duckdb.New()
		err = errors.Join(engine.Serve(ctx, e, os.Stdin, os.Stdout), e.Close())
	case "parent":
		e := engine.NewWorker(os.Args[2:]...)
		if _, err = e.Describe(ctx); err == nil {
			fmt.Println("ready")
			_, err = e.Run(ctx, engine.Request{})
		}
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

const greeting = `echo '{"protocol": 1, "info": {"name": "shell", "dialect": "standard"}}'; `

func start(t testing.TB, argv ...string) engine.Engine {
	e := engine.NewWorker(argv...)
	t.Cleanup(func() { e.Close() })
	return e
}

// watched starts a DuckDB worker, and returns a way to ask for its process id.
func watched(t *testing.T) (engine.Engine, func() int) {
	file := filepath.Join(t.TempDir(), "pid")
	e := start(t, "sh", "-c", `echo $$ >"$1"; exec "$0" worker`, os.Args[0], file)
	enginetest.Want(t, e, one, "[[1]]")
	return e, func() int { return pids(t, file)[0] }
}

func pids(t *testing.T, file string) (ids []int) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, field := range strings.Fields(string(text)) {
		id, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, id)
	}
	return ids
}

var one = engine.Request{Setup: []string{"CREATE TABLE t AS SELECT 1"}, SQL: "FROM t"}

func TestWorkerContract(t *testing.T) { ducktest.Test(t, start(t, os.Args[0], "worker")) }

func TestKilledWorkerCostsOneRequest(t *testing.T) {
	e, pid := watched(t)
	victim := pid()
	time.AfterFunc(100*time.Millisecond, func() { _ = syscall.Kill(victim, syscall.SIGKILL) })
	enginetest.WantFailure(t.Context(), t, e, engine.Request{SQL: ducktest.Endless}, engine.Crashed, "signal: killed")
	enginetest.Want(t, e, one, "[[1]]")
}

func TestFrozenWorkerIsKilled(t *testing.T) {
	t.Parallel()
	e, pid := watched(t)
	frozen := pid()
	if err := syscall.Kill(frozen, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	// The request overfills the pipe, so that the write is what hangs.
	enginetest.WantFailure(ctx, t, e, engine.Request{SQL: "SELECT 1" + strings.Repeat(" ", 2<<20)}, engine.Timeout, "killed")
	if enginetest.Want(t, e, one, "[[1]]"); alive(frozen) {
		t.Error("the frozen worker is still there")
	}
}

func TestCancelReturnsTheContextsError(t *testing.T) {
	for name, script := range map[string]string{"starting": "sleep 600", "running": greeting + "sleep 600"} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(100*time.Millisecond, cancel)
		if _, err := start(t, "sh", "-c", script).Run(ctx, one); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestStartIsNotChargedToTheDeadline(t *testing.T) {
	t.Parallel()
	e := start(t, "sh", "-c", "sleep 3; "+greeting+`read -r _; echo '{"answers": [[]]}'`)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := e.Run(ctx, one); err != nil {
		t.Error(err)
	}
}

func TestWorkerHasItsOwnProcessGroup(t *testing.T) {
	_, pid := watched(t)
	if group, err := syscall.Getpgid(pid()); group != pid() {
		t.Errorf("worker %d is in group %d: %v", pid(), group, err)
	}
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	file, tmp := filepath.Join(t.TempDir(), "pids"), t.TempDir()
	parent := exec.Command(os.Args[0], "parent", "sh", "-c", `sleep 600 & echo $$ $! >"$0"; `+greeting+"wait", file)
	parent.Env = append(os.Environ(), "TMPDIR="+tmp)
	out, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	_, err = bufio.NewReader(out).ReadString('\n')
	before, _ := os.ReadDir(tmp)
	if err = errors.Join(err, parent.Process.Kill()); err != nil || parent.Wait() == nil || len(before) != 1 {
		t.Fatalf("folders %v: %v", before, err)
	}
	ids := pids(t, file)
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		left, _ := os.ReadDir(tmp)
		if len(left) == 0 && !alive(ids[0]) && !alive(ids[1]) {
			return
		}
		if time.Since(began) > time.Minute {
			t.Fatalf("left behind: folders %v, worker %v, its child %v", left, alive(ids[0]), alive(ids[1]))
		}
	}
}

// alive takes a zombie for dead, since a container's first process may reap none.
func alive(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func BenchmarkRoundTrip(b *testing.B) {
	e := start(b, os.Args[0], "worker")
	req := engine.Request{SQL: "SELECT i, i / 2, i::VARCHAR, DATE '2020-01-01' + i::INT FROM range(10) t(i)"}
	var busy time.Duration
	if _, err := e.Run(b.Context(), req); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		resp, err := e.Run(b.Context(), req)
		if err != nil {
			b.Fatal(err)
		}
		busy += resp.Busy
	}
	b.ReportMetric(float64(b.Elapsed()-busy)/float64(b.N), "overhead-ns/op")
}

func TestAnswersPastTheLimits(t *testing.T) { ducktest.TestLimits(t, start(t, os.Args[0], "worker")) }

func TestWorkThatNeedsMuchMemoryIsAnswered(t *testing.T) {
	req := engine.Request{SQL: "SELECT len(list(i)) FROM range(30000000) t(i)"}
	enginetest.Want(t, start(t, os.Args[0], "worker"), req, "[[30000000]]")
}

func TestASetupThatGrowsIsNotRunAgain(t *testing.T) {
	e := start(t, os.Args[0], "worker")
	req := engine.Request{Setup: []string{"CREATE TABLE t (a INT)"}, SQL: "SELECT count(*) FROM t"}
	enginetest.Want(t, e, req, "[[0]]")
	for n := 1; n < 4; n++ {
		req.Setup = append(req.Setup, "INSERT INTO t VALUES (1)")
		if got := enginetest.Want(t, e, req, fmt.Sprintf("[[%d]]", n)).Statements; got != 2 {
			t.Errorf("ran %d statements, not the new one and the query", got)
		}
	}
}
