// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 64 << 20

// Read decodes the file at path. Errors name the file.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", readError(path, err)
	}
	defer file.Close()
	return ReadFrom(path, file)
}

// ReadFrom decodes a stream, and stops reading once it is too long.
func ReadFrom(name string, r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return "", readError(name, err)
	}
	return Decode(name, data)
}

func readError(name string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Decode returns data as UTF-8 with \n line ends and no byte-order mark. It
// reads UTF-8, UTF-16, UTF-32 with a mark, and Windows-1252.
func Decode(name string, data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, MaxSize>>20)
	}
	if from := detect(data); from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	// Tools that join files leave several marks; old ones close a file with Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			line := 1 + strings.Count(text[:i], "\n")
			return "", fmt.Errorf("%s:%d: byte 0x%02x is not text: save the file as UTF-8", name, line, text[i])
		}
	}
	return text, nil
}

// detect returns the encoding of data, or nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// Without a mark, UTF-16 shows in the zero half of SQL's first two characters.
	zeros := func(i int) bool {
		return len(data) >= 4 && data[i] == 0 && data[i+2] == 0 && data[1-i] != 0 && data[3-i] != 0
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data), bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }):
		return nil // If it is not valid, it is damaged UTF-8 and not another encoding.
	}
	return charmap.Windows1252
}
