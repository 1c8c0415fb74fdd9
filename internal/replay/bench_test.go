//go:build linux

package replay_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/oracle"
)

// usage returns the processor time of this process and of its workers that have ended, and the peak
// memory of this process and of the largest worker together. A peak never falls: run one benchmark a process.
func usage(b *testing.B) (seconds, megabytes float64) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var u syscall.Rusage
		if err := syscall.Getrusage(who, &u); err != nil {
			b.Fatal(err)
		}
		seconds += time.Duration(u.Utime.Nano() + u.Stime.Nano()).Seconds()
		megabytes += float64(u.Maxrss) / 1024
	}
	return seconds, megabytes
}

func measure(b *testing.B, work func()) {
	before, _ := usage(b)
	for b.Loop() {
		work()
	}
	after, peak := usage(b)
	b.ReportMetric((after-before)/float64(b.N), "cpu-s/op")
	b.ReportMetric(peak, "peak-MB")
}

func replayAll(b *testing.B, path string, want int) {
	r := &replay.Replayer{Flags: target.Spec{Timeout: 10 * time.Minute}}
	defer r.Close()
	judged, err := r.Judge(b.Context(), path)
	if err != nil || len(judged.Results) != want || judged.Results[want-1].Verdict != oracle.OK {
		b.Fatalf("got %d results and %v", len(judged.Results), err)
	}
}

func BenchmarkTestFile(b *testing.B) {
	for _, n := range []int{1, 200, 1000, 2000} {
		path := save(b, "pairs.test", pairs(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) { measure(b, func() { replayAll(b, path, n) }) })
	}
}

func BenchmarkLongInsert(b *testing.B) {
	rows := make([]string, 300_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("(%d, 'row %d')", i, i%100)
	}
	setup := []string{"CREATE TABLE t (a INT, s VARCHAR)", "INSERT INTO t VALUES " + strings.Join(rows, ",")}
	const query = "SELECT count(*) FROM t WHERE a > 3"
	b.Run("engine", func(b *testing.B) {
		measure(b, func() {
			e := target.Host()
			defer e.Close()
			if _, err := e.Run(b.Context(), engine.Request{Setup: setup, SQL: query}); err != nil {
				b.Fatal(err)
			}
		})
	})
	path := save(b, "long.sql", strings.Join(append(setup, query), ";\n"))
	b.Run("replay", func(b *testing.B) { measure(b, func() { replayAll(b, path, 1) }) })
}
