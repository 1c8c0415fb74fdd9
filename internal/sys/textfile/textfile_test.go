package textfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEncodingsAndLineEnds(t *testing.T) {
	const want = "SELECT 'größe €'\nFROM t\n"
	for _, enc := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			data, err := enc.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := Decode("a.sql", data); got != want || err != nil {
				t.Errorf("%v with %q: got %q, %v", enc, end, got, err)
			}
		}
	}
}

// endless is a stream with no end.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRefusals(t *testing.T) {
	check := func(want string) func(string, error) {
		return func(_ string, err error) {
			if !strings.HasSuffix(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	check("a.sql:2: byte 0xff is not text: save the file as UTF-8")(Decode("a.sql", []byte("é\n\xff")))
	check("a.db:1: byte 0x00 is not text: save the file as UTF-8")(Decode("a.db", []byte("DUCK\x00\x00")))
	check("stdin: the file is larger than the limit of 64 MiB")(ReadFrom("stdin", endless{}))
	check("none.sql: no such file or directory")(Read(filepath.Join(t.TempDir(), "none.sql")))
}
