"""Replaces the process that runs the queries with a fork, which takes a tenth as long as a new interpreter."""

from __future__ import annotations

import gc
import json
import mmap
import os
import signal
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from .protocol import Failure

if TYPE_CHECKING:
    from .target import Target

IDLE, ANSWERING, RETIRED = range(3)


class Parent:
    """A process that answers no request. Its children serve, one after another."""

    def __init__(self) -> None:
        self._child = mmap.mmap(-1, mmap.PAGESIZE)  # the child's state, and the short reply that it leaves
        self._forked = False
        self.ready: Target | None = None  # what each child starts with

    def prepare(self, create: Callable[[], Target]) -> None:
        """Starts the engine once for all children, unless it has threads, which a fork would lack."""
        before = threads()
        self.ready = create()
        if not threads() <= before:
            self.ready = None
            gc.collect()  # which ends the engine

    def respawn(self) -> dict[str, Any] | None:
        """Returns in each child, with the reply that the one before still owes. If none is owed, the parent ends."""
        crashes = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGILL, signal.SIGFPE)
        owed: dict[str, Any] | None = None
        while child := fork():
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if self._child[0] == RETIRED:
                owed = json.loads(self._child[1 : self._child.find(b"\n", 1)])
            elif self._child[0] == ANSWERING and -code in crashes:
                status = str(signal.strsignal(-code)).lower()
                owed = {"error": Failure("crashed", f"the worker died (signal: {status})").wire()}
            else:
                end(code)
            self._child[0] = IDLE
        self._forked = True
        return owed and {**owed, "dirty": True, "pid": os.getpid()}

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Is the time in which a crash can be told as the reply to a request."""
        self._child[0] = ANSWERING
        try:
            yield
        finally:
            if self._child[0] == ANSWERING:  # the other thread may be ending this child
                self._child[0] = IDLE

    def retire(self, reply: dict[str, Any]) -> NoReturn:
        """Ends this child, and leaves the reply to the next."""
        left = bytes([RETIRED]) + json.dumps(reply).encode() + b"\n"
        self._child[: len(left)] = left
        os._exit(0)

    def abandon(self) -> None:
        """Ends a child that an interrupt has not stopped, if another can tell of the timeout."""
        if self._forked and self._child[0] == ANSWERING:
            stuck = Failure("timeout", "the engine did not answer in time, nor heed an interrupt")
            self.retire({"error": stuck.wire()})


def threads() -> set[str]:
    return set(os.listdir("/proc/self/task"))


def fork() -> int:
    with warnings.catch_warnings():
        # The modules' own threads are idle, and no child uses them.
        warnings.simplefilter("ignore", DeprecationWarning)
        return os.fork()


def end(code: int) -> NoReturn:
    """Ends this process as a child has, so that planfuzz can tell how."""
    if code < 0:
        if -code != signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)
