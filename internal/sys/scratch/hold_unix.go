//go:build unix

package scratch

import (
	"os"
	"syscall"
)

// hold locks a folder until the file is closed or the process ends.
func hold(path string) (*os.File, bool) {
	f, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		f.Close()
		return nil, false
	}
	return f, true
}
