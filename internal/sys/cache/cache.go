// Package cache keeps what is slow to install or compile in the user's cache folder.
package cache

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// marker is written last, so that a folder that was left half filled is filled again.
	marker    = ".complete"
	lockRetry = 100 * time.Millisecond
)

// Lock returns the cache's folder of that name, which it makes if need be. No
// other process or goroutine has it until unlock is called. A wait is told to log.
func Lock(ctx context.Context, name string, log io.Writer) (dir string, unlock func(), err error) {
	if dir, err = path(name); err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", nil, unusable(err)
	}
	lock := flock.New(dir + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return "", nil, unusable(err)
	}
	if !locked {
		fmt.Fprintf(log, "planfuzz: waiting for another job to finish with %s\n", dir)
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return "", nil, err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		lock.Close()
		return "", nil, unusable(err)
	}
	return dir, func() { lock.Close() }, nil
}

// Once returns the cache's folder of that name. Unless an earlier call has
// filled it, fill is given the empty folder first, under the lock.
func Once(ctx context.Context, name string, log io.Writer, fill func(dir string) error) (string, error) {
	dir, err := path(name)
	if err != nil || complete(dir) {
		return dir, err
	}
	_, unlock, err := Lock(ctx, name, log)
	if err != nil {
		return "", err
	}
	defer unlock()
	if complete(dir) {
		return dir, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return "", unusable(err)
	}
	if err := fill(dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, os.WriteFile(filepath.Join(dir, marker), nil, 0o644)
}

func path(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q cannot name a folder in the cache", name)
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return "", unusable(err)
	}
	return filepath.Join(root, "planfuzz", name), nil
}

func complete(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, marker))
	return err == nil
}

func unusable(cause error) error {
	return fmt.Errorf("cannot use the cache (set XDG_CACHE_HOME to a writable folder): %w", cause)
}
