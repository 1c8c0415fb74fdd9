package sqlread

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/sqlread/bind"
	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// serialize returns the JSON of a query's tree.
func (f *Front) serialize(ctx context.Context, query string) (string, error) {
	if err := checkText(query); err != nil {
		return "", err
	}
	rows, err := f.ask(ctx, f.sql.Parse(query))
	if err != nil {
		return "", fmt.Errorf("cannot parse the query: %w", err)
	}
	text := rows[0][0].Text()
	if !strings.HasPrefix(text, `{"error":true`) {
		return text, nil
	}
	var failure struct {
		Type     string `json:"error_type"`
		Message  string `json:"error_message"`
		Position string `json:"position"`
	}
	if err := json.Unmarshal([]byte(text), &failure); err != nil {
		return "", fmt.Errorf("cannot parse the query: %w", err)
	}
	if failure.Type != "parser" && failure.Type != "syntax" {
		return "", bind.Unsupportedf("a statement that is not a plain query (%s)", errtext.Line(failure.Message))
	}
	if strings.HasPrefix(failure.Message, "Max expression depth") {
		failure.Message = "an expression is more than 1000 operators deep"
	}
	offset, _ := strconv.Atoi(failure.Position)
	return "", syntaxError("", query, offset, "%s", errtext.Line(failure.Message))
}

// decode parses a query for the binder.
func (f *Front) decode(ctx context.Context, query string) (*syntax.Query, error) {
	text, err := f.serialize(ctx, query)
	if bad := (*SyntaxError)(nil); errors.As(err, &bad) {
		return nil, bind.Unsupportedf("syntax that %s does not read (%s)", engines.Host().Title, bad.Cause)
	}
	if err != nil {
		return nil, err
	}
	q, err := syntax.Decode([]byte(text))
	if err != nil {
		return nil, bind.Unsupportedf("%v", err)
	}
	return q, nil
}
