"""DataFusion. Before release 53 its logical rules can only be turned off all together."""

from __future__ import annotations

import contextlib
import re
from typing import Any

import datafusion

from . import fusion_catalog as catalog
from .needed import run_without
from .protocol import Failure, Info, Kind, Request, Result
from .target import Overlay, Target, encode, first_word, knobs, literal, may_write

MEMORY_LIMIT = 2 << 30
PRESETS = {catalog.EXECUTION + "target_partitions": "1"}
SETTING = re.compile(r"\w+(\.\w+)+")
LIKELY_NEEDED = [
    "simplify_expressions",
    "single_distinct_aggregation_to_group_by",
    "eliminate_duplicated_expr",
]
MAX_SESSIONS = 16
# NOT IN becomes a null-aware anti join, which only the hash join implements: without its
# keys extracted, the query runs but means something else.
SET_COMPARISON = re.compile(r"\b(IN|ANY|SOME|ALL)\s*\([\s(]*(SELECT|WITH|VALUES)\b", re.IGNORECASE)

# Older releases print an error's Rust form, and newer ones its message.
PANIC = re.compile(r"\bpanicked\b|JoinError::Panic")
INTERNAL = re.compile(r"Internal error|\bInternal\(|SanityCheckPlan")
# A schema error is how DataFusion refuses a correlation that it cannot lift out of a subquery.
REFUSAL = re.compile(
    r"not implemented|NotImplemented|[Nn]ot yet implemented|NotYetImplemented|Error during planning|\bPlan\("
    r"|type_coercion|ParserError|Unsupported CAST|Schema error: |SchemaError\("
)
# A call that fits no signature may be reported as an internal error.
WRONG_ARGUMENTS = re.compile(r"No function matches|[Ff]ailed to coerce|coercion")


class DataFusion(Target):
    def __init__(self) -> None:
        self.script: list[str] = []  # the setup's statements that change the session
        self.base = self.context()
        self.stock = self.defaults = catalog.settings(self.base)
        self.steps = catalog.steps(self.base, "SELECT 1")
        self.off_values, self.tried = catalog.switches(self.stock)
        self.fine = hasattr(self.base, "remove_optimizer_rule")
        rules = [rule for rule in self.steps.logical if rule not in catalog.LOWERING]
        self.rules = rules if self.fine else [catalog.PASSES]
        self.sessions: dict[frozenset[str], tuple[Any, Overlay]] = {}

    def describe(self) -> Info:
        return {
            "name": "datafusion",
            "version": datafusion.__version__,
            "dialect": "datafusion",
            "switches": [*self.rules, *self.off_values],
            "mandatory": [rule for rule in self.steps.logical | self.steps.fixed if rule not in self.rules],
            "knobs": knobs(self.tried),
            "functions": catalog.functions(self.base),
            "presets": PRESETS,
        }

    def context(self) -> Any:
        runtime = getattr(datafusion, "RuntimeEnvBuilder", None) or datafusion.RuntimeConfig
        config = datafusion.SessionConfig(PRESETS).with_information_schema(True)
        context = datafusion.SessionContext(config, runtime().with_greedy_memory_pool(MEMORY_LIMIT))
        return context.enable_url_table()  # as DataFusion's own shell does

    def execute(self, context: Any, statement: str) -> None:
        self.count()
        try:
            frame = self.bind(context, statement)
        except Failure as failure:
            raise Failure("setup", str(failure)) from failure
        frame.collect()

    def load(self, setup: list[str]) -> None:
        self.base, self.sessions, self.defaults = self.context(), {}, self.stock
        for statement in setup:
            self.execute(self.base, statement)
        self.script = [s for s in setup if first_word(s) in ("SET", "RESET", "PREPARE")]
        if self.script:
            self.execute(self.base, "SET datafusion.catalog.information_schema = true")
            self.defaults = catalog.settings(self.base)

    def session(self, removed: frozenset[str]) -> tuple[Any, Overlay]:
        """Returns a context on the same tables that lacks these rules. None can be put back."""
        if removed not in self.sessions:
            if len(self.sessions) >= MAX_SESSIONS:
                self.sessions = {key: kept for key, kept in self.sessions.items() if not key}
            context = self.base
            if removed:
                context = self.context()
                for name in self.base.catalog_names():
                    context.register_catalog_provider(name, self.base.catalog(name))
                for statement in self.script:
                    self.execute(context, statement)
                for rule in removed:
                    context.remove_optimizer_rule(rule)
            self.sessions[removed] = context, Overlay(self.read, lambda k, v: self.write(context, k, v))
        return self.sessions[removed]

    def read(self, name: str) -> str | None:
        if not SETTING.fullmatch(name):
            raise Failure("setup", f"{name!r} is not the name of a DataFusion setting")
        value = self.defaults.get(name)
        if value is None or name.startswith("datafusion.runtime."):
            self.dirty = True  # no SET brings its old state back
        return value

    def write(self, context: Any, name: str, value: str | None) -> None:
        if value is not None:
            self.count()
            context.sql(f"SET {name} = {literal(value)}")

    def query(self, request: Request) -> Result:
        off = {*self.rules, *self.off_values} if request.unoptimized else set(request.off)
        if unknown := off.difference(self.rules, self.off_values):
            raise Failure("setup", f"this DataFusion has no switch {min(unknown)!r}")
        settings = request.settings | {name: v for name, v in self.off_values.items() if name in off}
        self.dirty = self.dirty or may_write(request.sql)
        rules = frozenset(off.intersection(self.rules))
        if SET_COMPARISON.search(request.sql):
            rules -= {"extract_equijoin_predicate"}
        return run_without(rules, LIKELY_NEEDED, lambda removed: self.run(request, settings, removed))

    def run(self, request: Request, settings: dict[str, str], removed: frozenset[str]) -> Result:
        if catalog.PASSES in removed:
            settings, removed = settings | {catalog.PASSES: "0"}, frozenset()
        with self.stage("setup"):
            context, overlay = self.session(removed)
            overlay.apply(settings)
        with self.binding():
            frame = self.bind(context, request.sql)
        with self.stage():
            result = Result([self.fetch(frame) for _ in range(request.repeat)])
            if request.explain:
                self.count()
                logical, physical = frame.optimized_logical_plan(), frame.execution_plan()
                result.plan = f"{logical.display_indent()}\n\n{physical.display_indent()}"
        if request.trace:
            self.count()
            with contextlib.suppress(Exception):  # the answer stands; only its trace is lost
                result.fired = catalog.steps(context, request.sql).fired()
        return result

    def bind(self, context: Any, sql: str) -> Any:
        try:
            return context.sql(sql)
        except Exception as error:
            if INTERNAL.search(str(error)) and not WRONG_ARGUMENTS.search(str(error)):
                raise
            raise Failure("rejected", str(error).removeprefix("DataFusion error: ")) from error

    def fetch(self, frame: Any) -> bytes:
        self.count()
        return encode(batch.to_pyarrow() for batch in frame.execute_stream())

    def classify(self, error: BaseException) -> Failure:
        message = str(error).removeprefix("DataFusion error: ")
        kind: Kind = "failed"
        if not isinstance(error, Exception) or PANIC.search(message):
            # A panic may poison the context's locks, but the next setup makes a new one.
            self.dirty = True
            kind, message = "crashed", "panic: " + re.sub(r"task \d+ |Id\(\d+\), ", "", message)
        elif REFUSAL.search(message) and not INTERNAL.search(message):
            kind = "rejected"
        elif INTERNAL.search(message):
            kind = "crashed"
        return Failure(kind, message)


def create() -> Target:
    return DataFusion()
