package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestOnceFillsOnceAndRetriesAFailure(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	failure := errors.New("half done")
	_, err := Once(t.Context(), "a/b", io.Discard, func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "half"), nil, 0o600), failure)
	})
	if !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	var fills atomic.Int32
	var jobs sync.WaitGroup
	for range 4 {
		jobs.Go(func() {
			dir, err := Once(t.Context(), "a/b", io.Discard, func(string) error { fills.Add(1); return nil })
			if _, left := os.Stat(filepath.Join(dir, "half")); err != nil || left == nil {
				t.Errorf("%s: %v, or the failed attempt's file is left", dir, err)
			}
		})
	}
	if jobs.Wait(); fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
	if _, _, err := Lock(t.Context(), "../out", io.Discard); err == nil {
		t.Error("a name that leaves the cache was taken")
	}
}
