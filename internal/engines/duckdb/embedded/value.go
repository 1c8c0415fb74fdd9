package embedded

import (
	"slices"
	"strings"
	"time"

	duck "github.com/duckdb/duckdb-go/v2"

	"github.com/planfuzz/planfuzz/internal/worker/canon"
	"github.com/planfuzz/planfuzz/plan"
)

// shape is a parsed type name. The driver's values alone do not tell a date
// from a timestamp, or the order of a struct's fields.
type shape struct {
	name   string
	fields []string
	parts  []*shape
	// awkward is set for a column that is to be fetched as text.
	awkward bool
}

func parseShape(text string) *shape {
	if strings.HasSuffix(text, "]") {
		return &shape{name: "LIST", parts: []*shape{parseShape(text[:strings.LastIndex(text, "[")])}}
	}
	name, body, _ := strings.Cut(text, "(")
	s := &shape{name: name}
	if name != "STRUCT" && name != "MAP" && name != "UNION" {
		return s
	}
	start, typeStart, depth, quoted := 0, 0, 0, false
	for i := range len(body) {
		switch c := body[i]; {
		case c == '"':
			if quoted = !quoted; depth == 0 {
				typeStart = i + 1
			}
		case quoted:
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case (c == ',' || c == ')') && depth == 0 && i > 0:
			if field := strings.TrimSpace(body[start:typeStart]); field != "" {
				s.fields = append(s.fields, strings.ReplaceAll(field[1:len(field)-1], `""`, `"`))
			}
			s.parts = append(s.parts, parseShape(strings.TrimSpace(body[typeStart:i])))
			start, typeStart = i+1, i+1
		}
	}
	return s
}

func (s *shape) value(cell any) plan.Value {
	if cell == nil {
		return plan.Null()
	}
	if _, text := cell.(string); s.name == "JSON" || s.name == "VARCHAR" && !text {
		return canon.JSON(cell) // the driver names nested JSON VARCHAR
	}
	switch v := cell.(type) {
	case duck.Decimal:
		return canon.Decimal(v.Value, int(v.Scale))
	case time.Time:
		return s.time(v)
	case duck.Interval:
		return canon.Interval(int64(v.Months), int64(v.Days), v.Micros/1e6, v.Micros%1e6*1e3)
	case duck.Bit:
		return plan.Text(v.String())
	case duck.UUID:
		return canon.UUID(v[:])
	case []byte:
		if s.name == "UUID" {
			return canon.UUID(v)
		}
	case []any:
		items := make([]plan.Value, len(v))
		for i, item := range v {
			items[i] = s.part(0).value(item)
		}
		return plan.List(items...)
	case map[string]any:
		items := make([]plan.Value, len(s.fields))
		for i, name := range s.fields {
			items[i] = s.part(i).value(v[name])
		}
		return plan.Struct(s.fields, items)
	case duck.OrderedMap:
		values := v.Values()
		entries := make([]plan.Value, len(values))
		for i, key := range v.Keys() {
			entries[i] = canon.Entry(s.part(0).value(key), s.part(1).value(values[i]))
		}
		return plan.List(entries...)
	case duck.Union:
		return s.part(slices.Index(s.fields, v.Tag)).value(v.Value)
	}
	return canon.Go(cell)
}

// part returns a nested type, or a blank one if the driver did not name it.
func (s *shape) part(i int) *shape {
	if i < 0 || i >= len(s.parts) {
		return &shape{}
	}
	return s.parts[i]
}

func (s *shape) time(t time.Time) plan.Value {
	switch s.name {
	case "DATE":
		return canon.Date(t)
	case "TIME":
		return canon.Clock(t.Sub(time.Time{}))
	case "TIMETZ":
		return canon.ZonedClock(t)
	}
	return canon.Timestamp(t)
}
