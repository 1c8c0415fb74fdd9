"""Spark in local mode, with one JVM for the worker's whole life."""

from __future__ import annotations

import re

from py4j.protocol import Py4JNetworkError

from . import spark_catalog as catalog
from .needed import run_without
from .protocol import Failure, Info, Kind, Request, Result
from .spark_rows import Fetcher
from .spark_start import PRESETS, start
from .target import Overlay, Target, knobs, may_write

LIKELY_NEEDED = ["InlineCTE", "ConstantFolding"]
INTERNAL = re.compile(
    r"\[INTERNAL_ERROR|\[PLAN_VALIDATION_FAILED|AssertionError|MatchError|CompileException|StackOverflowError"
    r"|java\.\w+\.(NullPointer|ClassCast|IllegalState|NoSuchElement|(Array|String)?IndexOutOfBounds)Exception"
)
REFUSAL = re.compile(r"AnalysisException|ParseException|UnsupportedOperationException")


class Spark(Target):
    def __init__(self) -> None:
        self.root = start()
        self.session = self.root
        self.fetcher = Fetcher(self.root)
        self.rules, self.mandatory = catalog.rules(self.root)
        self.off_values, self.tried = catalog.switches(self.root)

    def describe(self) -> Info:
        return {
            "name": "spark",
            "version": self.root.version,
            "dialect": "spark",
            "switches": [*self.rules, *self.off_values],
            "mandatory": self.mandatory,
            "knobs": knobs(self.tried),
            "presets": PRESETS,
        }

    def load(self, setup: list[str]) -> None:
        # Sessions share their tables and cache, but not their settings, views or variables.
        self.session.catalog.clearCache()
        self.session._jsparkSession.sessionState().catalog().reset()
        self.session = self.root.newSession()
        self.session._jsparkSession.setActiveSession(self.session._jsparkSession)
        conf = self.session._jsparkSession.conf()
        self.settings = Overlay(
            lambda name: conf.get(name, None),
            lambda name, value: conf.unset(name) if value is None else conf.set(name, value),
        )
        for statement in setup:
            self.count()
            self.session._jsparkSession.sql(statement)

    def query(self, request: Request) -> Result:
        off = {*self.rules, *self.off_values} if request.unoptimized else set(request.off)
        if unknown := off.difference(self.rules, self.off_values):
            raise Failure("setup", f"this Spark has no switch {min(unknown)!r}")
        wanted = request.settings | {name: v for name, v in self.off_values.items() if name in off}
        settings = {name: value for name, value in wanted.items() if value is not None}
        self.dirty = self.dirty or may_write(request.sql)
        rules = frozenset(off.intersection(self.rules))
        return run_without(rules, LIKELY_NEEDED, lambda removed: self.run(request, settings, removed))

    def run(self, request: Request, settings: dict[str, str], removed: frozenset[str]) -> Result:
        with self.stage("setup"):
            excluded = [self.settings.own(catalog.EXCLUDED), settings.get(catalog.EXCLUDED)]
            excluded += sorted(self.rules[rule] for rule in removed)
            self.settings.apply(settings | {catalog.EXCLUDED: ",".join(filter(None, excluded))})
        result = Result([])
        for _ in range(request.repeat):
            self.count()
            with self.binding():  # each time, because the analyzer fixes the seeds of the draws
                frame = self.session._jsparkSession.sql(request.sql)
            with self.stage():
                result.streams.append(self.fetcher.fetch(frame))
        if request.trace:
            fired = catalog.fired(frame)
            result.fired = [rule for rule in (*self.rules, *self.mandatory) if rule in fired]
        if request.explain:
            execution = frame.queryExecution()
            result.plan = f"{execution.optimizedPlan().toString()}\n{execution.executedPlan().toString()}"
        return result

    def classify(self, error: BaseException) -> Failure:
        if isinstance(error, (Py4JNetworkError, ConnectionError)) or not self.alive():
            return Failure("crashed", "the JVM died", fatal=True)
        if not (causes := java_causes(error)):
            return Failure("rejected", f"the bridge cannot read Spark's answer: {error}")
        text = "\n".join(causes)
        kind: Kind = "failed"
        if "spark.driver.maxResultSize" in text:
            kind = "too-large"
        elif INTERNAL.search(text):
            kind = "crashed"
        elif REFUSAL.search(text):
            kind = "rejected"
        # The outer causes say only that a job or a read failed.
        message = causes[-1].partition(": ")[2] if "[" in causes[-1] else causes[-1]
        message = re.sub(r"#\d+L?", "", message.partition("\n\tat ")[0])
        return Failure(kind, message or causes[-1], fatal="java.lang.OutOfMemoryError" in text)

    def alive(self) -> bool:
        try:
            return not self.root.sparkContext._jsc.sc().isStopped()
        except Exception:
            return False

    def interrupt(self) -> None:
        self.root.sparkContext.cancelAllJobs()

    def recover(self) -> bool:
        # A task that ignores its cancellation holds the only slot. Then this waits, and planfuzz kills it.
        try:
            return bool(self.root.range(1).collect())
        except Exception:
            return False


def java_causes(error: BaseException) -> list[str]:
    """Returns the Java exception behind an error and its causes, outermost first."""
    java = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    causes: list[str] = []
    while java is not None and len(causes) < 10:
        causes.append(java.toString())
        java = java.getCause()
    return causes


def create() -> Target:
    return Spark()
