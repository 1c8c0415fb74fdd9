package duckdb

import (
	"context"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/duckinfo"
	"github.com/planfuzz/planfuzz/plan"
)

func describe(ctx context.Context, s *session) (engine.Info, error) {
	var answers [3][]plan.Row
	switches, err := passes(ctx, s)
	for i, query := range []string{"SELECT version()", duckinfo.SettingsQuery, duckinfo.FunctionsQuery} {
		if err == nil {
			answers[i], err = s.rows(ctx, query)
		}
	}
	if err != nil {
		return engine.Info{}, classify(ctx, err, "")
	}
	return engine.Info{
		Name:      "duckdb",
		Version:   strings.TrimPrefix(answers[0][0][0].Text(), "v"),
		Dialect:   "duckdb",
		Presets:   duckinfo.Presets(),
		Switches:  switches,
		Knobs:     duckinfo.Knobs(answers[1]),
		Functions: duckinfo.Functions(answers[2]),
	}, nil
}

func passes(ctx context.Context, s *session) (names []string, err error) {
	rows, err := s.rows(ctx, "SELECT name FROM duckdb_optimizers()")
	for _, row := range rows {
		names = append(names, row[0].Text())
	}
	return names, err
}
