package embedded

import (
	"context"
	"database/sql/driver"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	duck "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
)

// meter counts and times statements.
type meter struct {
	log        *record.Log
	statements int
	busy       time.Duration
}

// begin notes a statement. Pass its result to end.
func (m *meter) begin(e record.Entry) time.Time {
	if m.log.Add(e); e.Open == "" {
		m.statements++
	}
	return time.Now()
}

func (m *meter) end(began time.Time) { m.busy += time.Since(began) }

// session is one DuckDB instance and its only connection. It uses the driver
// directly, because a pool could swap the connection under a script.
type session struct {
	connector *duck.Connector
	conn      *duck.Conn
	meter     *meter
	config

	used     bool // statements have run since the catalog was new
	scripted bool // they may have had effects outside the catalog
	changed  bool // a query may have changed the data
}

func open(ctx context.Context, folder *scratch.Folder, m *meter) (*session, error) {
	policy, options := duckinfo.SessionPolicy(), url.Values{}
	for name, value := range policy.Config {
		options.Set(name, value)
	}
	dataSource := "?" + options.Encode()
	began := m.begin(record.Entry{Open: dataSource, Root: folder.Root})
	connector, err := duck.NewConnector(dataSource, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot open DuckDB: %w", err)
	}
	conn, err := connector.Connect(ctx)
	m.end(began)
	if err != nil {
		connector.Close()
		return nil, fmt.Errorf("cannot open DuckDB: %w", err)
	}
	s := &session{connector: connector, conn: conn.(*duck.Conn), meter: m, config: config{settings: map[string]string{}}}
	paths := strings.NewReplacer(
		"{spill}", literal(filepath.Join(folder.Root, "spill")),
		"{secrets}", literal(filepath.Join(folder.Data, ".secrets")),
		"{allowed}", literal(folder.Data),
	)
	for _, statement := range slices.Concat(policy.Optional, policy.Sandbox) {
		if err := s.exec(ctx, paths.Replace(statement)); err != nil {
			s.close()
			return nil, fmt.Errorf("cannot set up DuckDB: %w", err)
		}
	}
	return s, nil
}

func (s *session) close() {
	s.conn.Close()
	s.connector.Close()
}

func (s *session) exec(ctx context.Context, statement string) error {
	defer s.meter.end(s.meter.begin(record.Entry{SQL: statement}))
	return s.prepared(ctx, statement, func(stmt *duck.Stmt) error {
		_, err := stmt.ExecContext(ctx, nil)
		return err
	})
}

// prepared calls use with the last statement of the text, having run the others.
func (s *session) prepared(ctx context.Context, text string, use func(*duck.Stmt) error) error {
	var stmt driver.Stmt
	stmt, err := s.conn.PrepareContext(ctx, text)
	if err != nil {
		return err
	}
	defer stmt.Close()
	return use(stmt.(*duck.Stmt))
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
	for _, step := range duckinfo.SessionPolicy().Recycle {
		if s.exec(ctx, step) != nil {
			return false
		}
	}
	s.used = false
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
		exec := s.exec
		if !duckinfo.Plain(statement) {
			s.scripted, plain = true, false
			if err := duckinfo.Refuse(statement); err != nil {
				return err
			}
			if prepares.MatchString(statement) {
				exec = s.execDirectly
			}
		}
		if err := exec(ctx, statement); err != nil {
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
