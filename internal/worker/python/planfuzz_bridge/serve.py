"""The loop that answers requests."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from typing import Any

from .protocol import Channel, Failure, Request, Result
from .respawn import Parent
from .target import Target

POLL_SECONDS = 0.05
# How long an engine has to heed an interrupt, where a new process comes cheap.
GRACE_SECONDS = 0.1


class Alarm:
    """Interrupts the engine past a deadline. It polls, so that setting it costs nothing."""

    def __init__(self, target: Target, parent: Parent) -> None:
        self._target, self._parent = target, parent
        self._lock = threading.Lock()
        self._interrupted: float | None = None  # when this request first was
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float) -> None:
        with self._lock:  # an interrupt under way must not hit the next request
            self._target.deadline = time.monotonic() + seconds if seconds else math.inf
            self._interrupted = None

    def _watch(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self._lock, contextlib.suppress(Exception):  # planfuzz kills what cannot be stopped
                if self._interrupted is not None and time.monotonic() > self._interrupted + GRACE_SECONDS:
                    self._parent.abandon()
                if self._target.late():
                    self._interrupted = self._interrupted or time.monotonic()
                    self._target.interrupt()


def answer(target: Target, request: Request) -> Result:
    if request.setup is not None:
        target.dirty = False
        with target.stage("setup"):
            target.load(request.setup)
    if request.more:
        with target.stage("setup"):
            target.extend(request.more)
    with target.stage():
        return target.query(request)


def serve(target: Target, channel: Channel, parent: Parent) -> None:
    alarm = Alarm(target, parent)
    for request in channel.requests():
        if request.renew:
            parent.retire({"answers": [[]]})
        target.statements, began = 0, time.monotonic()
        target.kept = frozenset()
        reply: dict[str, Any]
        streams: list[bytes] = []
        alarm.set(request.timeout)
        try:
            with parent.answering():
                result = answer(target, request)
            streams = result.streams
            reply = {"arrow": [len(s) for s in streams], "fired": result.fired, "plan": result.plan}
            reply["steps"] = result.steps
        except Failure as failure:
            reply = {"error": failure.wire(), "restart": failure.fatal}
        late = target.late()
        alarm.set(0)
        if late and not target.recover():
            reply["restart"] = True
        reply.update(dirty=target.dirty, kept=sorted(target.kept))
        reply.update(statements=target.statements, busy=time.monotonic() - began)
        channel.send(reply, streams)
