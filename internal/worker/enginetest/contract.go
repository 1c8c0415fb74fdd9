package enginetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
)

// Want fails the test unless the request's first answer prints as want.
func Want(t testing.TB, e engine.Engine, req engine.Request, want string) engine.Response {
	t.Helper()
	resp, err := e.Run(t.Context(), req)
	if err != nil {
		t.Fatalf("%s: %v", req.SQL, err)
	}
	if got := fmt.Sprint(resp.Answers[0]); got != want {
		t.Errorf("%s\n got %s\nwant %s", req.SQL, got, want)
	}
	return resp
}

// WantFailure fails the test unless the request fails with this kind of
// error, whose message holds the text.
func WantFailure(ctx context.Context, t testing.TB, e engine.Engine, req engine.Request, kind engine.ErrorKind, text string) {
	t.Helper()
	_, err := e.Run(ctx, req)
	if failure := (*engine.Error)(nil); !errors.As(err, &failure) || failure.Kind != kind || !strings.Contains(failure.Message, text) {
		t.Errorf("%s\n got %#v\nwant %s: %s", req.SQL, err, kind, text)
	}
}

// Contract holds what differs between engines in the tests that all must pass.
type Contract struct {
	// Rule is a switch that changes the plan of Query, a query on t(a, b).
	Rule, Query string
	// Setting, at Value, makes ShowSetting answer With, and not Without.
	Setting, Value, ShowSetting, With, Without string
	// Set begins the statement that changes a setting, if that is not SET.
	Set string
	// Two is a LIMIT of two rows, if the engine does not take 1 + 1.
	Two string
	// Endless is a query that does not end.
	Endless string
	// ReadCSV makes v a view of the file in.csv, which has a header. It is empty if the engine reads no files.
	ReadCSV string
	// Double names that type, and QuotedX is the text x in an error, if they are not DOUBLE and 'x'.
	Double, QuotedX string
}

var table = []string{"CREATE TABLE t (a INT, b VARCHAR(9))", "INSERT INTO t VALUES (1, 'x'), (2, NULL), (3, 'é''s')"}

// Test checks what the oracle relies on in every engine.
func (c Contract) Test(t *testing.T, e engine.Engine) {
	info, err := e.Describe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if info.Version == "" || !slices.Contains(info.Switches, c.Rule) {
		t.Fatalf("version %q, switches %v: want %s among them", info.Version, info.Switches, c.Rule)
	}
	t.Run("types", func(t *testing.T) {
		double := cmp.Or(c.Double, "DOUBLE")
		Want(t, e, engine.Request{Setup: table, SQL: `SELECT a, b, a = 1 AS c, CAST(a AS ` + double + `) AS d, CAST(-1.5 AS DECIMAL(9,2)) AS e,
			DATE '1969-12-31' AS f, CAST('2020-01-02 03:04:05.25' AS TIMESTAMP) AS g, CAST('NaN' AS ` + double + `) AS h FROM t WHERE a < 3 ORDER BY a`},
			"[[1 'x' true 1.0 -1.50 1969-12-31 2020-01-02 03:04:05.25 nan] [2 NULL false 2.0 -1.50 1969-12-31 2020-01-02 03:04:05.25 nan]]")
		Want(t, e, engine.Request{Setup: table, SQL: "SELECT a FROM t WHERE a > 3"}, "[]")
	})
	t.Run("errors", func(t *testing.T) {
		WantFailure(t.Context(), t, e, engine.Request{Setup: table, SQL: "SELECT nope FROM t"}, engine.Rejected, "nope")
		WantFailure(t.Context(), t, e, engine.Request{Setup: table, SQL: "SELECT CAST(b AS INT) FROM t WHERE a = 1"}, engine.Failed, cmp.Or(c.QuotedX, "'x'"))
		WantFailure(t.Context(), t, e, engine.Request{Setup: table, SQL: "SELECT 1", Off: []string{"nope"}}, engine.BadSetup, "nope")
		for range 2 { // a half-built database must not be taken for a whole one
			WantFailure(t.Context(), t, e, engine.Request{Setup: []string{"INSERT INTO nope VALUES (1)"}, SQL: "SELECT 1"}, engine.BadSetup, "nope")
		}
	})
	t.Run("switches", func(t *testing.T) { c.switches(t, e, info) })
	t.Run("isolation", func(t *testing.T) { c.isolation(t, e) })
	t.Run("steps", func(t *testing.T) { c.steps(t, e) })
	t.Run("changes", func(t *testing.T) { c.changes(t, e) })
	t.Run("draws", func(t *testing.T) {
		resp, err := e.Run(t.Context(), engine.Request{SQL: "SELECT random()", Repeat: 2})
		if err != nil || len(resp.Answers) != 2 || resp.Answers[0][0][0].Identical(resp.Answers[1][0][0]) {
			t.Errorf("got %v, %v; want two draws", resp.Answers, err)
		}
	})
	t.Run("files", func(t *testing.T) {
		if c.ReadCSV == "" {
			return
		}
		dir := filepath.Join(t.TempDir(), "a folder")
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "in.csv"), []byte("n\nseven\n"), 0o600)); err != nil {
			t.Fatal(err)
		}
		Want(t, e, engine.Request{Setup: []string{c.ReadCSV}, Dir: dir, SQL: "SELECT n FROM v"}, "[['seven']]")
	})
	t.Run("timeout", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		WantFailure(ctx, t, e, engine.Request{SQL: c.Endless}, engine.Timeout, "in time")
		Want(t, e, engine.Request{SQL: "SELECT 1"}, "[[1]]")
	})
}

func (c Contract) switches(t *testing.T, e engine.Engine, info engine.Info) {
	req := engine.Request{Setup: table, SQL: c.Query, Trace: true, Explain: true}
	on, err := e.Run(t.Context(), req)
	if err != nil || len(on.Fired) == 0 || on.Statements == 0 {
		t.Fatalf("got %+v, %v; want a trace", on, err)
	}
	// A switch for all rules at once is no rule, so it never fires.
	if !slices.Contains(on.Fired, c.Rule) && !strings.Contains(c.Rule, ".") {
		t.Errorf("fired %v, not %s", on.Fired, c.Rule)
	}
	if info.Watches {
		idle := slices.DeleteFunc(slices.Clone(info.Switches), func(rule string) bool { return slices.Contains(on.Fired, rule) })
		for rule, want := range map[string][]string{c.Rule: {c.Rule}, idle[0]: nil} {
			watching := req
			watching.Watch = rule
			if resp, err := e.Run(t.Context(), watching); err != nil || !slices.Equal(resp.Fired, want) {
				t.Errorf("watching %s: fired %v, %v", rule, resp.Fired, err)
			}
		}
	}
	rows := fmt.Sprint(on.Answers[0])
	one, all, unoptimized := req, req, req
	one.Off, all.Off, unoptimized.Unoptimized = []string{c.Rule}, info.Switches, true
	for _, off := range []engine.Request{one, all, unoptimized} {
		if resp := Want(t, e, off, rows); slices.Contains(resp.Fired, c.Rule) || len(resp.Fired) >= len(on.Fired) && resp.Plan == on.Plan {
			t.Errorf("with %d switches off: fired %v, plan\n%s", len(off.Off), resp.Fired, resp.Plan)
		}
	}
	if again := Want(t, e, req, rows); !slices.Equal(again.Fired, on.Fired) {
		t.Errorf("fired %v, then %v", on.Fired, again.Fired)
	}
	Want(t, e, engine.Request{Setup: table, Unoptimized: true, SQL: `SELECT DISTINCT coalesce(b, 'y') AS c FROM t
		WHERE a BETWEEN 1 AND 2 AND a IN (SELECT a FROM t) ORDER BY c LIMIT ` + cmp.Or(c.Two, "1 + 1")}, "[['x'] ['y']]")
	Want(t, e, engine.Request{Setup: table, SQL: "SELECT count(*) FROM t", Settings: allKnobs(info)}, "[[3]]")
}

func (c Contract) isolation(t *testing.T, e engine.Engine) {
	Want(t, e, engine.Request{Setup: table, SQL: c.ShowSetting, Settings: map[string]string{c.Setting: c.Value}}, c.With)
	Want(t, e, engine.Request{Setup: table, SQL: c.ShowSetting}, c.Without)
	if _, err := e.Run(t.Context(), engine.Request{Setup: table, SQL: "INSERT INTO t VALUES (4, 'z')"}); err != nil {
		t.Fatal(err)
	}
	Want(t, e, engine.Request{Setup: table, SQL: "SELECT count(*) FROM t"}, "[[3]]")
	script := []string{cmp.Or(c.Set, "SET") + " " + c.Setting + " = " + c.Value}
	Want(t, e, engine.Request{Setup: script, SQL: c.ShowSetting}, c.With)
	Want(t, e, engine.Request{Setup: script, SQL: c.ShowSetting, Off: []string{c.Rule}}, c.With)
	Want(t, e, engine.Request{SQL: c.ShowSetting}, c.Without)
	WantFailure(t.Context(), t, e, engine.Request{SQL: "SELECT * FROM t"}, engine.Rejected, "t")
}

// allKnobs returns settings that move every knob.
func allKnobs(info engine.Info) map[string]string {
	settings := map[string]string{}
	for _, knob := range info.Knobs {
		settings[knob.Name] = knob.Values[0]
	}
	return settings
}
