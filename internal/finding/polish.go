package finding

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// polish leaves out of a confirmed finding's file what a person would not have written.
func polish(ctx context.Context, j *judge.Judge, f *Finding) error {
	f.Presets = maps.Clone(f.Presets)
	for name := range f.Presets {
		needed, err := needsPreset(ctx, j, f, name)
		if err != nil {
			return err
		}
		if !needed {
			delete(f.Presets, name)
		}
	}
	return spellPlainly(ctx, j, f)
}

var temporalWord = regexp.MustCompile(`(?i)time|date|interval|epoch|now|today|parquet|csv|json`)

// needsPreset reports whether the fault may not show in a shell that lacks the preset.
func needsPreset(ctx context.Context, j *judge.Judge, f *Finding, name string) (bool, error) {
	c := f.Case
	if strings.HasSuffix(strings.ToLower(name), "timezone") {
		// Plans have no time zones.
		return c.Query == nil && slices.ContainsFunc(append(slices.Clip(c.Setup), c.SQL), temporalWord.MatchString), nil
	}
	knobs := j.Target.Info().Knobs
	i := slices.IndexFunc(knobs, func(k engine.Knob) bool { return k.Name == name })
	if _, set := c.Settings[name]; set || i < 0 || f.Judgement.Verdict == judge.Hang {
		return true, nil
	}
	// The shell's own value, such as the number of cores, is not known, so all the others must do.
	for _, value := range knobs[i].Values {
		moved := judge.Question{Case: Pin(c, map[string]string{name: value})}
		shows, err := j.Shows(ctx, moved, f.Judgement)
		if !shows {
			return true, err
		}
	}
	return false, nil
}

// Pin returns c with some settings held fixed. They are then the case's own, so a repro keeps those that it needs.
func Pin(c *plan.Case, settings map[string]string) *plan.Case {
	if len(settings) == 0 {
		return c
	}
	pinned := *c
	pinned.Settings = map[string]string{}
	maps.Copy(pinned.Settings, c.Settings)
	maps.Copy(pinned.Settings, settings)
	return &pinned
}
