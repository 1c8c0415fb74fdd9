package sqlite

import (
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// confine keeps all that statements do in memory, and reads them as SQLite's shell does.
func (c *conn) confine() error {
	if err := c.exec("PRAGMA temp_store = MEMORY"); err != nil {
		return err
	}
	// Else a misspelt "name" would be read as text.
	for _, option := range []int32{lib.SQLITE_DBCONFIG_DQS_DML, lib.SQLITE_DBCONFIG_DQS_DDL} {
		off := libc.NewVaList(int32(0), uintptr(0))
		lib.Xsqlite3_db_config(c.tls, c.db, option, off)
		libc.Xfree(c.tls, off)
	}
	lib.Xsqlite3_set_authorizer(c.tls, c.db, callback(authorize), 0)
	return nil
}

// authorize refuses what opens a file, or outlasts the database. VACUUM INTO asks as ATTACH does.
func authorize(_ *libc.TLS, _ uintptr, action int32, subject, value, _, _ uintptr) int32 {
	switch action {
	case lib.SQLITE_ATTACH:
		// A path that is computed is not given.
		path := libc.GoString(subject)
		if subject == 0 || path != "" && path != ":memory:" {
			return lib.SQLITE_DENY
		}
	case lib.SQLITE_PRAGMA:
		switch strings.ToLower(libc.GoString(subject)) {
		case "temp_store", "temp_store_directory", "data_store_directory", "hard_heap_limit", "soft_heap_limit":
			if value != 0 {
				return lib.SQLITE_DENY
			}
		}
	}
	return lib.SQLITE_OK
}

// callback returns a function as the library takes it: the address of its Go
// value. The function must not be a closure, whose value could move.
func callback[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }
