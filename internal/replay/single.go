package replay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// ForBuiltin reads a file for the builtin optimizer, whatever target it names.
func (r *Replayer) ForBuiltin(ctx context.Context, path string) (Prepared, optimizer.Options, error) {
	f, err := r.Read(path)
	if err != nil {
		return Prepared{}, optimizer.Options{}, err
	}
	if f.Target != "builtin" {
		r.Flags.Name = "builtin"
	}
	spec, err := r.Spec(path, f)
	if err != nil {
		return Prepared{}, optimizer.Options{}, err
	}
	opt, err := spec.RuleOptions()
	if err != nil {
		return Prepared{}, opt, err
	}
	c, err := r.Prepare(ctx, path, f, spec, spec.Dialect())
	return c, opt, err
}

// WithEvidence reads a case file. It judges a script, which has no verdict and
// no expected rows that can be trusted.
func (r *Replayer) WithEvidence(ctx context.Context, path string) (*corpus.File, error) {
	f, err := r.Read(path)
	if err != nil {
		return nil, err
	}
	if f.Case != nil {
		return oneQuery(f), nil
	}
	result, err := r.judgeFile(ctx, path, f)
	if err != nil {
		return nil, err
	}
	if !result.Verdict.Judged() {
		return nil, fmt.Errorf("%s is %s, so its right rows are not known: %s", displayName(path), result.Verdict, result.Reason)
	}
	return oneQuery(result.File), nil
}

// oneQuery moves the statements ahead of a case's last one into its setup, as the engines' tests have them.
func oneQuery(f *corpus.File) *corpus.File {
	dialect := cmp.Or(f.Dialect, target.Dialect(f.Target))
	statements := sqlread.DialectOf(dialect).Statements(f.Case.SQL)
	last := len(statements) - 1
	if last == 0 {
		return f
	}
	c := &plan.Case{Setup: slices.Clip(f.Case.Setup), SQL: statements[last], Dir: f.Case.Dir}
	printer, err := sqltext.Named(dialect)
	if err != nil {
		return f // the exporter says so
	}
	// The settings must hold for all of the statements.
	for _, name := range slices.Sorted(maps.Keys(f.Case.Settings)) {
		c.Setup = append(c.Setup, printer.Set(name, f.Case.Settings[name]))
	}
	c.Setup, c.Settings = append(c.Setup, statements[:last]...), f.Case.Settings
	out := *f
	out.Case = c
	return &out
}
