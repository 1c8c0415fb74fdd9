package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
	"github.com/planfuzz/planfuzz/plan"
)

// session is an instance, and what is known of its state.
type session struct {
	Conn
	config

	used     bool // statements have run since the catalog was new
	scripted bool // they may have had effects outside the catalog
	changed  bool // a query may have changed the data
	// forget undoes what outlasts the catalog, such as a prepared query or an attached file.
	forget []string
}

func open(ctx context.Context, driver Driver, folder *scratch.Folder, m *Meter) (*session, error) {
	conn, err := driver.Open(ctx, m)
	if err != nil {
		return nil, err
	}
	policy := duckinfo.SessionPolicy()
	for _, statement := range policy.Optional {
		_ = conn.Exec(ctx, statement) // an older or a smaller build lacks the setting
	}
	paths := strings.NewReplacer(
		"{spill}", literal(filepath.Join(folder.Root, "spill")),
		"{secrets}", literal(filepath.Join(folder.Data, ".secrets")),
		"{allowed}", literal(folder.Data),
	)
	for _, statement := range policy.Sandbox {
		if err := conn.Exec(ctx, paths.Replace(statement)); err != nil {
			conn.Close()
			return nil, fmt.Errorf("cannot set up DuckDB: %s", err.Error())
		}
	}
	return &session{Conn: conn, config: config{settings: map[string]string{}}}, nil
}

// answers runs a user's query.
func (s *session) answers(ctx context.Context, query string, runs int) ([][]plan.Row, error) {
	leading, last := statementsOf(query)
	mayWrite := func() error {
		s.writes(last)
		return duckinfo.Refuse(query)
	}
	if duckinfo.Compound(query) {
		if err := duckinfo.Refuse(query); err != nil {
			return nil, err
		}
	}
	for _, statement := range leading {
		s.writes(statement)
	}
	return s.Query(ctx, query, runs, mayWrite)
}

// writes notes a statement that runs as a query, and may do more than read.
func (s *session) writes(statement string) {
	s.used, s.changed = true, true
	switch m := preparing.FindStringSubmatch(statement); {
	case m == nil || duckinfo.Compound(statement):
		s.scripted = s.scripted || !duckinfo.Plain(statement)
	case m[1] != "":
		s.forget = append(s.forget, "DEALLOCATE "+m[1])
	}
}

// preparing matches an EXECUTE, or the PREPARE of a query and its name.
var preparing = regexp.MustCompile(`(?i)^\s*(?:EXECUTE\s|PREPARE\s+(\w+)\s+AS[\s(]+(?:SELECT|WITH)\b)`)

// statementsOf cuts a text ahead of its last statement. The cut does not know escapes, dollar
// quotes or nested comments, so with those and any semicolon, the whole text stands for both parts.
func statementsOf(text string) (leading []string, last string) {
	unsure := strings.ContainsAny(text, "\\$`\r") || strings.Contains(text, "/*")
	if unsure && duckinfo.Compound(text) {
		return []string{text}, text
	}
	all := lexical.Statements(text)
	return all[:len(all)-1], all[len(all)-1]
}

// asBadSetup keeps a crash and a timeout what they are.
func asBadSetup(err error) error {
	failure, ok := errors.AsType[*engine.Error](err)
	if ok && (failure.Kind == engine.Rejected || failure.Kind == engine.Failed) {
		return engine.Errorf(engine.BadSetup, "%s", failure.Message)
	}
	return err
}

// recycle empties the database, if that is sure to undo all that was done to
// it. Opening another instance costs as much as a dozen queries.
func (s *session) recycle(ctx context.Context) bool {
	if s.scripted || s.configure(ctx, nil, nil, false) != nil {
		return false
	}
	if !s.used {
		return true
	}
	for _, step := range slices.Concat(s.forget, duckinfo.SessionPolicy().Recycle) {
		if s.Exec(ctx, step) != nil {
			return false
		}
	}
	s.used, s.changed, s.forget = false, false, nil
	return true
}

// build runs setup statements, under no settings but those that earlier ones made.
func (s *session) build(ctx context.Context, setup []string) error {
	if len(setup) == 0 {
		return nil
	}
	if err := s.configure(ctx, nil, nil, s.scriptUnoptimized); err != nil {
		return err
	}
	plain := true
	for _, statement := range setup {
		s.used = true
		if undo := duckinfo.Undo(statement); undo != "" {
			s.forget = slices.Insert(s.forget, 0, undo)
		} else if !duckinfo.Plain(statement) {
			s.scripted, plain = true, false
			if err := duckinfo.Refuse(statement); err != nil {
				return err
			}
		}
		if err := s.Exec(ctx, statement); err != nil {
			return err
		}
	}
	if plain {
		return nil
	}
	return s.adoptSwitches(ctx)
}

func literal(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func identifier(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
