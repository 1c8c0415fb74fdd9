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

// blameAsPrinted describes a finding again if its plainer SQL needs fewer switches. A switch may have
// done no more than to fold a cast, which that SQL lacks. earlier is the spelling that was blamed.
func (p *Pipeline) blameAsPrinted(ctx context.Context, f *Finding, earlier string) (*Finding, error) {
	if f.DialectChanges == earlier || len(f.Blame) == 0 || f.Judgement.Verdict == judge.Hang {
		return f, nil
	}
	fault := Fault{Case: f.Case, Judgement: f.Judgement, Base: *f.File}
	s, err := p.newSearch(ctx, ctx, fault)
	if err != nil {
		return nil, err
	}
	if s.blamedOn(f.Case, f.Blame) || s.err != nil {
		return f, s.err
	}
	s.findBlame(f.Case, judge.Thorough)
	if !subset(s.blame.Switches, f.Blame) {
		f.DialectChanges = earlier // the plainer SQL takes another way, perhaps to another bug
		return f, s.err
	}
	plainer := s.describe(f.Case, !f.CutShort)
	plainer.Seconds = f.Seconds
	return plainer, s.err
}
