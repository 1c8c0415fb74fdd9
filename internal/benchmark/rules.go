package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
)

// steering compares runs with --rule to a plain one, in CPU time and shrinking aside.
func (b *bench) steering() {
	seconds := func(m measured) float64 { return m.cpu * (1 - m.Triage/m.Seconds) }
	rules := strings.Split(b.rules, ",")
	plain := measure(b.pinned("planfuzz", b.runArgs("plain", b.short)...))
	fired := b.firedInPlain(rules, uint64(plain.Cases))
	fmt.Printf("| Rule | Cases a CPU-second that fire it | In a plain run | Times | Of that run's %d cases |\n|---|---|---|---|---|\n", plain.Cases)
	for _, rule := range rules {
		steered := measure(b.pinned("planfuzz", b.runArgs("rule-"+rule, b.short, "--rule", rule)...))
		with, without := float64(steered.RuleCases)/seconds(steered), float64(fired[rule])/seconds(plain)
		fmt.Printf("| `%s` | %.1f | %.1f | %.1f | %d |\n", rule, with, without, with/without, fired[rule])
	}
}

// firedInPlain counts the cases of a plain run that fire each rule. The run itself traces too few of them to tell.
func (b *bench) firedInPlain(rules []string, cases uint64) map[string]int {
	ctx := context.Background()
	worker := engine.NewWorker(filepath.Join(b.dir, "planfuzz"), "worker", host)
	defer func() { check(worker.Close()) }()
	j := &judge.Judge{Target: must(judge.Engine(ctx, worker, judge.EngineOptions{}))}
	session := finding.Session{Judge: j, Profile: engines.Named(host)}
	g := must(gen.New(must(session.GeneratorOptions(ctx, nil))))
	fired := map[string]int{}
	for index := range cases {
		c := g.Case(1, index)
		for _, rule := range rules {
			got := must(j.Ask(ctx, judge.Question{Case: c, Trace: true, Watch: rule}))
			if slices.Contains(got.Fired, rule) {
				fired[rule]++
			}
		}
	}
	return fired
}
