package script

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

var (
	// numbersRows matches what gives each new row a value that depends on the rows before it.
	numbersRows = regexp.MustCompile(`(?i)\b(nextval|auto_?increment|\w*serial|identity|trigger)\b`)
	primaryKey  = regexp.MustCompile(`(?i)\bprimary\s+key\b`)
)

// statementsOf returns the statements of a case's SQL, or nil if that is one query.
func statementsOf(sql, dialect string) (all []outline.Seq) {
	statements, _ := sqlread.DialectOf(dialect).Split(sql) // the judge of queries reports what cannot be read
	if len(statements) == 1 && statements[0].IsQuery() {
		return nil
	}
	for _, s := range statements {
		all = append(all, outline.Of(s))
	}
	return all
}

// judgeChange judges SQL that changes a table or prepares a statement, by the rows of its last statement.
// No list of its legal answers can be made, so a difference convicts only if the statements leave no choice.
func (t *trial) judgeChange(ctx context.Context, statements []outline.Seq) judge.Judgement {
	t.doubts, t.reference = &doubts{}, t.Subject.Unoptimized()
	// In another script these statements are the setup, so they get some of its time.
	if !t.quick() {
		t.Subject.Timeout = max(t.Subject.Timeout, minSetupTime)
	}
	if failure := t.build(ctx); failure != nil {
		return judge.SetupFailed(failure)
	}
	got, failure := t.Subject.Once(ctx)
	if failure != nil {
		return t.Failed(ctx, failure, t.reference, judge.ErrorRules{Excuse: t.choice(ctx, statements)})
	}
	if !t.Wants(judge.WrongResult) {
		return inconclusive("the optimized run gives rows")
	}
	want, failure := t.reference.Once(ctx)
	if failure != nil {
		return inconclusive("the unoptimized run gives no rows (%s)", failure.Kind)
	}
	j := judge.Judgement{Verdict: judge.OK, Reference: judge.ByUnoptimized, Expected: want, Actual: got}
	if t.SameBag(got, want) {
		return j
	}
	if choice := t.choice(ctx, statements); choice != "" {
		return inconclusive("the runs differ, but %s", choice)
	}
	if doubt := t.confirm(ctx, func(rows []plan.Row) bool { return t.SameBag(rows, want) }); doubt != "" {
		return inconclusive("the runs differ, but %s", doubt)
	}
	j.Verdict, j.Reason = judge.WrongResult, t.Difference(got, want).String()
	return j
}

// choice says what the statements leave to the engine, or returns "".
func (t *trial) choice(ctx context.Context, statements []outline.Seq) string {
	// Any of them may define a view, or a default, that another uses.
	setup := slices.Clone(t.c.Setup)
	for _, s := range statements {
		setup = append(setup, s.String())
	}
	for i, s := range statements {
		if _, prepared := s.Prepared(); prepared != nil {
			s = prepared
		}
		choice := t.choiceInText(ctx, setup, s)
		if change, ok := s.Change(); ok && choice == "" {
			choice = t.choiceOfRows(ctx, setup, change, i == 0)
		}
		if choice != "" {
			return choice
		}
	}
	return ""
}

// choiceInText looks for the choices that any query may leave.
func (t *trial) choiceInText(ctx context.Context, setup []string, s outline.Seq) string {
	d, err := findDoubts(ctx, t.reader, &plan.Case{Setup: setup, SQL: s.String(), Settings: t.c.Settings})
	switch {
	case err != nil:
		return "a statement cannot be read"
	case len(d.sites) > 0:
		return d.sites[0].why
	case d.has("LIMIT", "OFFSET", "FETCH"):
		return "LIMIT may keep any of the tied rows"
	case d.collates:
		return "a collation may make two spellings equal"
	}
	return cmp.Or(d.varies, d.opaque)
}

// choiceOfRows looks for the choices that lie in the order in which rows are stored.
func (t *trial) choiceOfRows(ctx context.Context, setup []string, c outline.Change, first bool) string {
	mentions := func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(setup, pattern.MatchString) }
	computed := c.Verb == "INSERT" && !c.Query.At(0).Is("VALUES")
	// An engine may number the rows of a key that an INSERT leaves out.
	omitsKey := c.Body.Before("SELECT", "FROM", "WITH").Last().Is("(") && mentions(primaryKey)
	switch {
	case (computed || c.Verb == "UPDATE") && (c.Body.At(1).Is("OR") || c.Body.Index("CONFLICT") >= 0):
		return "any of the rows with one key may win a conflict"
	case (computed || c.Verb == "MERGE" || c.Set.Has("DEFAULT")) && mentions(numbersRows), computed && omitsKey:
		return "the new rows may be numbered in any order"
	case c.Verb != "DELETE" && len(c.From) > 0 && (!first || !t.matchesOnce(ctx, c)):
		return "a row that matches several others may take the values of any"
	}
	return ""
}

// matchesOnce reports whether no row that an UPDATE or a MERGE changes has two partners.
func (t *trial) matchesOnce(ctx context.Context, c outline.Change) bool {
	partners := "SELECT count(*) FROM " + c.From.String() + " WHERE " + cmp.Or(c.Condition.String(), "TRUE")
	probe := c.With.String() + " SELECT 1 FROM " + c.Target.String() + " WHERE (" + partners + ") > 1 LIMIT 1"
	rows, failure := t.reference.On(withSQL(t.c, strings.TrimSpace(probe))).Once(ctx)
	return failure == nil && len(rows) == 0
}
