package cases

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	verdicts "github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/oracle"
)

// maxGroups is the most groups that a cause may fall into, on average.
const maxGroups = 1.15

// The files' names label their causes. Grouping sees neither the names nor any step that a file records.
func TestKnownCasesStillShowAndGroupByCause(t *testing.T) {
	causes, groups, whole := 0, 0, true
	for _, target := range []string{"duckdb", "datafusion", "spark"} {
		ran := false
		t.Run(target, func(t *testing.T) {
			c, g := group(t, pipeline(t, target), list(t, "known/"+target))
			causes, groups, ran = causes+c, groups+g, true
		})
		whole = whole && ran
	}
	t.Logf("%d groups for %d causes", groups, causes)
	if whole && float64(groups) > maxGroups*float64(causes) {
		t.Errorf("%d groups for %d causes, want at most %v a cause", groups, causes, maxGroups)
	}
}

// Cases that different releases mend are different bugs, though two of these have one message and one stack.
func TestLookAlikesGroupByTheReleaseThatMendsThem(t *testing.T) {
	causes, groups := group(t, pipeline(t, "duckdb-python"), list(t, "fixed/duckdb-1.5.1"))
	if groups != causes {
		t.Errorf("%d groups for %d causes", groups, causes)
	}
}

func group(t *testing.T, p *finding.Pipeline, paths []string) (causes, groups int) {
	state := runfolder.NewState(runfolder.Config{}, 0)
	labels := map[*runfolder.Entry]string{}
	var names []string
	for _, path := range paths {
		f := read(t, path)
		f.Step, f.StepBasis, f.Known, f.Issue = "", "", "", ""
		standing, err := p.Learn(t.Context(), "", f)
		if err != nil || standing.Bug == nil {
			t.Errorf("%s is %s (%s), changed: %v, %v", path, standing.Judgement.Verdict, standing.Judgement.Error, standing.Changed, err)
			continue
		}
		stillShows(t, path, oracle.Verdict(standing.Judgement.Verdict), standing.Judgement.Reason)
		e := runfolder.NewEntry(f, false)
		if e.Cause, err = p.CauseOf(t.Context(), standing.Bug); err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %+v", filepath.Base(path), *e.Cause)
		labels[e] = strings.TrimSuffix(variant.ReplaceAllString(filepath.Base(path), ""), ".sql")
		names = append(names, labels[e])
		// Any one of a bug's cases may be the known one, so no pair may be confused.
		for other, label := range labels {
			if label != labels[e] && other.Groups(e) {
				t.Errorf("%s is taken for %s", path, label)
			}
		}
		state.Put(e)
	}
	bugs, _ := state.Bugs()
	for e, label := range labels {
		if slices.ContainsFunc(bugs, func(b *runfolder.Bug) bool { return b.Cause == e.Cause }) {
			t.Logf("a group of %s", label)
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names)), len(bugs)
}

func pipeline(t testing.TB, target string) *finding.Pipeline {
	t.Helper()
	e, second := open(t, target)
	var opt verdicts.EngineOptions
	if target == "spark" {
		opt.Timeout = 2 * time.Minute
	}
	return pipelineOn(t, e, second, opt)
}

func pipelineOn(t testing.TB, e, second engine.Engine, opt verdicts.EngineOptions) *finding.Pipeline {
	t.Helper()
	j := &verdicts.Judge{Second: second}
	var err error
	if j.Target, err = verdicts.Engine(t.Context(), e, opt); err != nil {
		t.Fatal(err)
	}
	return &finding.Pipeline{Session: &finding.Session{Judge: j}}
}
