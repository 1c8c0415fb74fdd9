package judge_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// tampered is the real engine, with some requests answered otherwise.
type tampered struct {
	engine.Engine
	run func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error)
}

func (e tampered) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	return e.run(ctx, e.Engine, req)
}

type tampering = func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error)

func start(t *testing.T, timeout time.Duration, run tampering) (*judge.Judge, error) {
	e := duckdb.New()
	t.Cleanup(func() { e.Close() })
	target, err := judge.Engine(t.Context(), tampered{e, run}, judge.EngineOptions{Timeout: timeout})
	return &judge.Judge{Target: target}, err
}

// dividing is SELECT a FROM t WHERE 10 // a > 0, which could fail, but not on its rows.
func dividing() *plan.Case {
	a := plan.Column{ID: 1, Name: "a", Type: plan.Integer}
	t := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}, Rows: []plan.Row{{plan.Int(1)}}}
	number := func(n int64) *plan.Expr { return plan.Lit(plan.Int(n), plan.Integer) }
	return &plan.Case{Tables: []*plan.Table{t}, Query: &plan.Filter{
		Input: &plan.Scan{Table: t, Cols: []plan.Column{a}, Sources: []string{"a"}},
		Cond:  plan.Call(plan.OpGt, plan.Call(plan.OpDiv, number(10), plan.Ref(a)), number(0)),
	}}
}

func ask(t *testing.T, timeout time.Duration, run tampering) (*judge.Judge, judge.Judgement) {
	t.Helper()
	j, err := start(t, timeout, run)
	if err != nil {
		t.Fatal(err)
	}
	got, err := j.Ask(t.Context(), judge.Question{Case: dividing()})
	if err != nil {
		t.Fatal(err)
	}
	return j, got
}

func TestAShortTimeoutHoldsForAPlan(t *testing.T) {
	ask(t, time.Second, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if deadline, _ := ctx.Deadline(); !req.Unoptimized && time.Until(deadline) > time.Second {
			t.Errorf("%s may take %v", req.SQL, time.Until(deadline))
		}
		return real.Run(context.WithoutCancel(ctx), req)
	})
}

// DataFusion 55 draws while it plans a CASE, and fails on some draws although the table is empty.
func TestASearchRepeatsADrawThatNoRowReaches(t *testing.T) {
	c := halving()
	c.Tables[0].Rows = nil
	runs := 0
	j, err := start(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if runs += max(1, req.Repeat); !req.Unoptimized && strings.Contains(req.SQL, "random") && runs > 3 {
			return engine.Response{}, engine.Errorf(engine.Crashed, "a later draw")
		}
		return real.Run(ctx, req)
	})
	if err != nil {
		t.Fatal(err)
	}
	for effort, want := range map[judge.Effort]bool{judge.Quick: false, judge.Normal: true} {
		runs = 0
		shows, err := j.Shows(t.Context(), judge.Question{Case: c, Effort: effort}, judge.Judgement{Verdict: judge.Crash, Error: "a later draw"})
		if shows != want || err != nil {
			t.Errorf("with effort %d, the crash shows: %v, %v", effort, shows, err)
		}
	}
}

func TestASumThatOverflowsMayFailInBothRuns(t *testing.T) {
	huge := plan.Row{plan.Int(1 << 62)}
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.BigInt}}, Rows: []plan.Row{huge, huge}}
	var ids plan.IDs
	scan := ids.Scan(table)
	sum := plan.Agg{Col: ids.Column("s", plan.BigInt), Func: plan.Sum, Args: []*plan.Expr{plan.Ref(scan.Cols[0])}}
	count := plan.Agg{Col: ids.Column("n", plan.BigInt), Func: plan.Count, Args: []*plan.Expr{plan.Ref(sum.Col)}}
	query := &plan.Window{Input: &plan.Window{Input: scan, Aggs: []plan.Agg{sum}}, Aggs: []plan.Agg{count}}
	spareUnoptimized := false
	j, _ := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if spareUnoptimized && req.Unoptimized {
			req.SQL = "SELECT 1"
		}
		return real.Run(ctx, req)
	})
	question := judge.Question{Case: &plan.Case{Tables: []*plan.Table{table}, Query: query}}
	got, err := j.Ask(t.Context(), question)
	if err != nil || got.Verdict != judge.Inconclusive || !strings.Contains(got.Reason, "both runs fail") {
		t.Errorf("got %s: %s, %v; want it inconclusive, since both runs fail", got.Verdict, got.Reason, err)
	}
	spareUnoptimized = true
	if got, err = j.Ask(t.Context(), question); err != nil || got.Verdict != judge.NewError || !got.Unexcused {
		t.Errorf("got %+v, %v; want no excuse if only the optimized run fails", got, err)
	}
}

func TestTheZeroVerdictIsNoFault(t *testing.T) {
	if v := (judge.Judgement{}).Verdict; v.Faulty() || v.Judged() {
		t.Error("a case that got no verdict counts as judged")
	}
}

func TestOrderOfEvaluationExcusesNoFailureToPlan(t *testing.T) {
	for kind, unexcused := range map[engine.ErrorKind]bool{engine.Rejected: true, engine.Failed: false} {
		_, got := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
			if req.Unoptimized {
				return real.Run(ctx, req)
			}
			return engine.Response{}, engine.Errorf(kind, "no")
		})
		if got.Verdict != judge.NewError || got.Unexcused != unexcused {
			t.Errorf("%s: got %+v", kind, got)
		}
	}
}

func TestAProbeThatTimesOutIsABrokenSetUp(t *testing.T) {
	probes := 0
	_, err := start(t, 0, func(context.Context, engine.Engine, engine.Request) (engine.Response, error) {
		probes++
		return engine.Response{}, engine.Errorf(engine.Timeout, "too slow")
	})
	if err == nil || probes != 1 {
		t.Errorf("got %v after %d probes", err, probes)
	}
}

// lacking is an engine that says what not to send it.
type lacking struct {
	engine.Engine
	lacks string
}

func (e lacking) Describe(ctx context.Context) (engine.Info, error) {
	info, err := e.Engine.Describe(ctx)
	info.Lacks = []string{e.lacks}
	return info, err
}

func TestAProbeThatCannotRunDoesNotPass(t *testing.T) {
	e := duckdb.New()
	defer e.Close()
	target, err := judge.Engine(t.Context(), lacking{e, "parquet"}, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if why := target.Dropped()["variant"]; !target.Dialect().Lacks("variant") || !strings.Contains(why, "parquet") {
		t.Errorf("variant, whose probe needs Parquet, is dropped because: %q", why)
	}
	if _, err := judge.Engine(t.Context(), lacking{e, "parquett"}, judge.EngineOptions{}); err == nil {
		t.Error("a misspelt feature is ignored")
	}
}

func TestARuleThatStaysOnIsASuspect(t *testing.T) {
	j, fault := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if !req.Unoptimized && !slices.Contains(req.Off, "top_n") {
			req.SQL += " AND FALSE"
		}
		resp, err := real.Run(ctx, req)
		if slices.Contains(req.Off, "join_order") {
			resp.Kept = []string{"join_order"}
		}
		return resp, err
	})
	blame, err := j.Blame(t.Context(), dividing(), fault, judge.Normal)
	if err != nil || !slices.Equal(blame.Switches, []string{"top_n"}) || !slices.Equal(blame.Suspects, []string{"join_order"}) {
		t.Errorf("got %+v, %v", blame, err)
	}
}

// The filter of this plan gets no row. DuckDB 2.0.0 moves it into both sides, and is then right in three runs of four.
func TestADrawThatNoRowReachesIsRunOften(t *testing.T) {
	ids, c := new(plan.IDs), dividing()
	left, right := ids.Scan(c.Tables[0]), ids.Scan(c.Tables[0])
	c.Query = plan.Where(
		&plan.SetOp{Kind: plan.Except, Left: left, Right: right, Cols: []plan.Column{ids.Column("a", plan.Integer)}},
		plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.5), plan.Double)))
	j, err := start(t, time.Minute, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		return real.Run(ctx, req)
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 10 {
		got, err := j.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Thorough})
		if err != nil || got.Verdict != judge.WrongResult {
			t.Fatalf("got %s (%s), %v", got.Verdict, got.Reason, err)
		}
	}
}

func TestASearchSendsNoRequestTwice(t *testing.T) {
	sent := 0
	j, fault := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if req.Unoptimized {
			return real.Run(ctx, req)
		}
		sent++
		return engine.Response{}, engine.Errorf(engine.Crashed, "boom")
	})
	threaded := dividing()
	threaded.Settings = map[string]string{"threads": "2"}
	for c, want := range map[*plan.Case]int{dividing(): 1, threaded: 3} {
		sent = 0
		for range 3 {
			if shows, err := j.Shows(t.Context(), judge.Question{Case: c}, fault); !shows || err != nil {
				t.Fatalf("the crash shows: %v, %v", shows, err)
			}
		}
		if sent != want {
			t.Errorf("with the settings %v, %d requests were sent, want %d", c.Settings, sent, want)
		}
	}
	sent = 0
	if _, err := j.Ask(t.Context(), judge.Question{Case: dividing()}); err != nil || sent == 0 {
		t.Errorf("a verdict of its own took %d requests, %v", sent, err)
	}
}

func TestASearchForADisagreementAsksTheUnoptimizedRunFirst(t *testing.T) {
	var sent []bool
	wrong := false
	j, _ := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		sent = append(sent, req.Unoptimized)
		resp, err := real.Run(ctx, req)
		if wrong {
			clear(resp.Answers)
		}
		return resp, err
	})
	for broken, want := range map[bool][]bool{false: {true}, true: {true, false}} {
		wrong = broken
		fault, err := j.Ask(t.Context(), judge.Question{Case: dividing()}) // which begins a new search
		if err != nil || (fault.Verdict == judge.ReferenceDisagreement) != broken {
			t.Fatalf("got %+v, %v", fault, err)
		}
		sent = nil
		shows, err := j.Shows(t.Context(), judge.Question{Case: dividing()}, judge.Judgement{Verdict: judge.ReferenceDisagreement})
		if err != nil || shows != broken || !slices.Equal(sent, want) {
			t.Errorf("with a broken engine: %v, it shows: %v, %v; the unoptimized requests are %v, want %v", broken, shows, err, sent, want)
		}
	}
}

// halving is SELECT a FROM t WHERE random() < 0.5, on one row.
func halving() *plan.Case {
	c := dividing()
	c.Query.(*plan.Filter).Cond = plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.5), plan.Double))
	return c
}

func TestASearchRepeatsOnlyTheDrawsThatEndInAnError(t *testing.T) {
	for failure, want := range map[error]int{nil: 1, engine.Errorf(engine.Crashed, "boom"): 3} {
		sent := 0
		j, _ := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
			resp, err := real.Run(ctx, req)
			if req.Repeat > 1 && strings.Contains(req.SQL, "random") {
				sent, err = sent+1, failure
			}
			return resp, err
		})
		sent = 0
		for range 3 {
			q := judge.Question{Case: halving(), Effort: judge.Quick}
			if _, err := j.Seek(t.Context(), q, judge.Judgement{Verdict: judge.WrongResult}); err != nil {
				t.Fatal(err)
			}
		}
		if sent != want {
			t.Errorf("with the failure %v, %d requests were sent, want %d", failure, sent, want)
		}
	}
}

// The first ten answers of each question look sound, so a quick one sees nothing.
func TestOddsThatFewRunsMissAreBlamedWithFewQuestions(t *testing.T) {
	sent := 0
	j, _ := ask(t, 0, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		resp, err := real.Run(ctx, req)
		if err != nil || !strings.Contains(req.SQL, "random") {
			return resp, err
		}
		sent++
		skewed := req.Repeat > 5 && !req.Unoptimized && !slices.Contains(req.Off, "top_n")
		for i := range resp.Answers {
			if resp.Answers[i] = nil; !skewed && i%2 == 0 {
				resp.Answers[i] = []plan.Row{{plan.Int(1)}}
			}
		}
		return resp, nil
	})
	c := halving()
	fault, err := j.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Thorough})
	if err != nil || fault.Verdict != judge.WrongDistribution {
		t.Fatalf("got %s, %v", fault.Verdict, err)
	}
	sent = 0
	blame, err := j.Blame(t.Context(), c, fault, judge.Thorough)
	if err != nil || !slices.Equal(blame.Switches, []string{"top_n"}) || sent > 80 {
		t.Errorf("got %v after %d requests, %v", blame.Switches, sent, err)
	}
}

func TestASearchForAHangTimesEachRunAnew(t *testing.T) {
	witnessed := 0
	j, fault := ask(t, time.Minute, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if !req.Unoptimized {
			return engine.Response{}, engine.Errorf(engine.Timeout, "late")
		}
		witnessed++
		return real.Run(ctx, req)
	})
	witnessed = 0
	for range 3 {
		if _, err := j.Seek(t.Context(), judge.Question{Case: dividing()}, fault); err != nil {
			t.Fatal(err)
		}
	}
	if fault.Verdict != judge.Hang || witnessed < 3 {
		t.Errorf("three searches for a %s took %d unoptimized runs", fault.Verdict, witnessed)
	}
}

func TestRowsThatDoNotEndAreAHang(t *testing.T) {
	flood := engine.Errorf(engine.TooLarge, "the answer has more than %d rows", engine.MaxRows)
	late, full := engine.Errorf(engine.Timeout, "late"), engine.Errorf(engine.TooLarge, "out of memory")
	// The runs of each side fail in these ways, and then succeed.
	failures := map[bool][]error{}
	j, _ := ask(t, time.Minute, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		next := failures[req.Unoptimized]
		if len(next) == 0 {
			return real.Run(ctx, req)
		}
		failures[req.Unoptimized] = next[1:]
		return engine.Response{}, next[0]
	})
	text := dividing()
	text.Setup, text.SQL = []string{"CREATE TABLE t AS SELECT 1 AS a"}, "SELECT a FROM t WHERE 10 / a > 0"
	timedOut := judge.Judgement{Verdict: judge.Hang, Error: judge.TimedOut}
	for _, test := range []struct {
		why     string
		c       *plan.Case
		on, off []error
		hang    bool
	}{
		{"twice too many rows", dividing(), []error{flood, flood}, nil, true},
		{"the time runs out first", dividing(), []error{late, flood}, nil, true},
		{"the rows run out first", dividing(), []error{flood, late}, nil, true},
		{"only once", dividing(), []error{flood}, nil, false},
		{"the unoptimized run too", dividing(), []error{flood, flood}, []error{flood}, false},
		{"a full heap", dividing(), []error{full, full}, nil, false},
		{"a draw", halving(), []error{flood, flood}, nil, false},
		{"a text", text, []error{flood, flood}, nil, false},
	} {
		failures = map[bool][]error{false: test.on, true: test.off}
		got, err := j.Ask(t.Context(), judge.Question{Case: test.c})
		if got.Like(timedOut) != test.hang || !test.hang && got.Verdict != judge.Inconclusive || err != nil {
			t.Errorf("%s: got %s (%s), %v", test.why, got.Verdict, got.Reason, err)
		}
	}
}

func TestOneStallIsNoHangEvenOfACaseThatHasCrashed(t *testing.T) {
	stalls := false
	j, _ := ask(t, time.Minute, func(ctx context.Context, real engine.Engine, req engine.Request) (engine.Response, error) {
		if stalls && !req.Unoptimized {
			stalls = false
			return engine.Response{}, engine.Errorf(engine.Timeout, "timed out")
		}
		return real.Run(ctx, req)
	})
	stalls = true
	if got, err := j.Ask(t.Context(), judge.Question{Case: dividing(), Repeated: true}); got.Verdict != judge.Inconclusive || err != nil {
		t.Errorf("got %s, %v", got.Verdict, err)
	}
}
