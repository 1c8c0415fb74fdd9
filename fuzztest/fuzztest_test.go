package fuzztest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/fuzztest"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// go test ./fuzztest -fuzz FuzzRules
func FuzzRules(f *testing.F) {
	fuzztest.Fuzz(f, fuzztest.Optimizer(rules.Batches()))
}

// The tests below run this binary again, as a user's test that may fail.
const childVariable = "FUZZTEST_CHILD"

var dropOffset = optimizer.Rule{
	Name: "drop_limit",
	Guards: []optimizer.Guard{
		{Name: "no_offset", Doc: "An offset drops rows."},
		{Name: "needless", Doc: "It never fails to hold."},
	},
	Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
		l, ok := n.(*plan.Limit)
		if !ok || l.Count == 0 || !plan.Derive(l.Input).MaxOneRow || !c.Guard("needless", true) || !c.Guard("no_offset", l.Offset == 0) {
			return nil
		}
		return l.Input
	},
}

// dropDistinct is wrong, unless the child runs as "fixed".
var dropDistinct = optimizer.Rule{Name: "drop_distinct", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
	if d, ok := n.(*plan.Distinct); ok && os.Getenv(childVariable) != "fixed" {
		return d.Input
	}
	return nil
}}

func inChild() bool { return os.Getenv(childVariable) != "" }

func FuzzChild(f *testing.F) {
	s := fuzztest.Rules(dropDistinct)
	if s.Focus = []plan.Feature{"distinct"}; !inChild() {
		s.Focus, s.Without = nil, []plan.Feature{"distinct"}
	}
	fuzztest.Fuzz(f, s)
}

func child(t *testing.T, dir, mode string, args ...string) (output string, passed bool) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self, append(args, "-test.v")...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), childVariable+"="+mode)
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func TestLifeOfAFinding(t *testing.T) {
	dir := t.TempDir()
	expect := func(mode string, pass bool, texts ...string) {
		t.Helper()
		out, passed := child(t, dir, mode, "-test.run=^FuzzChild$")
		for _, text := range texts {
			if passed != pass || !strings.Contains(out, text) {
				t.Fatalf("passed: %v; want %v, and %q in:\n%s", passed, pass, text, out)
			}
		}
	}
	saved := func() string {
		t.Helper()
		files, _ := filepath.Glob(filepath.Join(dir, "testdata", "planfuzz", "FuzzChild", "*.sql"))
		if len(files) != 1 {
			t.Fatalf("saved %v, want one file", files)
		}
		return files[0]
	}
	expect("buggy", false, "blame: drop_distinct", "SELECT DISTINCT", "expected:", "Saved as testdata")
	expect("buggy", false, filepath.Base(saved())+": wrong-result")
	expect("fixed", true, "PASS")

	text, err := os.ReadFile(saved())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(saved(), append([]byte("-- known: not yet\n"), text...), 0o666); err != nil {
		t.Fatal(err)
	}
	expect("buggy", true, "PASS")
	expect("fixed", true, "is fixed")
	if out, passed := child(t, dir, "buggy", "-test.run=^$", "-test.fuzz=^FuzzChild$", "-test.fuzztime=200x", "-test.parallel=1", "-test.fuzzcachedir=cache"); !passed {
		t.Errorf("fuzzing stopped at the known bug:\n%s", out)
	}
}

func TestAuditNamesTheGuardThatSurvives(t *testing.T) {
	if inChild() {
		s := fuzztest.Rules(dropOffset)
		s.Focus, s.Cases = []plan.Feature{"offset", "aggregate"}, 1000
		fuzztest.Audit(t, s)
		return
	}
	out, passed := child(t, t.TempDir(), "audit", "-test.run=^"+t.Name()+"$")
	if passed || !strings.Contains(out, "guard drop_limit/needless survived") || !strings.Contains(out, "without drop_limit/no_offset") {
		t.Errorf("passed: %v\n%s", passed, out)
	}
}

func ExampleRules() {
	// A fuzz target in your own _test.go file:
	_ = func(f *testing.F) {
		s := fuzztest.Rules(dropOffset)
		s.Focus = []plan.Feature{"limit"}
		fuzztest.Fuzz(f, s)
	}
}

// Go sends a counter for each linked branch to its fuzz workers and back, and these would double them.
func TestFuzzTargetsLinkNoHugeLibrary(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, huge := range []string{"/arrow/compute\n", "google.golang.org/grpc\n"} {
		if strings.Contains(string(out), huge) {
			t.Errorf("fuzztest imports %s", strings.TrimSpace(huge))
		}
	}
}
