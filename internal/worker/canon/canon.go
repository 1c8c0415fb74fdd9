// Package canon gives values outside the plan's types one form, so that the
// same value compares equal whichever engine or driver returned it.
package canon

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/worker/canon/narrow"
	"github.com/planfuzz/planfuzz/plan"
)

// BigInt returns an integer of any size.
func BigInt(n *big.Int) plan.Value {
	if n.IsInt64() {
		return plan.Int(n.Int64())
	}
	return plan.Opaque(n.String())
}

// Uint returns an unsigned integer.
func Uint(n uint64) plan.Value {
	if n <= math.MaxInt64 {
		return plan.Int(int64(n))
	}
	return plan.Opaque(strconv.FormatUint(n, 10))
}

// Decimal returns unscaled / 10^scale, whatever the width of its type.
func Decimal(unscaled *big.Int, scale int) plan.Value {
	d := narrow.Fit(unscaled, scale)
	if d.Text != "" {
		return plan.Opaque(d.Text)
	}
	return plan.Decimal(d.Unscaled, d.Scale)
}

// ParseDecimal reads digits with an optional sign and point.
func ParseDecimal(text string) (plan.Value, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	n, ok := new(big.Int).SetString(whole+fraction, 10)
	if !ok {
		return plan.Value{}, fmt.Errorf("bad decimal %q", text)
	}
	return Decimal(n, len(fraction)), nil
}

// Date returns the day of t, which is a midnight in UTC.
func Date(t time.Time) plan.Value { return plan.Days(t.Unix() / 86400) }

// Timestamp returns an instant, as its time in UTC.
func Timestamp(t time.Time) plan.Value {
	if t.Nanosecond()%1000 != 0 {
		return plan.Opaque(t.UTC().Format("2006-01-02 15:04:05.999999999"))
	}
	return plan.Micros(t.UnixMicro())
}

// Clock returns a time of day.
func Clock(sinceMidnight time.Duration) plan.Value {
	return plan.Opaque(time.Time{}.Add(sinceMidnight).Format("15:04:05.999999999"))
}

// ZonedClock returns a time of day with its offset from UTC.
func ZonedClock(t time.Time) plan.Value {
	return plan.Opaque(t.Format("15:04:05.999999999-07:00:00"))
}

// Interval returns a span of time. Whole days move out of the seconds, because
// some engines have no separate field for them.
func Interval(months, days, seconds, nanos int64) plan.Value {
	days, rest := days+seconds/86400, time.Duration(seconds%86400*1e9+nanos)
	return plan.Opaque(fmt.Sprintf("%d months %d days %s", months, days, rest))
}

// Blob returns a byte string.
func Blob(b []byte) plan.Value { return plan.Opaque("x'" + hex.EncodeToString(b) + "'") }

// UUID returns the UUID with these 16 bytes, as the text that Arrow and most drivers give.
func UUID(b []byte) plan.Value {
	if len(b) != 16 {
		return Blob(b)
	}
	return plan.Text(fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:]))
}

// Entry returns one entry of a map. A map is the list of its entries.
func Entry(key, value plan.Value) plan.Value {
	return plan.Struct([]string{"key", "value"}, []plan.Value{key, value})
}

// JSON returns a decoded JSON document as compact text with sorted keys.
func JSON(doc any) plan.Value {
	if doc == nil {
		return plan.Null()
	}
	text, err := json.Marshal(doc)
	if err != nil {
		return plan.Opaque(fmt.Sprint(doc))
	}
	return plan.Text(string(text))
}

// Go converts the scalars that database/sql drivers return.
func Go(v any) plan.Value {
	switch v := v.(type) {
	case nil:
		return plan.Null()
	case plan.Value:
		return v
	case bool:
		return plan.Bool(v)
	case int:
		return plan.Int(int64(v))
	case int8:
		return plan.Int(int64(v))
	case int16:
		return plan.Int(int64(v))
	case int32:
		return plan.Int(int64(v))
	case int64:
		return plan.Int(v)
	case uint8:
		return plan.Int(int64(v))
	case uint16:
		return plan.Int(int64(v))
	case uint32:
		return plan.Int(int64(v))
	case uint64:
		return Uint(v)
	case *big.Int:
		return BigInt(v)
	case float32:
		return plan.Float(float64(v))
	case float64:
		return plan.Float(v)
	case string:
		return plan.Text(v)
	case []byte:
		return Blob(v)
	case time.Time:
		return Timestamp(v)
	}
	return plan.Opaque(fmt.Sprint(v))
}

// MaxSize is the most bytes that the answers to one request may take.
const MaxSize = 256 << 20

// Size returns about the bytes that a value takes in an answer.
func Size(v plan.Value) int {
	size := 8
	switch v.Kind() {
	case plan.KindText, plan.KindOpaque:
		size += len(v.Text())
	case plan.KindList, plan.KindStruct:
		for _, item := range v.Items() {
			size += Size(item)
		}
	}
	return size
}
