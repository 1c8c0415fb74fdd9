package outline

import (
	"context"

	"github.com/planfuzz/planfuzz/internal/sqlread"
)

// maxRemembered is the most bytes of SQL whose outlines a [Reader] keeps.
const maxRemembered = 2 << 20

// Reader outlines the statements of one dialect, and remembers the latest.
type Reader struct {
	Front   *sqlread.Front
	Dialect string
	seen    map[string]Seq
	bytes   int
}

// Read returns the nodes of one statement.
func (r *Reader) Read(_ context.Context, statement string) (Seq, error) {
	if s, ok := r.seen[statement]; ok {
		return s, nil
	}
	tokens, err := sqlread.DialectOf(r.Dialect).Tokens(statement)
	if err != nil {
		return nil, err
	}
	if r.bytes += len(statement); r.seen == nil || r.bytes > maxRemembered {
		r.seen, r.bytes = map[string]Seq{}, len(statement)
	}
	r.seen[statement] = Nest(statement, tokens)
	return r.seen[statement], nil
}
