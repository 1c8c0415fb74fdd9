package sqlite

import (
	"context"
	"encoding/hex"
	"errors"
	"strings"
	"unicode/utf8"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// conn is one database in memory. It uses SQLite's C interface, since the
// driver for database/sql hides the handle that switches optimizations.
type conn struct {
	tls *libc.TLS
	db  uintptr
	// stop points to a flag that ends the running statement once it is set.
	stop uintptr
	// statements counts those that were prepared.
	statements int
	// changed is set by a statement that may have had an effect.
	changed bool
}

const (
	wordSize = 8
	// stepsBetweenChecks is how many instructions run between two looks at conn.stop.
	stepsBetweenChecks = 1000
)

func open() (*conn, error) {
	c := &conn{tls: libc.NewTLS()}
	c.stop = libc.Xcalloc(c.tls, 1, wordSize)
	path, err := libc.CString(":memory:")
	if err != nil {
		return nil, err
	}
	defer libc.Xfree(c.tls, path)
	out := c.tls.Alloc(wordSize)
	code := lib.Xsqlite3_open_v2(c.tls, path, out, lib.SQLITE_OPEN_READWRITE|lib.SQLITE_OPEN_CREATE, 0)
	c.db = libc.AtomicLoadPUintptr(out)
	c.tls.Free(wordSize)
	if code != lib.SQLITE_OK {
		return nil, errors.New("cannot open SQLite: " + libc.GoString(lib.Xsqlite3_errstr(c.tls, code)))
	}
	lib.Xsqlite3_progress_handler(c.tls, c.db, stepsBetweenChecks, callback(stopped), c.stop)
	return c, c.confine()
}

func (c *conn) close() {
	lib.Xsqlite3_close_v2(c.tls, c.db)
	libc.Xfree(c.tls, c.stop)
	c.tls.Close()
}

func stopped(_ *libc.TLS, flag uintptr) int32 { return libc.AtomicLoadPInt32(flag) }

// watch ends statements once ctx is done, until the returned function is called.
func (c *conn) watch(ctx context.Context) (release func()) {
	libc.AtomicStorePInt32(c.stop, 0)
	set := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		libc.AtomicStorePInt32(c.stop, 1)
		close(set)
	})
	return func() {
		if !cancel() {
			<-set
		}
	}
}

// testControl calls sqlite3_test_control, whose arguments vary.
func (c *conn) testControl(op int32, args ...any) {
	list := libc.NewVaList(args...)
	defer libc.Xfree(c.tls, list)
	lib.Xsqlite3_test_control(c.tls, op, list)
}

// rows runs each statement of the text, and returns the rows of the last.
func (c *conn) rows(text string) (rows []plan.Row, err error) {
	err = c.eachStatement(text, func(stmt uintptr) error {
		rows = []plan.Row{}
		return c.eachRow(stmt, func() error {
			if len(rows) == engine.MaxRows {
				return engine.Errorf(engine.TooLarge, "the answer has more than %d rows", engine.MaxRows)
			}
			rows = append(rows, c.row(stmt))
			return nil
		})
	})
	return rows, err
}

func (c *conn) exec(text string) error {
	return c.eachStatement(text, func(stmt uintptr) error {
		return c.eachRow(stmt, func() error { return nil })
	})
}

func (c *conn) eachStatement(text string, use func(stmt uintptr) error) error {
	if strings.ContainsRune(text, 0) {
		return engine.Errorf(engine.Rejected, "SQLite would stop reading at the NUL character in the statement")
	}
	sql, err := libc.CString(text)
	if err != nil {
		return err
	}
	defer libc.Xfree(c.tls, sql)
	out := c.tls.Alloc(2 * wordSize)
	defer c.tls.Free(2 * wordSize)
	for rest := sql; ; rest = libc.AtomicLoadPUintptr(out + wordSize) {
		code := lib.Xsqlite3_prepare_v2(c.tls, c.db, rest, -1, out, out+wordSize)
		if code != lib.SQLITE_OK {
			c.statements++
			return c.failure(code, engine.Rejected)
		}
		stmt := libc.AtomicLoadPUintptr(out)
		if stmt == 0 {
			return nil
		}
		c.statements++
		c.changed = c.changed || !c.isQuery(stmt)
		err := use(stmt)
		lib.Xsqlite3_finalize(c.tls, stmt)
		if err != nil {
			return err
		}
	}
}

// isQuery reports whether a statement only reads. BEGIN and some pragmas count as read-only, but give no rows.
func (c *conn) isQuery(stmt uintptr) bool {
	reads := lib.Xsqlite3_stmt_readonly(c.tls, stmt) != 0 || lib.Xsqlite3_stmt_isexplain(c.tls, stmt) != 0
	return reads && lib.Xsqlite3_column_count(c.tls, stmt) > 0
}

func (c *conn) eachRow(stmt uintptr, use func() error) error {
	for {
		code := lib.Xsqlite3_step(c.tls, stmt)
		if code == lib.SQLITE_DONE {
			return nil
		}
		if code != lib.SQLITE_ROW {
			return c.failure(code, engine.Failed)
		}
		if err := use(); err != nil {
			return err
		}
	}
}

func (c *conn) row(stmt uintptr) plan.Row {
	row := make(plan.Row, lib.Xsqlite3_column_count(c.tls, stmt))
	for i := range row {
		row[i] = c.value(stmt, int32(i))
	}
	return row
}

func (c *conn) value(stmt uintptr, i int32) plan.Value {
	kind := lib.Xsqlite3_column_type(c.tls, stmt, i)
	switch kind {
	case lib.SQLITE_NULL:
		return plan.Null()
	case lib.SQLITE_INTEGER:
		return plan.Int(lib.Xsqlite3_column_int64(c.tls, stmt, i))
	case lib.SQLITE_FLOAT:
		return plan.Float(lib.Xsqlite3_column_double(c.tls, stmt, i))
	}
	start := lib.Xsqlite3_column_blob(c.tls, stmt, i)
	data := libc.GoBytes(start, int(lib.Xsqlite3_column_bytes(c.tls, stmt, i)))
	if kind == lib.SQLITE_TEXT && utf8.Valid(data) {
		return plan.Text(string(data))
	}
	return plan.Opaque("x'" + hex.EncodeToString(data) + "'")
}

// failure classifies the last error. An ordinary one is of the kind that suits where it arose.
func (c *conn) failure(code int32, ordinary engine.ErrorKind) error {
	message := libc.GoString(lib.Xsqlite3_errmsg(c.tls, c.db))
	switch code {
	case lib.SQLITE_INTERRUPT:
		return engine.Errorf(engine.Timeout, "SQLite did not answer in time")
	case lib.SQLITE_AUTH:
		return engine.Errorf(engine.BadSetup, "%s: under planfuzz SQLite works in memory, and opens no file", message)
	case lib.SQLITE_INTERNAL, lib.SQLITE_CORRUPT, lib.SQLITE_MISUSE:
		return engine.Errorf(engine.Crashed, "%s", message)
	}
	return engine.Errorf(ordinary, "%s", message)
}
