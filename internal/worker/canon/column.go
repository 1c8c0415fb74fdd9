package canon

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/plan"
)

// Column converts a database/sql value by the name of its column's type, since
// drivers return decimals, dates and often everything else as text.
func Column(typeName string, cell any) plan.Value {
	name, _, _ := strings.Cut(typeName, "(")
	var text string
	switch v := cell.(type) {
	case time.Time:
		if name == "DATE" {
			return Date(time.Date(v.Year(), v.Month(), v.Day(), 0, 0, 0, 0, time.UTC))
		}
		return Timestamp(v)
	case int64:
		if strings.HasPrefix(name, "BOOL") {
			return plan.Bool(v != 0)
		}
		return plan.Int(v)
	case []byte:
		if name == "BYTEA" || strings.HasSuffix(name, "BLOB") || strings.HasSuffix(name, "BINARY") {
			return Blob(v)
		}
		text = string(v)
	case string:
		text = v
	case fmt.Stringer:
		if name != "DECIMAL" && name != "NUMERIC" {
			return Go(cell)
		}
		text = v.String()
	default:
		return Go(cell)
	}
	if value, err := parse(name, text); err == nil {
		return value
	}
	return plan.Text(text)
}

func parse(typeName, text string) (plan.Value, error) {
	switch typeName {
	case "DECIMAL", "NUMERIC":
		return ParseDecimal(text)
	case "TINYINT", "SMALLINT", "INT", "INTEGER", "BIGINT", "INT2", "INT4", "INT8":
		n, err := strconv.ParseInt(text, 10, 64)
		return plan.Int(n), err
	case "DOUBLE", "FLOAT", "FLOAT8", "REAL":
		f, err := strconv.ParseFloat(text, 64)
		return plan.Float(f), err
	case "BOOL", "BOOLEAN":
		b, err := strconv.ParseBool(text)
		return plan.Bool(b), err
	case "DATE":
		t, err := time.Parse(time.DateOnly, text)
		return Date(t), err
	case "TIMESTAMP", "DATETIME":
		t, err := time.Parse(time.DateTime, text)
		return Timestamp(t), err
	}
	return plan.Text(text), nil
}
