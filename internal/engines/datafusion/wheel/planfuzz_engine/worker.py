"""DataFusion. Before release 53 its logical rules can only be turned off all together."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path
from typing import Any

import datafusion
import pyarrow as pa

from planfuzz_bridge.needed import run_without
from planfuzz_bridge.protocol import MAX_BYTES, MAX_ROWS, Failure, Info, Request, Result
from planfuzz_bridge.target import Overlay, Target, encode, first_word, knobs, literal, may_write

from . import catalog, errors, steps

MEMORY_LIMIT = 2 << 30
PRESETS = {catalog.EXECUTION + "target_partitions": "1"}
SETTING = re.compile(r"\w+(\.\w+)+")
LIKELY_NEEDED = [
    "simplify_expressions",
    "single_distinct_aggregation_to_group_by",
    "eliminate_duplicated_expr",
]
MAX_SESSIONS = 16
# No SQL can size the columns of a query without their names, so the worker has a statement of its own.
MEASURE = "MEASURE "
# NOT IN becomes a null-aware anti join, which only the hash join implements: without its
# keys extracted, the query runs but means something else.
SET_COMPARISON = re.compile(r"\b(IN|ANY|SOME|ALL)\s*\([\s(]*(SELECT|WITH|VALUES)\b", re.IGNORECASE)


def scratch_files() -> set[Path]:
    return {Path(folder, name) for folder, _, names in os.walk(os.environ["PLANFUZZ_SCRATCH"]) for name in names}


class DataFusion(Target):
    def __init__(self) -> None:
        self.script: list[str] = []  # the setup's statements that change the session
        self.setup: list[str] = []
        self.staged: set[Path] = set()  # the files that were there before the setup
        self.changed = False  # a request's statement has changed the data
        self.base = self.context()
        self.stock = self.defaults = catalog.settings(self.base)
        self.steps = steps.explain(self.base, "SELECT 1")
        self.off_values, self.tried = catalog.switches(self.stock)
        self.fine = hasattr(self.base, "remove_optimizer_rule")
        self.logical = [step.rule for step in self.steps if step.logical_pass == 1]
        rules = [rule for rule in dict.fromkeys(self.logical) if rule not in catalog.LOWERING]
        self.rules = rules if self.fine else [catalog.PASSES]
        self.sessions: dict[frozenset[str], tuple[Any, Overlay]] = {}

    def describe(self) -> Info:
        return {
            "name": "datafusion",
            "version": datafusion.__version__,
            "core": catalog.core(self.base),
            "dialect": "datafusion",
            "switches": [*self.rules, *self.off_values],
            "mandatory": [rule for rule in steps.rules(self.steps) if rule not in self.rules],
            "knobs": knobs(self.tried),
            "functions": catalog.functions(self.base),
            "aggregates": catalog.aggregates(self.base),
            "presets": PRESETS,
            "measure": MEASURE + "{query}",
            "restores": True,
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
        self.script, self.setup, self.changed = [], [], False
        self.staged = scratch_files()
        self.extend(setup)

    def reload(self) -> None:
        """Builds the database again. A write to a folder adds a file each time, so those go first."""
        for written in scratch_files() - self.staged:
            written.unlink()
        self.load(self.setup)

    def extend(self, setup: list[str]) -> None:
        if base := self.sessions.get(frozenset()):
            base[1].apply({})
        self.sessions = {}
        self.setup += setup
        for statement in setup:
            self.execute(self.base, statement)
        if script := [s for s in setup if first_word(s) in ("SET", "RESET", "PREPARE")]:
            self.script += script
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
        if request.sql.startswith(MEASURE):
            return self.measure(request.sql.removeprefix(MEASURE), settings)
        self.dirty = self.dirty or may_write(request.sql)
        rules = frozenset(off.intersection(self.rules))
        if request.steps:
            return self.list_steps(request, settings, rules)
        if not request.stop:
            return self.run_without(request, settings, rules)
        passes, later = steps.parse_stop(request.stop, self.logical)
        rules |= later.intersection(self.rules) if self.fine or not later else {catalog.PASSES}
        try:
            return self.run_without(request, settings | {catalog.PASSES: passes}, rules)
        except Failure as failure:
            if failure.kind != "rejected":
                raise
        # A subquery inside another is lowered only in a later pass.
        self.kept = frozenset()
        return self.run_without(request, settings, rules)

    def run_without(self, request: Request, settings: dict[str, str], rules: frozenset[str]) -> Result:
        if SET_COMPARISON.search(request.sql):
            self.kept = rules & {"extract_equijoin_predicate"}
        return run_without(self, rules - self.kept, LIKELY_NEEDED, lambda off: self.run(request, settings, off))

    def configure(self, settings: dict[str, str], removed: frozenset[str]) -> Any:
        """Returns a context with these settings, without these rules, and with the setup's data."""
        if catalog.PASSES in removed:
            settings, removed = settings | {catalog.PASSES: "0"}, frozenset()
        with self.stage("setup"):
            if self.changed:
                self.reload()
            context, overlay = self.session(removed)
            overlay.apply(settings)
        return context

    def measure(self, query: str, settings: dict[str, str]) -> Result:
        context = self.configure(settings | {catalog.EXECUTION + "batch_size": "64"}, frozenset())
        rows = size = 0
        for batch in self.bind(context, query).execute_stream():
            data = batch.to_pyarrow()
            rows, size = rows + data.num_rows, size + data.nbytes
            if rows > MAX_ROWS or size > MAX_BYTES:
                break
        return Result([encode([pa.record_batch([[rows], [size]], names=["rows", "bytes"])])])

    def list_steps(self, request: Request, settings: dict[str, str], rules: frozenset[str]) -> Result:
        if first_word(request.sql) == "PREPARE":
            raise Failure("rejected", "EXECUTE optimizes the plan again, and EXPLAIN shows none of that")
        if rules:
            with contextlib.suppress(Failure):  # it is run only to learn which rules it needs
                self.run_without(request, settings, rules)
        context, statement = self.configure(settings, rules - self.kept), self.split(request.sql)[0]
        self.count()
        try:
            with self.stage():
                found = steps.explain(context, statement)
        except Failure as failure:
            if failure.kind != "crashed":
                raise
            found = self.steps_before_crash(context, statement, failure)
        return Result([], steps=steps.changes(found, self.rules if self.fine else []))

    def steps_before_crash(self, context: Any, statement: str, crash: Failure) -> list[steps.Explained]:
        """Returns what can be had when EXPLAIN itself panics: the plan that the optimizer was given."""
        if may_write(statement):
            raise crash
        with self.binding():
            given = self.bind(context, statement).logical_plan().display_indent()
        return [steps.Explained("", given)]

    def run(self, request: Request, settings: dict[str, str], removed: frozenset[str]) -> Result:
        context = self.configure(settings, removed)
        *changes, query = statements = self.split(request.sql)
        self.changed = may_write(request.sql)
        for change in changes:
            with self.stage():
                self.count()
                context.sql(change).collect()
        with self.binding():
            frame = self.bind(context, query)
        with self.stage():
            result = Result([self.fetch(frame) for _ in range(request.repeat)])
            if request.explain:
                self.count()
                logical, physical = frame.optimized_logical_plan(), frame.execution_plan()
                result.plan = f"{logical.display_indent()}\n\n{physical.display_indent()}"
        if request.trace:
            self.count()
            with contextlib.suppress(Exception):  # the answer stands; only its trace is lost
                result.fired = steps.rules([s for s in steps.explain(context, statements[0]) if s.changed])
        return result

    def bind(self, context: Any, sql: str) -> Any:
        try:
            return context.sql(sql)
        except Exception as error:
            if errors.binder_broke(str(error)):
                raise
            raise Failure("rejected", str(error).removeprefix("DataFusion error: ")) from error

    def fetch(self, frame: Any) -> bytes:
        self.count()
        batches = frame.execute_stream()
        with errors.planned():
            return encode(batch.to_pyarrow() for batch in batches)

    def classify(self, error: BaseException) -> Failure:
        # A panic may poison the context's locks, but the next setup makes a new one.
        self.dirty = self.dirty or errors.panicked(error)
        return errors.classify(error)


def create(_options: None) -> Target:
    return DataFusion()
