package duckdb

import (
	"context"
	"database/sql/driver"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	duck "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb/internal/record"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
)

const (
	memoryLimit = "2GiB"
	dataSource  = "?threads=1&autoinstall_known_extensions=false&autoload_known_extensions=false"
)

var (
	// plainStatement matches statements whose whole effect is on the default catalog or on files.
	plainStatement = regexp.MustCompile(`(?i)^\s*(CREATE\s+(OR\s+REPLACE\s+)?(TABLE|VIEW|(UNIQUE\s+)?INDEX)\s+(\w+|"[^"]+")(\s*\(|\s+(AS|ON)\b)|INSERT\b|COPY\b|ANALYZE\b)`)
	// forbidden matches the settings that write files past the sandbox, or would freeze the switches.
	forbidden = regexp.MustCompile(`(?i)\b(lock_configuration|profil(e|ing)_output|save_location)\b`)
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
	spare    bool // the catalog to stand on while recycling is attached
}

func open(ctx context.Context, folder *scratch.Folder, m *meter) (*session, error) {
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
	for _, statement := range []string{
		"SET memory_limit = " + literal(memoryLimit),
		"SET temp_directory = " + literal(filepath.Join(folder.Root, "spill")),
		"SET max_temp_directory_size = " + literal(memoryLimit),
		"SET secret_directory = " + literal(filepath.Join(folder.Data, ".secrets")),
		"SET GLOBAL TimeZone = 'UTC'",
		// The next database may write other bytes under the same name within one tick.
		"SET enable_external_file_cache = false",
		"SET allowed_directories = [" + literal(folder.Data) + "]",
		"SET enable_external_access = false",
	} {
		if err := s.exec(ctx, statement); err != nil {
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
	steps := []string{"ATTACH ':memory:' AS planfuzz_spare", "USE planfuzz_spare", "DETACH memory", "ATTACH ':memory:' AS memory", "USE memory"}
	if s.spare {
		steps = steps[1:]
	}
	for _, step := range steps {
		if s.exec(ctx, step) != nil {
			return false
		}
	}
	s.used, s.spare = false, true
	return true
}

func (s *session) build(ctx context.Context, setup []string) error {
	for _, statement := range setup {
		s.used = true
		if compound(statement) || !plainStatement.MatchString(statement) {
			s.scripted = true
			if err := refuse(statement); err != nil {
				return err
			}
		}
		if err := s.exec(ctx, statement); err != nil {
			return err
		}
	}
	if s.scripted {
		return s.adoptSwitches(ctx)
	}
	return nil
}

func refuse(statement string) error {
	if name := forbidden.FindString(statement); name != "" {
		return engine.Errorf(engine.BadSetup, "%s cannot be set under planfuzz: remove that statement", name)
	}
	return nil
}

// compound reports whether the text may hold more than one statement.
func compound(text string) bool { return strings.Contains(bare(text), ";") }

func bare(text string) string { return strings.TrimRight(text, "; \t\r\n") }

func literal(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func identifier(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
