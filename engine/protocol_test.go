//go:build unix

package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/plan"
)

// The wire's text is spelled out here, because other people's workers depend on it.
func TestWireFormat(t *testing.T) {
	heard := filepath.Join(t.TempDir(), "heard")
	e := start(t, "sh", "-c", greeting+`while read -r line; do printf '%s\n' "$line" >>"$0"
		echo '{"answers": [[[1, 2.5, "a", null, {"date": 1}, {"decimal": "1.50"}]]], "fired": ["r"], "later": 0}'; done`, heard)
	for _, req := range []engine.Request{
		{SQL: "q < 1"},
		{SQL: "q", Off: []string{"r"}, Settings: map[string]string{"k": "v"}, Trace: true},
		{SQL: "q", Setup: []string{"s"}, Unoptimized: true},
		{SQL: "q", Setup: []string{"s"}, Fresh: true},
	} {
		if resp := enginetest.Want(t, e, req, "[[1 2.5 'a' NULL 1970-01-02 1.50]]"); !slices.Equal(resp.Fired, []string{"r"}) {
			t.Errorf("fired %v", resp.Fired)
		}
	}
	const want = `{"sql":"q < 1","setup":[]}
{"settings":{"k":"v"},"off":["r"],"sql":"q","trace":true}
{"unoptimized":true,"sql":"q","setup":["s"]}
{"sql":"q","setup":["s"]}
`
	if got, err := os.ReadFile(heard); string(got) != want {
		t.Errorf("the worker heard\n%s%v", got, err)
	}
}

func TestNumbersPast64Bits(t *testing.T) {
	e := start(t, "sh", "-c", greeting+`read -r _; echo '{"answers": [[[{"decimal": "-1.00000000000000000000"},'`+
		`'{"decimal": "0.33333333333333333333"}, 18446744073709551616]]]}'`)
	enginetest.Want(t, e, one, "[[-1 0.33333333333333333333 18446744073709551616]]")
}

func TestBrokenWorkers(t *testing.T) {
	const asked = greeting + "read -r _; "
	for script, want := range map[string]string{
		`echo noise >&2; echo no licence >&2; exit 3`:                "(exit status 3): no licence",
		`echo Welcome; read -r _`:                                    `"Welcome"`,
		`echo '{"protocol": 2}'`:                                     "version 2, not 1",
		`echo '{"protocol": 1}'`:                                     "lacks info.name",
		`echo '{"protocol": 1, "error": {"message": "install me"}}'`: "install me",
		asked + `exec cat /dev/zero`:                                 "no JSON object",
		asked + `echo '{"error": {"kind": "setup", "message": "No space left on device"}}'`: "set TMPDIR",
		asked + `echo '{}'`:                                         "0 answers, not 1",
		asked + `echo '{"arrow": [-1]}'`:                            "-1 bytes",
		asked + `echo '{"error": {"kind": "odd", "message": "m"}}'`: `unknown kind "odd"`,
	} {
		_, err := start(t, "sh", "-c", script).Run(t.Context(), one)
		if err == nil || errors.As(err, new(*engine.Error)) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %#v, want one plain line with %q", script, err, want)
		}
	}
	if _, err := start(t, filepath.Join(t.TempDir(), "absent")).Describe(t.Context()); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("a missing program gave %v", err)
	}
}

func TestFailuresOfOneRequest(t *testing.T) {
	for _, c := range []struct {
		script string
		kind   engine.ErrorKind
		text   string
	}{
		{`seq 5000 >&2; echo assertion failed >&2; exit 7`, engine.Crashed, "5000\nassertion failed"},
		{`echo at a.rs:1 >&2; echo '{"error": {"kind": "crashed", "message": "m"}}'; read -r _`, engine.Crashed, "m\n\nat a.rs:1"},
		{`printf '{"answers": [[[1'`, engine.Crashed, "exit status 0"},
		{`echo '{"arrow": [999999999]}'`, engine.TooLarge, "MiB"},
		{`echo '{"arrow": [4]}'; echo abc`, engine.Rejected, "Arrow"},
	} {
		enginetest.WantFailure(t.Context(), t, start(t, "sh", "-c", greeting+"read -r _; "+c.script), one, c.kind, c.text)
	}
}

func TestThePipeChangesNoValue(t *testing.T) {
	direct, piped := duckdb.New(), start(t, os.Args[0], "worker")
	defer direct.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		req := engine.Request{SQL: "SELECT " + randomValue(random, 3) + ", " + randomValue(random, 1)}
		want, err := direct.Run(t.Context(), req)
		got, pipeErr := piped.Run(t.Context(), req)
		if err != nil || pipeErr != nil || !slices.EqualFunc(got.Answers[0][0], want.Answers[0][0], plan.Value.Identical) {
			t.Fatalf("%s\n got %v, %v\nwant %v, %v", req.SQL, got.Answers, pipeErr, want.Answers, err)
		}
	}
}

func randomValue(r *rand.Rand, depth int) string {
	if depth > 0 && r.IntN(2) == 0 {
		return fmt.Sprintf([]string{"[%s, NULL]", "{'a b': %s, 'c': 1}", "[%s][2:]"}[r.IntN(3)], randomValue(r, depth-1))
	}
	leaves := []string{
		"NULL::INT", "true", "'nan'::DOUBLE", "'-inf'::DOUBLE", "-0.0::DOUBLE", "INTERVAL 3 MONTH",
		fmt.Sprint(int64(r.Uint64())), fmt.Sprintf("%d::HUGEINT * 9", r.Uint64()), fmt.Sprintf("'%g'::DOUBLE", r.NormFloat64()*1e9),
		fmt.Sprintf("%d.%03d", r.IntN(200)-100, r.IntN(1000)), fmt.Sprintf("chr(%d) || chr(%d)", r.IntN(128), r.IntN(0x3000)),
		fmt.Sprintf("DATE '1970-01-01' - %d", r.IntN(1e6)), fmt.Sprintf("make_timestamp(%d)", r.Int64N(1e16)-5e15),
	}
	return leaves[r.IntN(len(leaves))]
}
