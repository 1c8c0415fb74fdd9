//go:build cgo

package rules_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata")

// TestGolden runs testdata/RULE.txt for each rule. A file may begin with setup
// statements, which replace schema.sql. Each case then reads:
//
//	=== title
//	fires | skips    whether RULE changes the plan
//	holds GUARD      the guard's condition is false
//	breaks GUARD     it holds, and without it the answer is wrong
//	with RULE.. | with all
//	SQL
//	---
//	the optimized plan
//
// Only RULE and those named by "with" run, and the evaluator must find every case sound.
func TestGolden(t *testing.T) {
	front, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	schema := readFile(t, filepath.Join("testdata", "schema.sql"))
	for _, rule := range optimizer.Rules(rules.Batches()) {
		t.Run(rule.Name, func(t *testing.T) {
			path := filepath.Join("testdata", rule.Name+".txt")
			sections := strings.Split("\n"+readFile(t, path), "\n=== ")
			setup := sections[0]
			if strings.TrimSpace(setup) == "" {
				setup = schema
			}
			for i, section := range sections[1:] {
				source, want, _ := strings.Cut(strings.TrimRight(section, "\n")+"\n", "\n---\n")
				g := parseGolden(rule.Name, source)
				t.Run(g.title, func(t *testing.T) {
					got := g.run(t, bind(t, front, setup+"\n"+g.sql))
					sections[i+1] = strings.TrimRight(source, "\n") + "\n---\n" + got
					if got != want && !*update {
						t.Errorf("the plan is\n%s\nwant (or run with -update)\n%s", got, want)
					}
				})
			}
			if *update {
				if err := os.WriteFile(path, []byte(strings.Join(sections, "\n=== ")[1:]), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func bind(t *testing.T, front *sqlread.Front, script string) *plan.Case {
	t.Helper()
	c, err := front.Read(t.Context(), t.Name(), script, "duckdb")
	if err == nil {
		c, err = front.Bind(t.Context(), c, "duckdb")
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

type goldenCase struct {
	rule, title, sql string
	directives       map[string][]string
}

func parseGolden(rule, source string) goldenCase {
	g := goldenCase{rule: rule, directives: map[string][]string{}}
	g.title, g.sql, _ = strings.Cut(source, "\n")
	for {
		line, rest, _ := strings.Cut(g.sql, "\n")
		words := strings.Fields(line)
		if len(words) == 0 || !slices.Contains([]string{"fires", "skips", "holds", "breaks", "with"}, words[0]) {
			return g
		}
		g.directives[words[0]], g.sql = append(g.directives[words[0]], words[1:]...), rest
	}
}

func (g goldenCase) options() optimizer.Options {
	with := g.directives["with"]
	if slices.Contains(with, "all") {
		return optimizer.Options{Enable: []string{g.rule}}
	}
	opt := optimizer.Options{Enable: append([]string{g.rule}, with...)}
	for _, r := range optimizer.Rules(rules.Batches()) {
		if !slices.Contains(opt.Enable, r.Name) {
			opt.Disable = append(opt.Disable, r.Name)
		}
	}
	return opt
}

// run checks the directives, and returns the optimized plan.
func (g goldenCase) run(t *testing.T, c *plan.Case) string {
	opt := g.options()
	if err := opt.Check(rules.Batches()); err != nil {
		t.Fatal(err)
	}
	result, err := optimizer.Optimize(c.Query, rules.Batches(), opt)
	if err != nil {
		t.Fatal(err)
	}
	_, fires := g.directives["fires"]
	_, skips := g.directives["skips"]
	guards := slices.Concat(g.directives["holds"], g.directives["breaks"])
	if !fires && !skips && len(guards) == 0 {
		t.Error("the case says nothing about the rule")
	}
	if fired := slices.Contains(result.Fired, g.rule); fires && !fired || skips && fired {
		t.Errorf("the rules that fired are %v", result.Fired)
	}
	for _, guard := range guards {
		if !slices.Contains(result.Held, g.rule+"/"+guard) {
			t.Errorf("%s did not hold; these did: %v", guard, result.Held)
		}
	}
	if j := judge(t, c, opt); j.Verdict != oracle.OK {
		t.Errorf("%s: %s", j.Verdict, j.Reason)
	}
	for _, guard := range g.directives["breaks"] {
		opt.Faults = []string{g.rule + "/" + guard}
		if j := judge(t, c, opt); !wrongAnswer(j.Verdict) {
			t.Errorf("without %s the verdict is %s %s", guard, j.Verdict, j.Reason)
		}
	}
	return plan.Format(result.Plan)
}

func judge(t *testing.T, c *plan.Case, opt optimizer.Options) oracle.Judgement {
	t.Helper()
	o := oracle.Oracle{Target: oracle.Builtin(rules.Batches(), opt, nil)}
	j, err := o.Judge(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func wrongAnswer(v oracle.Verdict) bool {
	return v == oracle.WrongResult || v == oracle.WrongDistribution || v == oracle.NewError || v == oracle.LostError
}
