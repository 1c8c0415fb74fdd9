"""Any DuckDB build from 1.2 on. The Go side adds switches, knobs, functions, plans and steps."""

from __future__ import annotations

import contextlib
import os
import re
from itertools import zip_longest
from typing import Any

import duckdb

from planfuzz_bridge.protocol import Failure, Info, Kind, Request, Result
from planfuzz_bridge.target import Overlay, Target, encode, first_word, literal, may_write

# A struct whose fields have no names, or a map inside another type.
UNSAFE_IN_ARROW = re.compile(r"struct<: |.map<")
PREPARE = re.compile(r"\s*PREPARE\s+(\w+)\s", re.IGNORECASE)


class DuckDB(Target):
    def __init__(self, policy: dict[str, Any]) -> None:
        self.policy = policy  # the Go side's duckinfo.Policy
        self.con: Any = None
        self.plain = True  # all that has run had its whole effect on the catalog or on files
        self.prepared: set[str] = set()  # by requests, since the database was built
        self.undo: list[str] = []  # for the setup's statements that are not plain, the last first
        self.connect([])
        # Older builds' cursors name only a family of types, such as NUMBER.
        self.vague_cursor = isinstance(self.execute("SELECT 1").description[0][1], str)
        try:
            self.execute("FROM glob('probe')").fetchall()
            self.resolves_paths = True
        except duckdb.PermissionException:
            self.resolves_paths = False

    def describe(self) -> Info:
        return {
            "name": "duckdb-python",
            "version": duckdb.__version__,
            "dialect": "duckdb",
            "measure": self.policy["measure"],
        }

    def execute(self, statement: str) -> Any:
        self.count()
        return self.con.execute(statement)

    def load(self, setup: list[str]) -> None:
        self.script = list(setup)
        paths = [] if self.resolves_paths else local_paths(setup)
        if paths or not self.recycle():
            self.connect(paths)
        self.plain, self.prepared, self.undo = True, set(), []
        self.build(setup)

    def extend(self, setup: list[str]) -> None:
        self.script += setup
        if not self.resolves_paths and local_paths(self.script):
            self.load(self.script)  # the allowed paths cannot be added to
            return
        self.configure(Request(""))
        self.build(setup)

    def build(self, setup: list[str]) -> None:
        was_plain, self.plain = self.plain, False
        others = [statement for statement in setup if not self.is_plain(statement)]
        lasting = {statement for statement in others if not self.note_undo(statement)}
        for statement in setup:
            self.execute(self.allowed(statement) if statement in lasting else statement)
        self.plain = was_plain and not lasting
        if others:
            self.forget_settings()

    def forget_settings(self) -> None:
        """Notes that any setting may have changed."""
        self.settings = Overlay(self.read, self.write)
        self.unoptimized: bool | None = None

    def is_plain(self, text: str) -> bool:
        return ";" not in text.rstrip("; \t\r\n") and bool(re.match(self.policy["plain"], text))

    def note_undo(self, statement: str) -> bool:
        """Reports whether the statement can be undone, and notes how."""
        for kind in self.policy["undoable"]:
            if match := re.fullmatch(kind["match"], statement):
                self.undo.insert(0, kind["undo"].format(name=match[1]))
                return True
        return False

    def allowed(self, statement: str) -> str:
        if match := re.search(self.policy["forbidden"], statement):
            raise Failure("setup", f"{match[0]} cannot be set under planfuzz: remove that statement")
        return statement

    def recycle(self) -> bool:
        """Empties the database, if that undoes all that was done. Connecting costs ten queries."""
        if not self.plain:
            return False
        try:
            self.configure(Request(""))
            forget = [f"DEALLOCATE {name}" for name in self.prepared]
            self.execute("; ".join([*forget, *self.undo, *self.policy["recycle"]]))
            if self.undo:
                self.forget_settings()
        except duckdb.Error:
            return False
        return True

    def connect(self, paths: list[str]) -> None:
        if self.con is not None:
            self.con.close()
        here = os.getcwd()
        config = self.policy["config"] | {"python_enable_replacements": "false"}
        self.con = duckdb.connect(":memory:", config=config)
        self.forget_settings()
        for statement in self.policy["optional"]:
            with contextlib.suppress(duckdb.Error):
                self.execute(statement)
        literals = {
            "spill": literal(os.path.join(os.path.dirname(here), "spill")),
            "secrets": literal(os.path.join(here, ".secrets")),
            "allowed": ", ".join(map(literal, [here, *paths])),
        }
        for statement in self.policy["sandbox"]:
            self.execute(statement.format_map(literals))

    def read(self, name: str) -> str | None:
        query = f"SELECT CAST(system.main.current_setting({literal(name)}) AS VARCHAR)"
        value: str | None = self.execute(query).fetchall()[0][0]
        return value

    def write(self, name: str, value: str | None) -> None:
        quoted = '"' + self.allowed(name).replace('"', '""') + '"'
        self.execute(f"RESET {quoted}" if value is None else f"SET {quoted} = {literal(value)}")

    def configure(self, request: Request) -> None:
        settings = {name.lower(): value for name, value in request.settings.items()}
        unoptimized = settings.pop("enable_optimizer", "").lower() == "false" or request.unoptimized
        if off := [*request.off, *filter(None, [settings.get("disabled_optimizers")])]:
            own = self.settings.own("disabled_optimizers")
            settings["disabled_optimizers"] = ",".join(filter(None, [own, *off]))
        self.settings.apply(settings)
        if unoptimized != self.unoptimized:
            self.execute("PRAGMA disable_optimizer" if unoptimized else "PRAGMA enable_optimizer")
            self.unoptimized = unoptimized
        if request.seed:
            self.seed(request.seed)

    def seed(self, seed: int) -> None:
        self.execute(f"SELECT system.main.setseed({seed % (2**31 - 1)} / 2147483648)").fetchall()

    def reseed(self) -> None:
        self.seed(int.from_bytes(os.urandom(4), "big"))

    def query(self, request: Request) -> Result:
        with self.stage("setup"):
            self.configure(request)
        if may_write(request.sql):
            self.dirty = True
            self.note_writes(self.allowed(request.sql))
        last = self.split(request.sql)[-1]  # a change ahead of it is made once
        return Result([self.fetch(last if run else request.sql) for run in range(request.repeat)])

    def note_writes(self, sql: str) -> None:
        """Keeps the database fit to be recycled if the statements allow it."""
        for statement in self.split(sql):
            if prepare := PREPARE.match(statement):
                self.prepared.add(prepare[1])
            elif may_write(statement) and first_word(statement) != "EXECUTE":
                self.plain = self.plain and self.is_plain(statement)

    def fetch(self, sql: str) -> bytes:
        query = self.split(sql)[-1]
        if may_write(query):
            return encode(batches(self.execute(sql)))  # it cannot be run again, or as a subquery
        bound = []
        if self.vague_cursor and not may_write(sql) and first_word(query) != "EXPLAIN":
            bound = self.con.sql(query).types
        cursor = self.execute(sql)
        declared = bound or [column[1] for column in cursor.description or ()]
        awkward = [bool(re.search(self.policy["awkward"], str(name))) for name in declared]
        # Arrow's types tell the rest, but some builds cannot export a variant at all.
        reader = batches(self.refetch(query, awkward, []) if any(awkward) else cursor)
        types = [str(field.type) for field in reader.schema]
        unsafe = [bool(UNSAFE_IN_ARROW.search(t)) for t in types]
        maps = [t.startswith("map<") for t in types]
        if any(unsafe) or any(maps):
            reader = batches(self.refetch(query, [a or b for a, b in zip(awkward, unsafe, strict=True)], maps))
        return encode(reader)

    def refetch(self, query: str, as_text: list[bool], maps: list[bool]) -> Any:
        """Runs a query again, with some columns as text, and maps as lists: some builds export broken maps."""
        items = (
            f"CAST(#{i} AS VARCHAR)" if text else f"map_entries(#{i})" if is_map else f"#{i}"
            for i, (text, is_map) in enumerate(zip_longest(as_text, maps), 1)
        )
        return self.execute(f"SELECT {', '.join(items)} FROM (\n{query}\n)")

    def classify(self, error: BaseException) -> Failure:
        # An error met while streaming arrives as pyarrow's, so only its text tells its type.
        *_, name = ["", *re.findall(self.policy["error_type"], str(error))]
        kind: Kind = "failed"
        if name in self.policy["crashes"]:
            kind, self.plain = "crashed", False
        elif name in self.policy["refusals"]:
            kind = "rejected"
        return Failure(kind, str(error))

    def interrupt(self) -> None:
        self.con.interrupt()


def batches(cursor: Any) -> Any:
    return (getattr(cursor, "to_arrow_reader", None) or cursor.fetch_record_batch)(2048)


def local_paths(setup: list[str]) -> list[str]:
    """Lists the relative paths that a script may use, for builds that compare paths as mere text."""
    names = set(os.listdir())
    for statement in setup:
        if re.search(r"\b(COPY|ATTACH|EXPORT|IMPORT|read_\w+|glob)\b|\.(parquet|csv|json)", statement, re.I):
            names.update(re.findall(r"'(\w[^':]*)'", statement))
    tops = {name.partition("/")[0] for name in names}
    # DuckDB overwrites a file by way of one whose name starts with tmp_.
    return sorted(prefix + top for top in tops for prefix in ("", "./", "tmp_"))


def create(policy: dict[str, Any]) -> Target:
    return DuckDB(policy)
