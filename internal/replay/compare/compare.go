// Package compare runs one file on several builds, and groups them by their answers.
package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/replay"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// Build is what one build made of the file.
type Build struct {
	// Name is the build as the user wrote it.
	Name string
	Info engine.Info
	// Verdict is the one that replay gives, and Reason says why it is not ok.
	Verdict judge.Verdict
	Reason  string
	// Convicted is set if the verdict would fail a replay.
	Convicted bool
	// Answer counts from 1, and is the same for builds whose answers are equal.
	Answer int
	// Outcomes has an entry for each statement.
	Outcomes []Outcome

	spec    target.Spec
	session *finding.Session
}

// Comparison is the builds, in the order given.
type Comparison struct {
	Builds []*Build
	// Answers is the number of different answers.
	Answers int
	// Shown is the index of the first statement on which builds differ, or else of the last.
	Shown int
	// Notes say why different answers may all be right.
	Notes []string

	replayer *replay.Replayer
}

// Run judges the file on each build, with the replayer's other flags, and groups the builds.
func Run(ctx context.Context, r *replay.Replayer, path string, names []string) (*Comparison, error) {
	c := &Comparison{replayer: r}
	// Every name is checked before any build is installed.
	for _, name := range names {
		b := &Build{Name: name, spec: r.Flags.With(name)}
		if err := b.spec.Check(); err != nil {
			return nil, err
		}
		c.Builds = append(c.Builds, b)
	}
	for _, b := range c.Builds {
		r.Flags = b.spec
		if err := b.run(ctx, r, path); err != nil {
			return nil, err
		}
	}
	if err := c.refusedByAll(path); err != nil {
		return nil, err
	}
	return c, c.group(ctx)
}

func (b *Build) run(ctx context.Context, r *replay.Replayer, path string) (err error) {
	if b.session, err = r.Session(ctx, path); err != nil {
		return err
	}
	b.Info = b.session.Judge.Target.Info()
	statements, err := r.Statements(ctx, path, b.Info)
	if err != nil {
		return err
	}
	judged, err := r.Judge(ctx, path)
	var result *replay.Result
	switch _, refused := errors.AsType[replay.BadInput](err); {
	case refused && ctx.Err() == nil:
		b.Verdict = judge.Unsupported // the build's error is its answer
	case err != nil:
		return err
	case len(judged.Results) != 1:
		return fmt.Errorf("%s is a test file; name a script or a case file", path)
	default:
		result = judged.Results[0]
		b.Verdict, b.Reason = result.Judgement.Verdict, result.Reason
		b.Convicted = result.Fails || result.KnownAs != ""
	}
	if b.session.Engine == nil {
		return b.takeFrom(result, statements, path)
	}
	for _, s := range statements {
		outcome, err := b.answer(ctx, s)
		if err != nil {
			return err
		}
		b.Outcomes = append(b.Outcomes, outcome)
	}
	return nil
}

// takeFrom gives planfuzz's own optimizer, which runs no SQL, the answer that was judged.
func (b *Build) takeFrom(result *replay.Result, statements []replay.Statement, path string) error {
	if len(statements) > 1 {
		return fmt.Errorf("%s has several queries, and %s can be compared on one only", path, b.Name)
	}
	outcome := Outcome{Statement: statements[0]}
	switch {
	case result == nil || !b.Verdict.Judged():
		outcome.Failure = &engine.Error{Kind: engine.Rejected, Message: "no answer: " + b.Reason}
	case result.Error != "":
		outcome.Failure = &engine.Error{Kind: engine.Failed, Message: result.Error}
	default:
		outcome.Rows = result.Judgement.Actual
	}
	b.Outcomes = []Outcome{outcome}
	return nil
}

// refusedByAll returns an error if no build takes any of the statements, which is then the file's fault.
func (c *Comparison) refusedByAll(path string) error {
	for _, b := range c.Builds {
		if slices.ContainsFunc(b.Outcomes, func(o Outcome) bool { return !o.refused() }) {
			return nil
		}
	}
	first := c.Builds[0]
	return fmt.Errorf("%s: every build rejects it; %s says: %s", path, first.Name,
		errtext.Cause(first.Outcomes[0].Failure.Message))
}

// group numbers the answers. Each build is held against the first build of each group so far.
func (c *Comparison) group(ctx context.Context) error {
	c.Shown = len(c.Builds[0].Outcomes) - 1
	var leaders []*Build
	for _, b := range c.Builds {
		var notes []string
		for _, leader := range leaders {
			d, err := c.differ(ctx, b, leader)
			if err != nil {
				return err
			}
			if d == nil {
				b.Answer = leader.Answer
				break
			}
			c.Shown = min(c.Shown, d.statement)
			if d.doubt != "" {
				notes = append(notes, fmt.Sprintf("answers %d and %d %s", leader.Answer, len(leaders)+1, d.doubt))
			}
		}
		if b.Answer == 0 {
			leaders = append(leaders, b)
			b.Answer, c.Notes = len(leaders), append(c.Notes, notes...)
		}
	}
	c.Answers = len(leaders)
	return nil
}
