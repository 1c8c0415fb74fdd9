// Command benchmark measures planfuzz through its command line, and prints the
// tables of docs/benchmarks.md. Run it from the project's root, on a quiet machine:
//
//	go run ./internal/benchmark [flags] [speed|targets|jobs|rules|audit|bugs]...
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// host is the default target.
var host = sqltext.Default().Name()

type bench struct {
	dir, builds, core string
	short, long       time.Duration
	seeds             int
	versions, rules   string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.dir, "out", "planfuzz-out/benchmark", "the folder for the runs; it must be new")
	flag.StringVar(&b.builds, "builds", "", "more targets whose speed to measure, as NAME@VERSION,...")
	flag.StringVar(&b.core, "core", "0", "the core for the one-core runs")
	flag.DurationVar(&b.short, "short", time.Minute, "the length of a run that measures speed")
	flag.DurationVar(&b.long, "long", 10*time.Minute, "the length of a run that counts bugs")
	flag.IntVar(&b.seeds, "seeds", 3, "the number of seeds for counting bugs")
	flag.StringVar(&b.versions, "versions", "1.2.0,1.5.1", "the default target's releases on which to count bugs")
	flag.StringVar(&b.rules, "rules", "top_n,cte_filter_pusher,deliminator", "the default target's rules to steer toward")
	flag.Parse()
	parts := map[string]func(){"speed": b.speed, "targets": b.targets, "jobs": b.jobs, "rules": b.steering, "audit": b.audit, "bugs": b.bugs}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"speed", "targets", "jobs", "rules", "audit", "bugs"}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return parts[name] == nil }); i >= 0 {
		log.Fatalf("benchmark: unknown part %q; use speed, targets, jobs, rules, audit or bugs", names[i])
	}
	b.dir = must(filepath.Abs(b.dir))
	check(os.MkdirAll(filepath.Dir(b.dir), 0o777))
	check(os.Mkdir(b.dir, 0o777))
	bare := "./internal/engines/" + host + "/embedded/bare"
	output(exec.Command("go", "build", "-o", b.dir, "./cmd/planfuzz", bare))
	for _, name := range names {
		fmt.Printf("\n## %s\n\n", name)
		parts[name]()
	}
}

func check(err error) {
	if err != nil {
		log.Fatal("benchmark: ", err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// output runs a command to its end. Exit status 1, for findings, is no failure.
func output(cmd *exec.Cmd) []byte {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && (exit.ExitCode() != 1 || len(out) == 0) {
		log.Fatalf("benchmark: %v: %v\n%s", cmd.Args, err, exit.Stderr)
	} else if !ok {
		check(err)
	}
	return out
}

// pinned returns one of the built programs, held to one core with all that it starts.
func (b *bench) pinned(program string, args ...string) *exec.Cmd {
	return exec.Command("taskset", append([]string{"-c", b.core, filepath.Join(b.dir, program)}, args...)...)
}

// measured is a finished run, and the CPU time of all its processes.
type measured struct {
	runfolder.Summary
	cpu float64
}

func (m measured) rate() float64 { return float64(m.Cases) / m.Seconds }

func (b *bench) runArgs(name string, d time.Duration, args ...string) []string {
	return append([]string{"run", "--json", "--seed", "1", "--jobs", "1", "--duration", d.String(), "--out", filepath.Join(b.dir, name)}, args...)
}

func measure(cmd *exec.Cmd) (m measured) {
	check(json.Unmarshal(output(cmd), &m.Summary))
	m.cpu = cpuSeconds(cmd)
	return m
}

func cpuSeconds(cmd *exec.Cmd) float64 {
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}
