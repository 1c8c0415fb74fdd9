package cases

import (
	goversion "go/version"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/finding"
	verdicts "github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

// The releases of DataFusion's crate that ci/rust compiles.
const (
	firstCrate = "55.3.0"
	laterCrate = "56.1.0"
)

func onCrate(t testing.TB, version string) *verdicts.Judge {
	t.Helper()
	enginetest.Require(t, "PLANFUZZ_DATAFUSION_RUST", "ci/rust --env")
	return onRelease(t, "datafusion-rust", version)
}

// onRelease installs or compiles a release, unless the cache has it.
func onRelease(t testing.TB, name, version string) *verdicts.Judge {
	t.Helper()
	_, target := engines.Target(name)
	e, err := target.Launch(t.Context(), profile.Build{Version: version, Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	second, _ := open(t, "duckdb")
	return pipelineOn(t, e, second, verdicts.EngineOptions{}).Judge
}

// A bug's files are labels for grouping, so no release may mend one of them and not another.
func TestEachCrateShowsJustTheBugsThatItHasNotFixed(t *testing.T) {
	page, err := os.ReadFile("../../docs/bugs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{firstCrate, laterCrate} {
		j := onCrate(t, version)
		for _, path := range list(t, "known/datafusion") {
			bug := regexp.QuoteMeta(filepath.ToSlash(variant.ReplaceAllString(path, ".sql")))
			status := regexp.MustCompile(bug + `.*(A race|Fixed in ([\d.]+))`).FindStringSubmatch(string(page))
			if status != nil && status[1] == "A race" {
				continue // the worker has one thread
			}
			f := read(t, path)
			got, err := finding.AsPrinted(j, f).Ask(t.Context(), verdicts.Question{Case: f.Case, Effort: verdicts.Thorough})
			fixed := status != nil && goversion.Compare("go"+status[2], "go"+version) <= 0
			if err != nil || got.Verdict.Faulty() == fixed {
				t.Errorf("%s is %s on %s (%s%s, %v); fixed by its row: %v", path, got.Verdict, version, got.Reason, got.Error, err, fixed)
			}
		}
	}
}
