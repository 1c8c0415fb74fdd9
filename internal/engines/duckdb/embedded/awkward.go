package embedded

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	duck "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/duckinfo"
)

var fieldName = regexp.MustCompile(`"[^"]*"`)

// isAwkward reports whether a statement's column, of that type, is to be fetched as text.
func isAwkward(stmt *duck.Stmt, column int, typeName string, s *shape) bool {
	switch s.name {
	case "INTEGER", "BIGINT", "VARCHAR", "BOOLEAN", "DOUBLE": // the usual ones, which need no search
		return false
	}
	if s.nameless() || duckinfo.Awkward(fieldName.ReplaceAllString(typeName, "")) {
		return true
	}
	if !strings.Contains(typeName, "VARCHAR") {
		return false
	}
	// The driver names nested JSON VARCHAR, and yet decodes it.
	info, err := stmt.ColumnTypeInfo(column)
	return err == nil && holdsJSON(info)
}

// nameless reports whether the driver lacks a name for the type, or for a field or part of it.
func (s *shape) nameless() bool {
	return s.name == "" || slices.Contains(s.fields, "") || slices.ContainsFunc(s.parts, (*shape).nameless)
}

func holdsJSON(info duck.TypeInfo) bool {
	switch details := info.Details().(type) {
	case *duck.ListDetails:
		return holdsJSON(details.Child)
	case *duck.ArrayDetails:
		return holdsJSON(details.Child)
	case *duck.MapDetails:
		return holdsJSON(details.Key) || holdsJSON(details.Value)
	case *duck.StructDetails:
		return slices.ContainsFunc(details.Entries, func(e duck.StructEntry) bool { return holdsJSON(e.Info()) })
	case *duck.UnionDetails:
		return slices.ContainsFunc(details.Members, func(m duck.UnionMember) bool { return holdsJSON(m.Type) })
	}
	return info.Alias() == "JSON"
}

// readable returns the select items that fetch the columns in forms that the driver can scan.
func readable(columns []*shape) []string {
	items := make([]string, len(columns))
	for i, column := range columns {
		format := "#%d"
		if column.awkward {
			format = "CAST(#%d AS VARCHAR)"
		} else if column.name == "MAP" {
			format = "map_entries(#%d)" // the driver takes no list or struct for a key
		}
		items[i] = fmt.Sprintf(format, i+1)
	}
	return items
}
