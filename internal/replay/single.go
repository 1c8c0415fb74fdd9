package replay

import (
	"context"
	"fmt"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/optimizer"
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
	if err != nil || f.Case != nil {
		return f, err
	}
	result, err := r.judgeFile(ctx, path, f)
	if err != nil {
		return nil, err
	}
	if !result.Verdict.Judged() {
		return nil, fmt.Errorf("%s is %s, so its right rows are not known: %s", displayName(path), result.Verdict, result.Reason)
	}
	return result.File, nil
}
