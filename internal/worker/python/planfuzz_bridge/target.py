"""What the bridge needs from an engine, and what the engines share."""

from __future__ import annotations

import math
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, pairwise
from typing import Any

import pyarrow as pa

from .protocol import MAX_BYTES, MAX_ROWS, Failure, Info, Kind, Knob, Request, Result

_FIRST_WORD = re.compile(r"(?:[\s(]|--[^\n]*|/\*.*?\*/)*(\w*)", re.DOTALL)
_READS = {"SELECT", "WITH", "VALUES", "FROM", "TABLE", "EXPLAIN", "SHOW", "DESCRIBE"}
_WRITES = re.compile(r";\s*\S|\b(INSERT|UPDATE|DELETE|MERGE)\b", re.IGNORECASE)


class Unbound(Failure):
    """The query failed before the optimizer saw it, so no rule can help."""


class Target(ABC):
    dirty = False  # the database may differ from what its setup built
    kept: frozenset[str] = frozenset()  # the switches that this request wanted off, and could not do without
    token: re.Pattern[str]  # matches a comment, a semicolon or a quoted text
    statements = 0
    deadline = math.inf

    @abstractmethod
    def describe(self) -> Info: ...

    @abstractmethod
    def load(self, setup: list[str]) -> None:
        """Builds a new database, with default settings."""

    @abstractmethod
    def extend(self, setup: list[str]) -> None:
        """Runs more setup statements, under no settings but those that earlier ones made."""

    @abstractmethod
    def query(self, request: Request) -> Result: ...

    @abstractmethod
    def classify(self, error: BaseException) -> Failure: ...

    def interrupt(self) -> None:  # noqa: B027 (without it, planfuzz kills the process)
        """Stops the running statement. Another thread calls it."""

    def reseed(self) -> None:  # noqa: B027 (only an engine that is forked needs it)
        """Gives a fork draws of its own. Otherwise each retry of a crash would get the same ones."""

    def recover(self) -> bool:
        """Reports whether the engine can go on after an interrupt."""
        return True

    def split(self, text: str) -> list[str]:
        """Returns the statements of a request's text: a query, perhaps after a change to the data."""
        if ";" not in text:
            return [text]
        ends = [match.start() for match in self.token.finditer(text) if match[0] == ";"]
        parts = (text[start + 1 : end] for start, end in pairwise([-1, *ends, len(text)]))
        return [part for part in parts if first_word(part)] or [text]

    def late(self) -> bool:
        return time.monotonic() > self.deadline

    def count(self) -> None:
        """Notes that a statement is about to run, if there is time for it."""
        if self.late():
            raise Failure("timeout", "the engine did not answer in time")
        self.statements += 1

    @contextmanager
    def stage(self, kind: Kind | None = None) -> Iterator[None]:
        """Turns the engine's errors into failures: of this kind, unless they are crashes."""
        try:
            yield
        except Failure:
            raise
        except BaseException as error:  # a Rust panic is no Exception
            failure = self.classify(error)
            if self.late():
                failure = Failure("timeout", "the engine did not answer in time", fatal=failure.fatal)
            elif kind and failure.kind != "crashed":
                failure.kind = kind
            raise failure from error

    @contextmanager
    def binding(self) -> Iterator[None]:
        """Is the stage in which a query is parsed and bound."""
        try:
            with self.stage("rejected"):
                yield
        except Failure as failure:
            raise Unbound(failure.kind, str(failure), fatal=failure.fatal) from failure


class Overlay:
    """Lays a request's settings over a session's own, and takes them off again."""

    def __init__(self, read: Callable[[str], str | None], write: Callable[[str, str | None], None]) -> None:
        self._read, self._write = read, write
        self._own: dict[str, str | None] = {}
        self._laid: dict[str, str | None] = {}

    def own(self, name: str) -> str | None:
        if name not in self._own:
            self._own[name] = self._read(name)
        return self._own[name]

    def apply(self, settings: Mapping[str, str]) -> None:
        if settings == self._laid:
            return
        # All go and come again, since one setting may change another.
        while self._laid:
            name, _ = self._laid.popitem()
            self._write(name, self._own[name])
        for name in settings:
            self.own(name)
        for name, value in settings.items():
            self._write(name, value)
            self._laid[name] = value


def first_word(statement: str) -> str:
    match = _FIRST_WORD.match(statement)
    return match[1].upper() if match else ""


def may_write(statement: str) -> bool:
    return first_word(statement) not in _READS or bool(_WRITES.search(statement))


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def knobs(values: Mapping[str, list[str]]) -> list[Knob]:
    return [{"name": name, "values": tried} for name, tried in values.items()]


def check_size(rows: int, size: int = 0) -> None:
    if rows > MAX_ROWS:
        raise Failure("too-large", f"the answer has more than {MAX_ROWS} rows")
    if size > MAX_BYTES:
        raise Failure("too-large", f"the answer takes more than {MAX_BYTES >> 20} MiB")


def encode(batches: Iterable[Any]) -> bytes:
    """Returns Arrow IPC streams: more than one if the engine changes the schema midway."""
    sink, rows = pa.BufferOutputStream(), 0
    for schema, alike in groupby(batches, lambda batch: batch.schema):
        with pa.ipc.new_stream(sink, schema) as writer:
            for batch in alike:
                rows += batch.num_rows
                check_size(rows, sink.tell() + batch.nbytes)
                writer.write_batch(batch)
    return bytes(sink.getvalue().to_pybytes())
