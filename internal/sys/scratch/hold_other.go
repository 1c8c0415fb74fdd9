//go:build !unix

package scratch

import "os"

// hold cannot lock a folder here, so no folder is ever taken for abandoned.
func hold(string) (*os.File, bool) { return nil, false }
