package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
)

// start starts the process, and returns its progress lines.
func (p *process) start(t *testing.T) *bufio.Scanner {
	t.Helper()
	stderr, err := p.StderrPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Process.Kill() })
	return bufio.NewScanner(stderr)
}

func awaitLine(t *testing.T, lines *bufio.Scanner, prefix string) {
	t.Helper()
	for lines.Scan() {
		if strings.HasPrefix(lines.Text(), prefix) {
			return
		}
	}
	t.Fatalf("the run ended with no line %q", prefix)
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for ", what)
		}
	}
}

func children(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		data, _ := os.ReadFile(list)
		for _, field := range strings.Fields(string(data)) {
			child, _ := strconv.Atoi(field)
			pids = append(pids, child)
		}
	}
	return pids
}

func alive(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func casesDone(dir string) int {
	state, err := (&runfolder.Folder{Dir: dir}).Load()
	if err != nil {
		return 0
	}
	return state.Counts.Cases
}

func TestTwentyKillsLoseNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := with(planted, "--cases", "12000", "--jobs", "1", "--fault", "push_limit/no_offset", "--fault", "simplify/not_null")
	random := rand.New(rand.NewPCG(1, 1))
	reported := map[string]bool{}
	for range 20 {
		p := command(dir, with(args, "--out", "killed")...)
		lines := p.start(t)
		awaitLine(t, lines, "fuzzing")
		time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		workers := children(p.Process.Pid)
		_ = p.Process.Kill() // it may have ended
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), "found") {
				reported[lines.Text()[strings.LastIndex(lines.Text(), " ")+1:]] = true
			}
		}
		_ = p.Wait()
		for _, pid := range workers {
			await(t, "a worker to end", func() bool { return !alive(pid) })
		}
		if _, err := (&runfolder.Folder{Dir: filepath.Join(dir, "killed")}).Load(); err != nil {
			t.Fatal(err)
		}
		for file := range reported {
			if f, err := corpus.Read(filepath.Join(dir, file)); err != nil || f.Case == nil {
				t.Fatalf("%s was reported, and is now unreadable: %v", file, err)
			}
		}
	}
	resumed := runJSON(t, dir, finds, with(args, "--out", "killed")...)
	for _, f := range resumed.Findings {
		delete(reported, f.File)
	}
	if len(reported) > 0 {
		t.Errorf("lost: %v", reported)
	}
	if got, want := outcome(t, dir, resumed), outcome(t, dir, runJSON(t, dir, finds, args...)); !reflect.DeepEqual(got, want) {
		t.Errorf("killed and resumed:\n%v\nin one go:\n%v", got, want)
	}
}

func TestSignalsEndWithAFullReport(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := t.TempDir()
		args := with(planted, "--cases", "100000000", "--jobs", "1", "--out", "out", "--json")
		p := command(dir, args...)
		lines := p.start(t)
		awaitLine(t, lines, "found")

		second := command(dir, args...)
		second.Stdout = io.Discard
		if status := statusOf(second.Run()); status != 2 {
			t.Errorf("a second run on the folder: exit status %d, want 2", status)
		}
		if err := p.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		for lines.Scan() {
		}
		status := statusOf(p.Wait())
		_, err := os.Stat(filepath.Join(dir, "out", "report.html"))
		if s := p.summary(t); status != 1 || len(s.Findings) == 0 || s.Finished || err != nil {
			t.Errorf("%v: exit status %d, report: %v, summary: %+v", signal, status, err, s)
		}
	}
}

func TestAnInterruptedAuditNamesNoSurvivors(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := command(dir, "audit", "--jobs", "1", "--markdown", "rules.md")
	lines := p.start(t)
	awaitLine(t, lines, "auditing")
	if err := p.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	awaitLine(t, lines, "planfuzz: interrupted with")
	status := statusOf(p.Wait())
	if _, err := os.Stat(filepath.Join(dir, "rules.md")); status != 2 || p.stdout.Len() > 0 || err == nil {
		t.Errorf("exit status %d, output %q, the page: %v", status, &p.stdout, err)
	}
}

func TestAKilledWorkerCostsAtMostOneCase(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := command(dir, "run", "--seed", "2", "--duration", "1h", "--jobs", "1", "--out", "out", "--without", "volatile,subquery,lateral", "--json")
	lines := p.start(t)
	awaitLine(t, lines, "fuzzing")
	for _, pid := range children(p.Process.Pid) {
		if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
	}
	await(t, "more cases", func() bool { return casesDone(filepath.Join(dir, "out")) > 50 })
	if err := p.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	for lines.Scan() {
	}
	if status := statusOf(p.Wait()); status == 2 {
		t.Errorf("exit status %d", status)
	}
	s := p.summary(t)
	for _, f := range s.Findings {
		if text, _ := os.ReadFile(filepath.Join(dir, f.File)); strings.Contains(string(text), "killed") {
			t.Errorf("the kill became a finding:\n%s", text)
		}
	}
	if lost := s.Reasons["inconclusive: the engine crashed once, and not on retry"]; lost > 1 {
		t.Errorf("the kill cost %d cases", lost)
	}
}

func TestAFullDiskIsAClearError(t *testing.T) {
	t.Parallel()
	// A limit on file size makes writes fail as on a full disk.
	cmd := command(t.TempDir(), with(planted, "--out", "out")...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `trap "" XFSZ; ulimit -f 0; exec "$@"`, "sh"}, cmd.Args...)
	cmd.Stderr = &cmd.stdout
	if status := statusOf(cmd.Run()); status != 2 || !oneLine("cannot save the run in out").MatchString(cmd.stdout.String()) {
		t.Errorf("exit status %d, output %q", status, &cmd.stdout)
	}
}
