package finding

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
)

// GeneratorOptions asks for all the cases that the session's target takes, but for those with some features.
func (s *Session) GeneratorOptions(ctx context.Context, without []plan.Feature) (gen.Options, error) {
	info := s.Judge.Target.Info()
	opt := gen.Options{Dialect: s.Judge.Target.Dialect(), Knobs: slices.Clone(info.Knobs), Functions: info.Functions, Without: without}
	opt.Restores = info.Restores
	if !slices.Contains(without, "native") {
		aggregates, err := s.Judge.Aggregates(ctx)
		if err != nil {
			return opt, err
		}
		opt.Functions = slices.Concat(opt.Functions, aggregates)
	}
	if s.Profile == nil {
		return opt, nil
	}
	for _, t := range s.Profile.Types {
		if slices.Contains(without, "engine_type") {
			break
		}
		typ := plan.EngineType(t.Name)
		values, err := s.Judge.Rank(ctx, typ, t.Texts())
		if err != nil {
			return opt, err
		}
		if len(values) > 0 {
			opt.Types = append(opt.Types, gen.EngineType{Type: typ, Values: values, Kin: t.Kin, Stored: t.Stored})
		}
	}
	absent := func(t plan.Type) bool {
		return t.Kind() == plan.KindRanked && !slices.ContainsFunc(opt.Types, func(e gen.EngineType) bool { return e.Type == t })
	}
	operators := slices.DeleteFunc(slices.Clone(s.Profile.Operators), func(f engine.Function) bool {
		return slices.ContainsFunc(f.Params, absent)
	})
	opt.Functions = slices.Concat(opt.Functions, operators)
	return opt, nil
}
