//go:build !linux

package embedded

func onMainThread() bool { return false }

func detachThread(string) bool { return false }
