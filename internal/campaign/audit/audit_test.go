package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/audit"
	"github.com/planfuzz/planfuzz/rules"
)

func TestAnAuditDoesNotDependOnItsJobs(t *testing.T) {
	var pages []string
	for _, jobs := range []int{1, 3} {
		opt := audit.Options{Batches: rules.Batches(), Rules: []string{"push_filter_below_sort"}, Seed: 1, Cases: 20_000, Jobs: jobs}
		guards, err := audit.Run(t.Context(), opt)
		if err != nil || len(guards) == 0 {
			t.Fatalf("%d guards, %v", len(guards), err)
		}
		for _, g := range guards {
			if g.File == nil || !slices.Equal(g.File.Faults, []string{g.Fault()}) || g.File.Step != g.Rule {
				t.Fatalf("%s has the counter-example %+v", g.Fault(), g.File)
			}
		}
		page, err := audit.Markdown(opt, guards)
		if err != nil || !strings.Contains(page, "LIMIT") {
			t.Fatalf("%v in\n%s", err, page)
		}
		pages = append(pages, page)
	}
	if pages[0] != pages[1] {
		t.Errorf("one job:\n%s\nthree:\n%s", pages[0], pages[1])
	}
}
