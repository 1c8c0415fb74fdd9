// Package statementlog logs all that is sent to an engine. To replay that with
// nothing else around it gives the limit of the fuzzer's speed.
package statementlog

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Env names the variable that holds the folder for logs. Each engine writes one file there.
const Env = "PLANFUZZ_STATEMENT_LOG"

// Entry is one line of a log. Exactly one of Open, Empty, SQL and Again is set.
type Entry struct {
	// Open is the data source name of a new instance, and Root its scratch folder.
	Open string `json:"open,omitempty"`
	Root string `json:"root,omitempty"`
	// Empty says that the working directory was emptied.
	Empty bool   `json:"empty,omitempty"`
	SQL   string `json:"sql,omitempty"`
	// Again runs the last prepared statement once more.
	Again bool `json:"again,omitempty"`
	// Piped says that the next entry was sent along with this one, in one round trip.
	Piped bool `json:"piped,omitempty"`
}

// Log is a log being written. The nil Log writes nothing.
type Log struct {
	file *os.File
	out  *bufio.Writer
	err  error
}

// Start returns a new log of the named engine, or nil if [Env] is not set.
func Start(engine string) (*Log, error) {
	dir := os.Getenv(Env)
	if dir == "" {
		return nil, nil
	}
	file, err := os.CreateTemp(dir, pattern(engine))
	if err != nil {
		return nil, fmt.Errorf("%s must name a writable folder: %w", Env, err)
	}
	return &Log{file: file, out: bufio.NewWriter(file)}, nil
}

// pattern gives the names of an engine's logs. A run may ask a second engine, whose log then lies in the same folder.
func pattern(engine string) string { return "statements-" + engine + "-*.jsonl" }

// Add writes an entry with the last of its round trip, so that a crash loses nothing that was sent.
func (l *Log) Add(e Entry) {
	if l == nil || l.err != nil {
		return
	}
	l.err = json.NewEncoder(l.out).Encode(e)
	if l.err == nil && !e.Piped {
		l.err = l.out.Flush()
	}
}

// Err returns the first error met in writing.
func (l *Log) Err() error {
	if l == nil || l.err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the statement log: %w", l.err)
}

// Close closes the file.
func (l *Log) Close() error {
	if l == nil {
		return nil
	}
	return l.file.Close()
}

// Read calls each with the entries of a log, until that fails.
func Read(log io.Reader, each func(Entry) error) error {
	for lines := json.NewDecoder(log); ; {
		var e Entry
		if err := lines.Decode(&e); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("not a statement log: %w", err)
		}
		if err := each(e); err != nil {
			return err
		}
	}
}

// EachIn calls replay with each of the named engine's logs in a folder.
func EachIn(dir, engine string, replay func(log io.Reader) error) error {
	dir, err := filepath.Abs(dir) // a replay may change the working directory
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		own, _ := filepath.Match(pattern(engine), entry.Name()) // the pattern is well formed
		return !own
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s holds no statement log of %s", dir, engine)
	}
	for _, entry := range entries {
		log, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		err = replay(log)
		if log.Close(); err != nil {
			return fmt.Errorf("%s: %w", log.Name(), err)
		}
	}
	return nil
}
