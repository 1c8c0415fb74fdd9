package canon

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/planfuzz/planfuzz/plan"
)

func TestDecimalKeepsItsValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	power := func(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }
	for range 2000 {
		unscaled := new(big.Int).Mul(big.NewInt(int64(random.Uint64())>>random.IntN(64)), power(random.IntN(20)))
		scale := random.IntN(39)
		got, ok := new(big.Rat).SetString(Decimal(unscaled, scale).String())
		if !ok || got.Cmp(new(big.Rat).SetFrac(unscaled, power(scale))) != 0 {
			t.Fatalf("%v at scale %d became %v", unscaled, scale, Decimal(unscaled, scale))
		}
	}
}

func TestArrowReadsStreamsEndToEnd(t *testing.T) {
	var streams bytes.Buffer
	var want []string
	for _, c := range []struct {
		of         arrow.DataType
		json, want string
	}{
		{arrow.PrimitiveTypes.Uint8, "255", "255"},
		{arrow.PrimitiveTypes.Uint64, "7", "7"},
		{arrow.BinaryTypes.StringView, `"longer than twelve bytes"`, "'longer than twelve bytes'"},
		{arrow.BinaryTypes.Binary, `"YQ=="`, "x'61'"},
		{&arrow.Decimal256Type{Precision: 50, Scale: 2}, `"-1.50"`, "-1.50"},
		{arrow.FixedWidthTypes.Timestamp_ns, "-1000", "1969-12-31 23:59:59.999999"},
		{arrow.FixedWidthTypes.Duration_ms, "86401500", "0 months 1 days 1.5s"},
		{arrow.LargeListOf(arrow.Null), "[null]", "[NULL]"},
		{arrow.MapOf(arrow.PrimitiveTypes.Int8, arrow.FixedWidthTypes.Boolean), `[{"key": 1, "value": true}]`, "[{key: 1, value: true}]"},
		{&arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int8, ValueType: arrow.BinaryTypes.String}, `"a"`, "'a'"},
	} {
		schema := arrow.NewSchema([]arrow.Field{{Name: "c", Type: c.of, Nullable: true}}, nil)
		batch, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(`[{"c": null}, {"c": `+c.json+`}]`))
		if err != nil {
			t.Fatal(c.of, err)
		}
		if w := ipc.NewWriter(&streams, ipc.WithSchema(schema)); w.Write(batch) != nil || w.Close() != nil {
			t.Fatal("cannot write", c.of)
		}
		want = append(want, "[NULL]", "["+c.want+"]")
	}
	if rows, err := Arrow(streams.Bytes()); fmt.Sprint(rows) != fmt.Sprint(want) {
		t.Errorf("got %v, %v\nwant %v", rows, err, want)
	}
	if _, err := Arrow(streams.Bytes()[:50]); err == nil {
		t.Error("a cut stream was read")
	}
}

func TestColumnReadsTextByItsType(t *testing.T) {
	for _, c := range []struct {
		of   string
		cell any
		want plan.Value
	}{
		{"NUMERIC(9,2)", []byte("-0.50"), plan.Decimal(-50, 2)},
		{"BIGINT", []byte("7"), plan.Int(7)},
		{"BOOLEAN", int64(1), plan.Bool(true)},
		{"DATE", "1969-12-31", plan.Days(-1)},
		{"TIMESTAMP", "1970-01-01 00:00:00.5", plan.Micros(500000)},
		{"VARCHAR", []byte("7"), plan.Text("7")},
		{"DATE", "soon", plan.Text("soon")},
	} {
		if got := Column(c.of, c.cell); !got.Identical(c.want) {
			t.Errorf("%s %v: got %v, want %v", c.of, c.cell, got, c.want)
		}
	}
}
