package sqlread_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/oracle/scan"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// Each of these scripts is a query that some unsound rewrite gets wrong, with its right rows in a comment.
func TestRuleCasesGiveTheirRecordedRows(t *testing.T) {
	paths, _ := filepath.Glob("../../corpus/cases/rules/*.sql")
	if len(paths) < 75 {
		t.Fatalf("found only %d cases", len(paths))
	}
	f := newFront(t)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := corpus.Read(path)
			if err != nil || file.Target != "builtin" {
				t.Fatalf("no script for builtin: %v", err)
			}
			c := mustBind(t, f, file.Script)
			result, err := optimizer.Optimize(c.Query, rules.Batches(), optimizer.Options{Enable: file.Enable}.ForCase(c))
			if err != nil {
				t.Fatal(err)
			}
			optimized, _, err := scan.Resolve(result.Plan, new(scan.Store))
			if err != nil {
				t.Fatal(err)
			}
			if rule := comment(file.Script, "fires"); rule != "" && !slices.Contains(result.Fired, rule) {
				t.Errorf("%s is not among the rules that fired: %v", rule, result.Fired)
			}
			want, before, after := recorded(file.Script), shown(legalAnswers(t, c.Query)), shown(legalAnswers(t, optimized))
			several := strings.Contains(comment(file.Script, "expected"), "several")
			if !slices.Contains(before, want) || len(before) > 1 != several {
				t.Errorf("the plan gives %q, want %q", before, want)
			}
			if !slices.Equal(after, before) {
				t.Errorf("the optimized plan gives %q, the original %q", after, before)
			}
		})
	}
}

func comment(script, key string) string {
	_, rest, _ := strings.Cut(script, "-- "+key+": ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

func recorded(script string) string {
	if comment(script, "expected") == "an error" {
		return "an error"
	}
	var rows []string
	for line := range strings.Lines(script) {
		if row, ok := strings.CutPrefix(line, "--   "); ok {
			rows = append(rows, strings.TrimSpace(row))
		}
	}
	slices.Sort(rows)
	return strings.Join(rows, " ")
}

// shown spells each answer as [recorded] does.
func shown(answers *eval.Answers) (all []string) {
	for _, o := range answers.Outcomes {
		switch o.Failure {
		case eval.MustFail:
			all = append(all, "an error")
		case eval.Fails:
			all = append(all, fmt.Sprint("undecided: ", o.Err))
		default:
			all = append(all, showRows(o.Rows))
		}
	}
	slices.Sort(all)
	return all
}

func showRows(rows []plan.Row) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = "(" + strings.Trim(plan.List(row...).String(), "[]") + ")"
	}
	slices.Sort(lines)
	return strings.Join(lines, " ")
}
