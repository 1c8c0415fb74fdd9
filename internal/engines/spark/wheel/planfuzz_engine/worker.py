"""Spark in local mode, with one JVM for the worker's whole life."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from py4j.protocol import Py4JNetworkError

from planfuzz_bridge.needed import run_without
from planfuzz_bridge.protocol import Failure, Info, Kind, Request, Result
from planfuzz_bridge.target import Overlay, Target, knobs, may_write

from . import catalog, steps
from .rows import Fetcher
from .start import PRESETS, start

MAX_FRAMES = 40
LIKELY_NEEDED = ["InlineCTE", "ConstantFolding"]
INTERNAL = re.compile(
    r"\[INTERNAL_ERROR|\[PLAN_VALIDATION_FAILED|AssertionError|MatchError|CompileException|StackOverflowError"
    r"|java\.\w+\.(NullPointer|ClassCast|IllegalState|NoSuchElement|(Array|String)?IndexOutOfBounds)Exception"
)
COLLECTING = re.compile(r"getByteArrayRdd|decodeUnsafeRows|executeCollect|collectFromPlan|ArrowConverters")
REFUSAL = re.compile(r"AnalysisException|ParseException|UnsupportedOperationException")


class Spark(Target):
    def __init__(self) -> None:
        self.root = start()
        self.session = self.root
        self.setup: list[str] = []
        self.changed = False  # a request's statement has changed the data
        self.last_crash: tuple[object, Failure] | None = None  # a case that crashes with every rule on, and how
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
        self.setup, self.changed = [], False
        self.build(setup)

    def extend(self, setup: list[str]) -> None:
        self.settings.apply({})
        self.build(setup)

    def build(self, setup: list[str]) -> None:
        self.setup += setup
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
        if request.stop:
            rules |= steps.after(request.stop, self.rules)
        if request.steps:
            return self.list_steps(request, settings, rules)
        return self.run_without(request, settings, rules)

    def run_without(self, request: Request, settings: dict[str, str], rules: frozenset[str]) -> Result:
        case = (list(self.setup), request.sql, settings)

        def run(removed: frozenset[str]) -> Result:
            # A crash with rules off is held against the run with all on, at each step of a blame.
            if rules and not removed and self.last_crash and self.last_crash[0] == case:
                raise self.last_crash[1]
            try:
                return self.run(request, settings, removed)
            except Failure as failure:
                if not removed and failure.kind == "crashed":
                    self.last_crash = case, failure
                raise

        return run_without(self, rules, LIKELY_NEEDED, run)

    def configure(self, settings: dict[str, str], removed: frozenset[str]) -> None:
        with self.stage("setup"):
            if self.changed:
                self.load(self.setup)
            excluded = [self.settings.own(catalog.EXCLUDED), settings.get(catalog.EXCLUDED)]
            excluded += sorted(self.rules[rule] for rule in removed)
            self.settings.apply(settings | {catalog.EXCLUDED: ",".join(filter(None, excluded))})

    def list_steps(self, request: Request, settings: dict[str, str], rules: frozenset[str]) -> Result:
        if rules:
            with contextlib.suppress(Failure):  # it is run only to learn which rules it needs
                self.run_without(request, settings, rules)
        self.configure(settings, rules - self.kept)
        state = self.session._jsparkSession.sessionState()
        with self.binding():
            parsed = state.sqlParser().parsePlan(self.split(request.sql)[0])
            plan = state.analyzer().execute(parsed)
        return Result([], steps=steps.replay(state.optimizer(), plan, self.rules, self.count))

    def run(self, request: Request, settings: dict[str, str], removed: frozenset[str]) -> Result:
        self.configure(settings, removed)
        *changes, query = self.split(request.sql)
        self.changed = bool(changes)
        for change in changes:
            self.count()
            with self.stage():
                self.session._jsparkSession.sql(change)
        result = Result([])
        for _ in range(request.repeat):
            self.count()
            with self.binding():  # each time, because the analyzer fixes the seeds of the draws
                frame = self.session._jsparkSession.sql(query)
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
        if not (causes := [cause.toString() for cause in java_causes(error)]):
            return Failure("rejected", f"the bridge cannot read Spark's answer: {error}")
        text = "\n".join(causes)
        kind: Kind = "failed"
        out_of_memory = "java.lang.OutOfMemoryError" in text
        if "spark.driver.maxResultSize" in text or (out_of_memory and COLLECTING.search(java_frames(error))):
            return Failure("too-large", "the answer does not fit in Spark's heap", fatal=out_of_memory)
        if INTERNAL.search(text):
            kind = "crashed"
        elif REFUSAL.search(text):
            kind = "rejected"
        # The outer causes say only that a job or a read failed.
        message = causes[-1].partition(": ")[2] if "[" in causes[-1] else causes[-1]
        message = re.sub(r"#\d+L?", "", message.partition("\n\tat ")[0])
        message = message or causes[-1]
        if kind == "crashed":
            message += java_frames(error)
        return Failure(kind, message, fatal=out_of_memory)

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


def java_causes(error: BaseException) -> list[Any]:
    """Returns the Java exception behind an error and its causes, outermost first."""
    java = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    causes: list[Any] = []
    while java is not None and len(causes) < 10:
        causes.append(java)
        java = java.getCause()
    return causes


def java_frames(error: BaseException) -> str:
    """Returns the top of the innermost exception's stack, as Java prints it."""
    frames = java_causes(error)[-1].getStackTrace()
    return "".join(f"\n\tat {frames[i].toString()}" for i in range(min(len(frames), MAX_FRAMES)))


def create(_options: None) -> Target:
    return Spark()
