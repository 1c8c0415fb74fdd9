//go:build !linux

package duckdb

func onMainThread() bool { return false }

func detachThread(string) bool { return false }
