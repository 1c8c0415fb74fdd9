package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// speed compares a run of the default target with a bare replay of its statements, and the
// builtin target with bare queries.
func (b *bench) speed() {
	logged := func(name string, args ...string) (measured, string) {
		dir := filepath.Join(b.dir, name+"-log")
		check(os.Mkdir(dir, 0o777))
		cmd := b.pinned("planfuzz", b.runArgs(name, b.short, args...)...)
		cmd.Env = append(os.Environ(), "PLANFUZZ_STATEMENT_LOG="+dir)
		return measure(cmd), dir
	}
	run, log := logged("speed")
	bare := b.bare(log)
	fmt.Printf("| Measure | Figure |\n|---|---|\n")
	fmt.Printf("| `%s` against a bare replay | %.0f%% (%.1f CPU s against %.1f) |\n",
		host, 100*bare/run.cpu, run.cpu, bare)
	fmt.Printf("| statements per judged case | %.2f |\n", float64(run.Statements)/float64(run.Judged))

	// Shrinking is cut short, so that the log holds whole generated queries.
	_, log = logged("queries", "--shrink-time", "1ns")
	withQueries, queries := filterLog(log, true)
	setupOnly, _ := filterLog(log, false)
	queryRate := float64(queries) / (b.bare(withQueries) - b.bare(setupOnly))
	builtin := measure(b.pinned("planfuzz", b.runArgs("builtin", b.short, "--target", "builtin")...))
	caseRate := float64(builtin.Cases) / builtin.cpu
	fmt.Printf("| `builtin` against bare queries | %.1f times (%.0f cases against %.0f queries a CPU second) |\n", caseRate/queryRate, caseRate, queryRate)
}

// bare replays a folder of statement logs, and returns the CPU seconds.
func (b *bench) bare(log string) float64 {
	cmd := b.pinned("bare", log)
	output(cmd)
	return cpuSeconds(cmd)
}

var (
	isQuery    = regexp.MustCompile(`^(SELECT|WITH|VALUES|\(|/\*)`)
	isOverhead = regexp.MustCompile(`^(EXPLAIN|SET enable_optimizer|SET disabled_optimizers)|setseed\(|` +
		host + `_(functions|settings|optimizers)\(`)
)

// filterLog keeps a log's setup and, if asked, one optimized run of each query.
func filterLog(dir string, keepQueries bool) (filtered string, queries int) {
	filtered = fmt.Sprint(dir, "-", keepQueries)
	check(os.Mkdir(filtered, 0o777))
	seen := map[string]bool{}
	for _, file := range must(os.ReadDir(dir)) {
		var kept []byte
		for line := range bytes.Lines(must(os.ReadFile(filepath.Join(dir, file.Name())))) {
			var entry struct {
				SQL   string `json:"sql"`
				Again bool   `json:"again"`
			}
			check(json.Unmarshal(line, &entry))
			query := isQuery.MatchString(entry.SQL)
			if entry.Again || isOverhead.MatchString(entry.SQL) || query && (!keepQueries || seen[entry.SQL]) {
				continue
			}
			if kept = append(kept, line...); query {
				seen[entry.SQL] = true
			}
		}
		check(os.WriteFile(filepath.Join(filtered, file.Name()), kept, 0o666))
	}
	return filtered, len(seen)
}

func (b *bench) targets() {
	fmt.Printf("| Target | Cases a second | The same, shrinking aside | Judged | With rows |\n|---|---|---|---|---|\n")
	targets := [][]string{{"--target", "builtin"}, {"--target", "builtin", "--executor", host}, {"--target", host}}
	for _, build := range strings.Fields(strings.ReplaceAll(b.builds, ",", " ")) {
		targets = append(targets, []string{"--target", build})
	}
	for i, args := range targets {
		m := measure(b.pinned("planfuzz", b.runArgs(fmt.Sprint("target-", i), b.short, args...)...))
		name, cases := m.Target+" "+m.Version, float64(m.Cases)
		if i == 1 {
			name += ", on " + host
		}
		fmt.Printf("| %s | %.1f | %.1f | %.1f%% | %.1f%% |\n", name, m.rate(), cases/(m.Seconds-m.Triage), 100*float64(m.Judged)/cases, 100*float64(m.Nonempty)/cases)
	}
}

// jobs runs the same cases with one job on one core, and with two on two.
func (b *bench) jobs() {
	fmt.Printf("| Target | Two jobs against one |\n|---|---|\n")
	for _, target := range []string{"builtin", host} {
		one := measure(b.pinned("planfuzz", b.runArgs(target+"-one", b.short, "--target", target)...))
		args := b.runArgs(target+"-two", 2*b.short, "--target", target, "--jobs", "2", "--cases", fmt.Sprint(one.Cases))
		two := measure(exec.Command(filepath.Join(b.dir, "planfuzz"), args...))
		fmt.Printf("| %s | %.2f times |\n", target, two.rate()/one.rate())
	}
}
