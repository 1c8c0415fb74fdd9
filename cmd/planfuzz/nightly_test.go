package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// nightlyRun runs ci/nightly in dir, and checks its exit status and its output.
func nightlyRun(t *testing.T, dir, env string, status int, says string, args ...string) {
	t.Helper()
	script, err := filepath.Abs("../../ci/nightly")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(script, args...)
	defaults := "PLANFUZZ=planfuzz NIGHT=n OUT=. TARGET=builtin SHARDS= SHARD= PYTHON= KNOWN=. GITHUB_STEP_SUMMARY= "
	cmd.Dir, cmd.Env = dir, append(os.Environ(), strings.Fields(defaults+env)...)
	out, err := cmd.CombinedOutput()
	if statusOf(err) != status || !strings.Contains(string(out), says) {
		t.Fatalf("%s %v: %v, want exit status %d and %q\n%s", env, args, err, status, says, out)
	}
}

// On Kubernetes, the merge is a pod of its own, which is not told the number of shards.
func TestNightlyMergeAsksTheShardsHowManyTheyAre(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// Of these cases, only those of shard 1 meet the fault.
	shard := []string{"shard", "--seed", "10", "--cases", "128", "--jobs", "1",
		"--fault", "adapt_scan_predicate/no_default"}
	nightlyRun(t, dir, "SHARDS=2 SHARD=0", 0, "nothing new", shard...)
	nightlyRun(t, dir, "", 2, "shards are missing", "merge")
	if _, err := os.Stat(filepath.Join(dir, "n/merged/report.html")); err != nil {
		t.Errorf("a shard that survives alone gets no report: %v", err)
	}
	nightlyRun(t, dir, "SHARDS=2 SHARD=1", 1, "1 new finding", shard...)
	nightlyRun(t, dir, "", 1, "1 new finding", "merge")
}

func TestNightlyMergeFailsOnAShardThatWasStopped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	nightlyRun(t, dir, "", 0, "nothing new", "shard", "--cases", "32")
	nightlyRun(t, dir, "", 0, "nothing new", "merge")
	state := filepath.Join(dir, "n/shard-0/state.json")
	stopped := regexp.MustCompile(`"finished": *true`).ReplaceAllString(fileText(t, state), `"finished": false`)
	if err := os.WriteFile(state, []byte(stopped), 0o666); err != nil {
		t.Fatal(err)
	}
	nightlyRun(t, dir, "", 2, "stopped early", "merge")
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func submatch(t *testing.T, text, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	return match[1]
}

// download-artifact gives each artifact a folder only if there are several.
// So an artifact must hold its own, and all are unpacked where they were packed.
func TestWorkflowKeepsTheFolderOfASingleShard(t *testing.T) {
	workflow := fileText(t, "../../.github/workflows/nightly.yml")
	packed := submatch(t, workflow, `name: shard-.*\n\s+path: (.*)`)
	unpacked := submatch(t, workflow, `pattern: shard-\*\n\s+merge-multiple: true\n\s+path: (.*)`)
	if packed != unpacked {
		t.Errorf("shards are packed from %s, and unpacked in %s", packed, unpacked)
	}
}

func TestJobHasMemoryForItsWorkers(t *testing.T) {
	const perWorker, parent = 3, 1 // GiB; an engine's own limit of 2 does not count all that it holds
	job := fileText(t, "../../ci/job.yaml")
	workers, _ := strconv.Atoi(submatch(t, job, `--jobs, "(\d+)"`))
	limit, _ := strconv.Atoi(submatch(t, job, `limits: { memory: (\d+)Gi }`))
	if limit < workers*perWorker+parent {
		t.Errorf("%d GiB for %d workers and their parent", limit, workers)
	}
}
