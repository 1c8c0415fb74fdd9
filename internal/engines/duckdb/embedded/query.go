package embedded

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"

	duck "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded/record"
	"github.com/planfuzz/planfuzz/plan"
)

// unreadable is a result that the driver cannot scan.
type unreadable struct {
	cause   error
	columns []*shape
}

func (u *unreadable) Error() string { return u.cause.Error() }

// answers runs a user's query. Columns that the driver cannot scan, such as
// variants, are fetched as text by a second query.
func (s *session) answers(ctx context.Context, query string, repeat int) ([][]plan.Row, error) {
	if duckinfo.Compound(query) {
		if err := duckinfo.Refuse(query); err != nil {
			return nil, err
		}
		s.scripted, s.changed = true, true
	}
	answers, err := s.run(ctx, query, repeat)
	var u *unreadable
	if !errors.As(err, &u) {
		return answers, err
	}
	items := make([]string, len(u.columns))
	for i, column := range u.columns {
		if items[i] = fmt.Sprintf("#%d", i+1); column.awkward() {
			items[i] = "CAST(" + items[i] + " AS VARCHAR)"
		}
	}
	answers, err = s.run(ctx, "SELECT "+strings.Join(items, ", ")+" FROM (\n"+duckinfo.Bare(query)+"\n)", repeat)
	for _, rows := range answers {
		for _, row := range rows {
			for i, v := range row {
				if u.columns[i].awkward() && !v.IsNull() {
					row[i] = plan.Opaque(v.Text())
				}
			}
		}
	}
	return answers, err
}

func (s *session) rows(ctx context.Context, query string) ([]plan.Row, error) {
	answers, err := s.run(ctx, query, 1)
	if err != nil {
		return nil, err
	}
	return answers[0], nil
}

func (s *session) run(ctx context.Context, query string, repeat int) (answers [][]plan.Row, err error) {
	defer s.meter.end(s.meter.begin(record.Entry{SQL: query}))
	err = s.prepared(ctx, query, func(stmt *duck.Stmt) error {
		if kind, _ := stmt.StatementType(); kind != duck.STATEMENT_TYPE_SELECT && !strings.HasPrefix(query, "EXPLAIN ") {
			if err := duckinfo.Refuse(query); err != nil {
				return err
			}
			s.scripted, s.changed = true, true
		}
		for i := range repeat {
			if i > 0 {
				s.meter.begin(record.Entry{Again: true})
			}
			rows, err := fetch(ctx, stmt)
			if err != nil {
				return err
			}
			answers = append(answers, rows)
		}
		return nil
	})
	return answers, err
}

func fetch(ctx context.Context, stmt *duck.Stmt) ([]plan.Row, error) {
	result, err := stmt.QueryContext(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	columns := make([]*shape, len(result.Columns()))
	for i := range columns {
		columns[i] = parseShape(result.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i))
	}
	rows, cells := []plan.Row{}, make([]driver.Value, len(columns))
	for {
		switch err := result.Next(cells); {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return nil, &unreadable{err, columns}
		case len(rows) == engine.MaxRows:
			return nil, engine.Errorf(engine.TooLarge, "the answer has more than %d rows", engine.MaxRows)
		}
		row := make(plan.Row, len(cells))
		for i, cell := range cells {
			row[i] = columns[i].value(cell)
		}
		rows = append(rows, row)
	}
}

// classify turns the driver's error into the engine's. Unless kind is empty,
// it stands for every error that is no crash or timeout.
func classify(ctx context.Context, err error, kind engine.ErrorKind) error {
	var own *engine.Error
	if errors.As(err, &own) {
		return own
	}
	found := engine.Rejected
	if cause := (*duck.Error)(nil); errors.As(err, &cause) {
		found, err = duckinfo.Kind(cause.Msg), cause
	}
	switch {
	case found == engine.Crashed:
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return engine.Errorf(engine.Timeout, "DuckDB did not answer in time")
	case ctx.Err() != nil:
		return ctx.Err()
	case kind != "":
		found = kind
	}
	return &engine.Error{Kind: found, Message: strings.TrimSpace(err.Error())}
}
