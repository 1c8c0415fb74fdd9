package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines/postgres/pgtest"
)

// redrawn has two legal answers, 0 and 60. Release 18 draws for each of the 60 pairs.
const redrawn = `\timing on
CREATE TABLE orders (item int, note text);
INSERT INTO orders SELECT 5, 'n' || i FROM generate_series(1, 60) AS i;
CREATE TABLE items (id int);
COPY items FROM stdin;
5
\.
SELECT count(sampled.id) FROM orders LEFT JOIN (SELECT id FROM items WHERE random() < 0.5) AS sampled ON item = id;
`

// says runs a command in a folder, expects that exit status and those texts, and returns all that it printed.
func says(t *testing.T, dir string, status int, args []string, texts ...string) string {
	t.Helper()
	p := command(dir, args...)
	p.Stderr = &p.stdout
	got, output := statusOf(p.Run()), p.stdout.String()
	if got != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(output, text) }) {
		t.Fatalf("%v: exit status %d, want %d and %q in\n%s", args, got, status, texts, output)
	}
	return output
}

func folderWith(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestPostgresFromScriptToRegressionTest(t *testing.T) {
	faulty, sound := "postgres@"+pgtest.Prefix(t), "postgres@"+pgtest.Prefix15(t)
	t.Parallel()
	dir := folderWith(t, "report.sql", redrawn)
	says(t, dir, 1, []string{"replay", "--target", faulty, "report.sql"}, "wrong-result", "pull_up_volatile_subqueries")
	says(t, dir, 0, []string{"replay", "--target", sound, "report.sql"}, ": ok")
	says(t, dir, 1, []string{"replay", "--target", faulty, "--baseline", sound, "report.sql"})
	says(t, dir, 0, []string{"replay", "--target", faulty, "--baseline", faulty, "report.sql"}, "baseline")

	says(t, dir, 1, []string{"shrink", "--target", faulty, "--out", "small.sql", "report.sql"})
	if small := says(t, dir, 0, []string{"export", "--format", "markdown", "small.sql"}, "random()"); strings.Contains(small, "note") {
		t.Errorf("a column that nothing reads is left:\n%s", small)
	}
	paths := says(t, dir, 0, []string{"export", "--format", "postgres", "--out", ".", "small.sql"}, "sql/planfuzz_")
	test := strings.TrimSuffix(filepath.Base(strings.Fields(paths)[0]), ".out")
	for prefix, want := range map[string]bool{pgtest.Prefix(t): false, pgtest.Prefix15(t): true} {
		if passed, diffs := pgtest.Start(t, prefix).Regress(dir, test); passed != want {
			t.Errorf("%s: passed is %v\n%s", prefix, passed, diffs)
		}
	}
}

func TestPostgresCampaignOnARunningServer(t *testing.T) {
	const password = "hunter2"
	s := pgtest.Start(t, pgtest.Prefix(t))
	t.Parallel()
	dir, before := t.TempDir(), s.Contents()
	args := []string{"run", "--dsn", s.DSN + " password=" + password, "--seed", "1", "--jobs", "2", "--focus", "volatile,outer_join"}
	output := says(t, dir, 1, with(args, "--cases", "500", "--out", "out"), "postgres 18.6", "pull_up_volatile_subqueries", `replay --dsn "$DSN"`)
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); bytes.Contains(data, []byte(password)) {
			t.Errorf("%s holds the password", name)
		}
		return err
	})
	if err != nil || strings.Contains(output, password) {
		t.Errorf("%v, with the output\n%s", err, output)
	}

	p := command(dir, with(args, "--duration", "1h", "--out", "killed")...)
	awaitLine(t, p.start(t), "fuzzing")
	await(t, "some cases", func() bool { return casesDone(filepath.Join(dir, "killed")) > 0 })
	_ = p.Process.Kill()
	_ = p.Wait()
	await(t, "the sessions to end", func() bool {
		return s.Ask(`SELECT count(*) FROM pg_stat_activity WHERE application_name ~ '^planfuzz_'`) == "0"
	})
	if after := s.Contents(); after != before {
		t.Errorf("the server held %s, and now holds %s", before, after)
	}
}

func TestAKillLeavesNoPostgresCluster(t *testing.T) {
	build := "postgres@" + pgtest.Prefix(t)
	t.Parallel()
	// The first kill comes during initdb, and the second during a query that would go on for an hour.
	for _, busy := range []string{"--single", "CREATE TABLE AS"} {
		dir := folderWith(t, "slow.sql", "CREATE TABLE t AS SELECT pg_sleep(3600) IS NULL AS a;\nSELECT a FROM t;")
		p := command(dir, "replay", "--target", build, "--timeout", "1h", "slow.sql")
		p.start(t)
		var family []int
		folder := ""
		await(t, "the server to be busy", func() bool {
			family, folder = descendants(p.Process.Pid), ""
			for _, pid := range family {
				title, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
				if bytes.Contains(title, []byte(busy)) {
					folder, _ = os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
				}
			}
			return strings.HasSuffix(folder, "/data")
		})
		_ = p.Process.Kill()
		_ = p.Wait()
		await(t, "the server to end", func() bool { return !slices.ContainsFunc(family, alive) })
		await(t, "its folder to go", func() bool {
			_, err := os.Stat(filepath.Dir(folder))
			return os.IsNotExist(err)
		})
	}
}

func descendants(pid int) (pids []int) {
	for _, child := range children(pid) {
		pids = append(append(pids, child), descendants(child)...)
	}
	return pids
}
