package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

// Reference knows which answers to a case are right.
type Reference interface {
	// Judge runs the trial's subject, and judges its rows. If there are none, it returns [Trial.Failed].
	Judge(ctx context.Context, t *Trial) Judgement
}

// Trial is the work on one question.
type Trial struct {
	Question
	// Sought, if set, is the one verdict of interest. A reference may give any other in place of a third.
	Sought Verdict
	// Support is that of the sought fault; see [Judgement.Support].
	Support []string
	// Subject is the run under test.
	Subject *Runner

	second engine.Engine
	// err is a broken set-up or an ended context. Once it is set, every run fails.
	err error
}

// Wants reports whether the verdict is one that the caller cares for.
func (t *Trial) Wants(v Verdict) bool { return t.Sought == "" || t.Sought == v }

// careful reports whether the verdict will be reported, or is the last word on a step of a search.
func (t *Trial) careful() bool { return t.Effort == Thorough || t.Sought != "" && t.Effort == Normal }

// trusts reports whether an illegal answer counts as a wrong result without a witness.
func (t *Trial) trusts() bool { return t.Hasty && t.Sought == WrongResult }

// floods reports whether so many rows pass [Question.MaxRows].
func (t *Trial) floods(rows int) bool { return t.MaxRows > 0 && rows > t.MaxRows }

// flooded is the verdict on such answers.
func (t *Trial) flooded() Judgement {
	return Unjudged(Inconclusive, "the answers have more than %d rows", t.MaxRows)
}

// Abort ends the trial without a verdict, unless err is nil.
func (t *Trial) Abort(err error) {
	if t.err == nil {
		t.err = err
	}
}

// Runner sends one query to an engine, with some switches off.
type Runner struct {
	// Name is how a reason refers to it.
	Name    string
	Request engine.Request
	Timeout time.Duration
	// Writes is set if a run changes the database, so that each needs a request of its own. [Runner.With] drops it.
	Writes bool

	trial *Trial
	host  *host
	// batches counts the requests for several runs, each of which has its own draws.
	batches uint64
	// first is the first response, which alone is traced.
	first *engine.Response
}

// Info describes the runner's engine.
func (r *Runner) Info() engine.Info { return r.host.info }

// With returns a runner on the same engine, whose request is a changed copy of r's.
func (r *Runner) With(name string, change func(*engine.Request)) *Runner {
	out := &Runner{Name: name, Request: r.Request, Timeout: r.Timeout, trial: r.trial, host: r.host}
	out.Request.Trace = false
	change(&out.Request)
	return out
}

// Unoptimized returns the same query with the engine's optimizer off.
func (r *Runner) Unoptimized() *Runner {
	return r.With("the unoptimized run", func(req *engine.Request) {
		req.Unoptimized, req.Off, req.Stop = true, nil, ""
	})
}

// On returns a runner like r for another text.
func (r *Runner) On(c *plan.Case) *Runner {
	return r.With(r.Name, func(req *engine.Request) { req.Setup, req.SQL, req.Dir = c.Setup, c.SQL, c.Dir })
}

// Once returns one answer, or what the engine did instead.
func (r *Runner) Once(ctx context.Context) ([]plan.Row, *engine.Error) {
	answers, failure := r.Repeat(ctx, 1)
	if failure != nil {
		return nil, failure
	}
	return answers[0], nil
}

// Repeat returns that many answers, or what the engine did instead.
func (r *Runner) Repeat(ctx context.Context, runs int) ([][]plan.Row, *engine.Error) {
	if !r.Writes {
		resp, failure := r.send(ctx, runs)
		return resp.Answers, failure
	}
	var answers [][]plan.Row
	for range runs {
		resp, failure := r.send(ctx, 1)
		if failure != nil {
			return nil, failure
		}
		answers = append(answers, resp.Answers...)
	}
	return answers, nil
}

func (r *Runner) send(ctx context.Context, runs int) (engine.Response, *engine.Error) {
	t := r.trial
	if t.err == nil {
		got, err := r.recall(ctx, r.next(runs), runs)
		if r.first == nil {
			r.first = &got.Response
		}
		if err == nil {
			return got.Response, got.failure
		}
		t.Abort(err)
	}
	return engine.Response{}, &engine.Error{Kind: engine.Failed, Message: t.err.Error()}
}

// next returns the request for the next runs.
func (r *Runner) next(runs int) engine.Request {
	req := r.Request
	req.Trace = req.Trace && r.first == nil
	if runs > 1 {
		req.Repeat = runs
	}
	if runs > 1 && req.Seed == 0 {
		// Each batch has its own draws, and the same ones whenever the case is judged.
		r.batches++
		req.Seed = (hashOf(req.SQL)+r.batches<<32+uint64(runs))*0x9e3779b97f4a7c15 | 1
	}
	return req
}

// recall asks the engine, unless the search has had its reply already.
func (r *Runner) recall(ctx context.Context, req engine.Request, runs int) (got reply, err error) {
	key := replyKey(r.trial, req)
	if earlier, had := r.host.replies[key]; had {
		return earlier, nil
	}
	got.Response, got.failure, err = r.exchange(ctx, req, runs)
	if err == nil {
		r.host.replies.keep(key, req, got)
	}
	return got, err
}

func (r *Runner) exchange(ctx context.Context, req engine.Request, runs int) (engine.Response, *engine.Error, error) {
	limited, cancel := context.WithTimeout(ctx, r.Timeout*time.Duration(1+runs/8))
	resp, err := r.host.engine.Run(limited, req)
	cancel()
	failure, refused := errors.AsType[*engine.Error](err)
	switch {
	case ctx.Err() != nil:
		return resp, nil, ctx.Err()
	case refused && (failure.Kind == engine.Crashed || failure.Kind == engine.Timeout):
		// A restart must not count against the next query's time.
		_, err = r.host.engine.Describe(ctx)
		return resp, failure, err
	case refused:
		return resp, failure, nil
	case err == nil && len(resp.Answers) != runs && !req.Steps:
		err = fmt.Errorf("engine %s gave %d answers to a request for %d", r.host.info.Name, len(resp.Answers), runs)
	}
	return resp, nil, err
}

// SecondOpinion returns the unoptimized run of c on the second engine. It is nil if there
// is none, or if that engine cannot express c. Text goes as it stands if verbatim is set.
func (t *Trial) SecondOpinion(ctx context.Context, c *plan.Case, verbatim bool) *Runner {
	if t.second == nil || t.err != nil {
		return nil
	}
	if verbatim && t.Subject != nil && t.Subject.host.dialect.Has(trait.LocaleOrder) {
		return nil
	}
	second, err := newHost(ctx, t.second)
	if err != nil {
		t.Abort(err)
		return nil
	}
	bare := portable(c)
	if bare == nil {
		return nil
	}
	if verbatim || t.Subject != nil && t.Subject.Info().Dialect == second.info.Dialect {
		bare.Setup, bare.SQL, bare.Dir = c.Setup, c.SQL, c.Dir
	}
	r, err := second.runner(t, bare)
	if err != nil {
		return nil
	}
	r = r.Unoptimized()
	r.Name = second.info.Name + " " + second.info.Version
	return r
}

// plainly returns the subject's own unoptimized run of the [portable] case. It is nil if that is no plainer.
func (t *Trial) plainly() *Runner {
	features := plan.Features(t.Case)
	if t.Case.Form == "" && !slices.Contains(features, "past") && !slices.Contains(features, "engine_type") {
		return nil
	}
	c := portable(t.Case)
	if c == nil {
		return nil
	}
	r, err := t.Subject.host.runner(t, c)
	if err != nil {
		return nil
	}
	return r.Unoptimized()
}
