package finding

import (
	"context"
	"strings"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// AsPrinted returns a judge that sends a plan as the file prints it, so that a replay runs the SQL that a person sees.
func AsPrinted(j *judge.Judge, f *corpus.File) *judge.Judge {
	if f.Dialect != j.Target.Info().Dialect {
		return j
	}
	for _, form := range sqltext.PlainForms() {
		if strings.Contains(compact(f.DialectChanges), compact(form)) {
			j = j.Spelling(form)
		}
	}
	return j
}

func compact(json string) string { return strings.Join(strings.Fields(json), "") }

// spellPlainly prints the finding in each plainer form with which its fault still shows.
func spellPlainly(ctx context.Context, j *judge.Judge, f *Finding) error {
	for _, form := range sqltext.PlainForms() {
		plain, differs, err := respelled(f.File, form)
		if err != nil {
			return err
		}
		if !differs {
			continue
		}
		q := judge.Question{Case: f.Case, Effort: judge.Thorough}
		shows, err := AsPrinted(j, plain).Shows(ctx, q, f.Judgement)
		if err != nil {
			return err
		}
		if shows {
			f.DialectChanges = plain.DialectChanges
		}
	}
	return nil
}

// respelled returns the file in a plainer form, and whether its SQL differs.
func respelled(f *corpus.File, form string) (plain *corpus.File, differs bool, err error) {
	dialect, err := sqltext.Named(f.Dialect)
	for _, changes := range []string{f.DialectChanges, form} {
		if err == nil {
			dialect, err = dialect.With(changes)
		}
	}
	if err != nil {
		return nil, false, err
	}
	plain = new(*f)
	plain.DialectChanges = dialect.Changes()
	before, err := f.SQL()
	if err != nil {
		return nil, false, err
	}
	after, err := plain.SQL()
	return plain, after != before, err
}
