package embedded

import "syscall"

func onMainThread() bool { return syscall.Gettid() == syscall.Getpid() }

// detachThread gives the calling thread its own working directory. Some
// containers forbid that.
func detachThread(path string) bool {
	return syscall.Unshare(syscall.CLONE_FS) == nil && syscall.Chdir(path) == nil
}
