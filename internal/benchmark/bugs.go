package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/oracle"
)

func (b *bench) audit() {
	var result struct {
		Guards []struct {
			Killed                          bool
			Verdict                         oracle.Verdict
			Cases, Seconds, Operators, Rows float64
			Shrink                          float64 `json:"shrink_seconds"`
		}
	}
	cmd := b.pinned("planfuzz", "audit", "--json", "--jobs", "1", "--out", filepath.Join(b.dir, "audit"))
	check(json.Unmarshal(output(cmd), &result))
	verdicts := map[oracle.Verdict]int{}
	var columns [5][]float64
	for _, g := range result.Guards {
		if verdicts[g.Verdict]++; g.Killed {
			for i, x := range []float64{g.Cases, g.Seconds, g.Operators, g.Rows, g.Shrink} {
				columns[i] = append(columns[i], x)
			}
		}
	}
	fmt.Printf("%d of %d guards killed in %.0f CPU seconds: %v\n\n", len(columns[0]), len(result.Guards), cpuSeconds(cmd), verdicts)
	fmt.Printf("| For one guard | Median | 90th percentile | Most |\n|---|---|---|---|\n")
	for i, name := range []string{"cases to kill", "seconds to kill", "operators", "rows", "seconds to shrink"} {
		xs := slices.Sorted(slices.Values(columns[i]))
		fmt.Printf("| %s | %g | %g | %g |\n", name, xs[len(xs)/2], xs[len(xs)*9/10], xs[len(xs)-1])
	}
}

// bugs counts wrong results over time. Findings with different blames are
// taken for different bugs; findings with the same blame may be, too.
func (b *bench) bugs() {
	marks := []float64{0.1, 0.2, 0.5, 1}
	fmt.Printf("Blames of wrong results (those without a volatile call), " +
		"and at the end findings, passes seen and cases.\n\n| Release | Seed |")
	for _, share := range marks {
		fmt.Printf(" %.0f s |", share*b.long.Seconds())
	}
	fmt.Printf(" Findings | Passes | Cases |\n|%s\n", strings.Repeat("---|", len(marks)+5))
	for _, version := range strings.Split(b.versions, ",") {
		for seed := 1; seed <= b.seeds; seed++ {
			args := []string{"--target", host + "@" + version, "--seed", fmt.Sprint(seed)}
			m := measure(b.pinned("planfuzz", b.runArgs(fmt.Sprint("bugs-", version, "-", seed), b.long, args...)...))
			fmt.Printf("| %s | %d |", version, seed)
			findings := 0
			for _, share := range marks {
				all, plain := map[string]bool{}, map[string]bool{}
				findings = 0
				for _, f := range m.Findings {
					if f.Verdict != oracle.WrongResult || share < 1 && f.FirstSeconds > share*b.long.Seconds() {
						continue
					}
					blame := strings.Join(f.Blame, " ")
					if all[blame], findings = true, findings+1; !slices.Contains(f.Kinds, "volatile") {
						plain[blame] = true
					}
				}
				fmt.Printf(" %d (%d) |", len(all), len(plain))
			}
			fmt.Printf(" %d | %d | %d |\n", findings, len(m.Rules), m.Cases)
		}
	}
}
