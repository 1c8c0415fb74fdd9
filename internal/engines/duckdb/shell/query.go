package shell

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
	"github.com/planfuzz/planfuzz/internal/worker/nest"
	"github.com/planfuzz/planfuzz/plan"
)

// Exec implements [session.Conn]. The shell would go on after an error, so it gets one statement at a time.
func (s *conn) Exec(ctx context.Context, text string) error {
	s.oddTypes = s.oddTypes || mayBeOdd(text)
	for _, statement := range nest.Split(text) {
		if _, err := s.send(ctx, statement.Text); err != nil {
			return err
		}
	}
	return nil
}

// Query implements [session.Conn].
func (s *conn) Query(ctx context.Context, text string, runs int, mayWrite func() error) ([][]plan.Row, error) {
	statements := nest.Split(text)
	if len(statements) == 0 {
		return nil, engine.Errorf(engine.Rejected, "there is no statement to run")
	}
	last := statements[len(statements)-1]
	if err := s.Exec(ctx, text[:last.Nodes[0].Start]); err != nil {
		return nil, err
	}
	q := &query{conn: s, text: last.Text, selects: selects(last)}
	if first := statements[0]; executes(last, first) {
		q.prepared = text[first.Nodes[2].End:first.Nodes[len(first.Nodes)-1].End]
		q.arguments = text[last.Nodes[1].End:last.Nodes[len(last.Nodes)-1].End]
	}
	if last.Is(0, "DESCRIBE", "DESC", "SHOW", "SUMMARIZE") {
		q.text, q.selects = "FROM (\n"+q.text+"\n)", true // the shell would draw a box
	}
	if !q.selects && (!last.Is(0, "EXPLAIN") || last.Mentions("ANALYZE", "ANALYSE")) {
		if err := mayWrite(); err != nil {
			return nil, err
		}
	}
	fetch := q.rows
	if last.Is(0, "EXPLAIN") {
		fetch = q.plan
	}
	answers := make([][]plan.Row, runs)
	for i := range answers {
		var err error
		if answers[i], err = fetch(ctx); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// executes reports whether a statement runs the query that another prepares.
func executes(s, prepare nest.Statement) bool {
	return s.Is(0, "EXECUTE") && prepare.Is(0, "PREPARE") && prepare.Is(2, "AS") && len(s.Nodes) > 1 &&
		s.Nodes[1].Word == prepare.Nodes[1].Word
}

func selects(s nest.Statement) bool {
	if s.Is(0, "WITH") {
		return !s.Mentions("INSERT", "UPDATE", "DELETE", "MERGE", "COPY")
	}
	return s.Is(0, "SELECT", "FROM", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "(")
}

// query is a statement that may run several times.
type query struct {
	*conn
	text    string
	selects bool
	// prepared is the query behind an EXECUTE, if that is known, and arguments is what follows its name.
	prepared, arguments string
	// types are those of its columns, once they have been asked for.
	types []*duckinfo.Type
}

// planTitle matches the box that older shells draw above any plan.
var planTitle = regexp.MustCompile(`^\s*┌─+┐\n│┌─+┐│\n││.*││\n│└─+┘│\n└─+┘\n`)

// plan gives what EXPLAIN prints the row that it has in other drivers.
func (q *query) plan(ctx context.Context) ([]plan.Row, error) {
	output, err := q.send(ctx, q.text)
	text := planTitle.ReplaceAllString(withoutWarnings(string(output)), "")
	return []plan.Row{{plan.Text("physical_plan"), plan.Text(text)}}, err
}

func (q *query) rows(ctx context.Context) ([]plan.Row, error) {
	printed, err := q.cells(ctx, q.text)
	if err != nil {
		return nil, err
	}
	if (q.selects || q.prepared != "") && q.types == nil && q.needsTypes(printed) {
		if err := q.describe(ctx); err != nil {
			return nil, err
		}
	}
	rows, columns := make([]plan.Row, len(printed)), &duckinfo.Type{Parts: q.types}
	for i, cells := range printed {
		rows[i] = make(plan.Row, len(cells))
		for j, c := range cells {
			rows[i][j] = value(c, columns.Part(j))
		}
	}
	return rows, nil
}

func (s *conn) cells(ctx context.Context, statement string) ([][]cell, error) {
	output, err := s.send(ctx, statement)
	if err != nil {
		return nil, err
	}
	rows, err := parseRows(string(output))
	if err != nil {
		return nil, engine.Errorf(engine.Rejected, "cannot read the shell's answer: %v", err)
	}
	if len(rows) > engine.MaxRows {
		return nil, errTooManyRows
	}
	return rows, nil
}

// needsTypes reports whether any value looks the same under two types. To ask for them costs a third of a query.
func (q *query) needsTypes(rows [][]cell) bool {
	const digits = 18
	if len(rows) > 0 && (q.oddTypes || mayBeOdd(q.text+q.prepared)) {
		return true
	}
	return slices.ContainsFunc(rows, func(row []cell) bool {
		return slices.ContainsFunc(row, func(c cell) bool {
			return c.quoted || len(c.text) > digits || c.text != "NULL" && guess(c.text) == double
		})
	})
}

// mayBeOdd reports whether a statement may bring in the one type that is printed as an integer, and read as text.
func mayBeOdd(text string) bool {
	text = strings.ToUpper(text)
	return strings.Contains(text, "UHUGEINT") || strings.Contains(text, "UINT128")
}

// describe learns the types of the columns.
func (q *query) describe(ctx context.Context) error {
	q.types = []*duckinfo.Type{}
	columns, err := q.columnTypes(ctx)
	if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Kind == engine.Rejected {
		return nil // a PIVOT that looks for its own columns cannot be described
	}
	for _, column := range columns {
		q.types = append(q.types, duckinfo.ParseType(column[0].text))
	}
	return err
}

func (q *query) columnTypes(ctx context.Context) ([][]cell, error) {
	describe := "SELECT column_type FROM (DESCRIBE\n" + cmp.Or(q.prepared, q.text) + "\n)"
	if q.prepared == "" {
		return q.cells(ctx, describe)
	}
	if _, err := q.send(ctx, "PREPARE planfuzz_types AS "+describe); err != nil {
		return nil, err
	}
	return q.cells(ctx, "EXECUTE planfuzz_types"+q.arguments)
}
