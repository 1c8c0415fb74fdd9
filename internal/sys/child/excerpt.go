package child

import (
	"bytes"
	"strings"
	"sync"
)

const (
	excerptHalf = 8000
	// mark is a byte that no message holds.
	mark = "\x00"
)

// excerpt keeps both ends of a stream: Go names a crash's cause first, and
// Python and C last.
type excerpt struct {
	mu         sync.Mutex
	head, tail []byte
	cut        bool
	marked     chan struct{} // told when a mark has come
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	n := min(len(p), excerptHalf-len(e.head))
	e.head, e.tail = append(e.head, p[:n]...), append(e.tail, p[n:]...)
	if extra := len(e.tail) - excerptHalf; extra > 0 {
		e.tail, e.cut = append(e.tail[:0], e.tail[extra:]...), true
	}
	if bytes.Contains(p, []byte(mark)) {
		select {
		case e.marked <- struct{}{}:
		default:
		}
	}
	return len(p), nil
}

func (e *excerpt) reset() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.head, e.tail, e.cut = e.head[:0], e.tail[:0], false
}

func (e *excerpt) String() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	gap := ""
	if e.cut {
		gap = "\n...\n"
	}
	text := strings.ReplaceAll(string(e.head)+gap+string(e.tail), mark, "")
	return strings.TrimSpace(strings.ToValidUTF8(text, ""))
}
