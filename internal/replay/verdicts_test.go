package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle"
)

// sampleStride is the share, one in so many, of the listed scripts that run without PLANFUZZ_REQUIRE_ENGINES=1.
const sampleStride = 25

type namedScript struct{ name, text string }

// listedScripts reads a file with one script a line. Lines that start with "+" are
// the setup of those that follow, up to a blank line.
func listedScripts(t *testing.T, name string) (scripts []namedScript) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "verdicts", name))
	if err != nil {
		t.Fatal(err)
	}
	var setup []string
	seen, all := 0, os.Getenv("PLANFUZZ_REQUIRE_ENGINES") == "1"
	for i, line := range strings.Split(string(text), "\n") {
		switch {
		case line == "":
			setup = nil
		case strings.HasPrefix(line, "--"):
		case strings.HasPrefix(line, "+"):
			setup = append(setup, line[1:])
		default:
			if all || seen%sampleStride == 0 {
				whole := strings.Join(setup, "\n") + "\n" + line
				scripts = append(scripts, namedScript{fmt.Sprint("line ", i+1), whole})
			}
			seen++
		}
	}
	return scripts
}

// savedScripts reads the files of a folder that are for one target.
// A name starts with its target, unless that is the embedded one.
func savedScripts(t *testing.T, folder, name string) (scripts []namedScript) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "verdicts", folder, "*.sql"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		base, owner := filepath.Base(path), "duckdb"
		for _, other := range []string{"duckdb-python", "datafusion"} {
			if strings.HasPrefix(base, strings.ReplaceAll(other, "-", "_")) {
				owner = other
			}
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if owner == name {
			scripts = append(scripts, namedScript{base, string(text)})
		}
	}
	return scripts
}

func replayerOf(t *testing.T, name string) *replay.Replayer {
	spec := target.Spec{Name: name, Timeout: time.Minute}
	if name != "duckdb" {
		spec.Python = enginetest.Python(t, name)
	}
	return newReplayer(t, spec)
}

func checkScripts(t *testing.T, r *replay.Replayer, scripts []namedScript, right func(*replay.Result) bool) {
	for _, script := range scripts {
		t.Run(script.name, func(t *testing.T) {
			result := judgeFile(t, r, save(t, "script.sql", script.text))
			t.Logf("%s %v: %s", result.Verdict, result.Blame, result.Reason)
			if !right(result) {
				t.Errorf("misjudged:\n%s", script.text)
			}
		})
	}
}

func TestLegalAnswersRaiseNoAlarm(t *testing.T) {
	for _, name := range []string{"duckdb", "duckdb-python", "datafusion"} {
		t.Run(name, func(t *testing.T) {
			scripts := append(savedScripts(t, "legal", name), listedScripts(t, "legal."+name+".txt")...)
			checkScripts(t, replayerOf(t, name), scripts, func(result *replay.Result) bool {
				return result.Verdict == oracle.OK || result.Verdict == oracle.Inconclusive && result.Reason != ""
			})
		})
	}
}

func TestHiddenBugsAreCaughtAndBlamed(t *testing.T) {
	caught := func(result *replay.Result) bool {
		return result.Fails && (len(result.Blame) > 0 || result.Verdict == oracle.Crash)
	}
	t.Run("duckdb", func(t *testing.T) {
		scripts := append(savedScripts(t, "wrong", "duckdb"), listedScripts(t, "wrong.duckdb.txt")...)
		checkScripts(t, replayerOf(t, "duckdb"), scripts, caught)
	})
	t.Run("datafusion", func(t *testing.T) {
		checkScripts(t, replayerOf(t, "datafusion"), savedScripts(t, "wrong", "datafusion"), caught)
	})
}
