//go:build !unix

package child

import (
	"os"
	"syscall"
)

// There are no process groups here: a worker ends when its input does.

func attributes() *syscall.SysProcAttr { return nil }

func killGroup(*os.Process) {}

type watchdog struct{}

func startWatchdog(int, string) *watchdog { return nil }

func (*watchdog) dismiss() {}
