"""Any DuckDB build from 1.2 on. The Go side adds knobs, functions and traces."""

from __future__ import annotations

import contextlib
import os
import re
from typing import Any

import duckdb

from .protocol import Failure, Info, Kind, Request, Result
from .target import Overlay, Target, encode, literal, may_write

MEMORY_LIMIT = "2GiB"
# These write files past the sandbox, or would freeze the switches.
FORBIDDEN = re.compile(r"\b(lock_configuration|profil(e|ing)_output|save_location)\b", re.IGNORECASE)
PLAIN = re.compile(
    r"""\s*(CREATE\s+(OR\s+REPLACE\s+)?(TABLE|VIEW|(UNIQUE\s+)?INDEX)\s+(\w+|"[^"]+")(\s*\(|\s+(AS|ON)\b)"""
    r"|INSERT\b|COPY\b|ANALYZE\b)[^;]*[;\s]*",
    re.IGNORECASE,
)
# An error met while streaming arrives as pyarrow's, so only its text tells its type.
ERROR_TYPE = re.compile(r"^(?:Error: )?([A-Za-z ]+) Error: ", re.MULTILINE)
CRASHES = {"INTERNAL", "FATAL", "NullPointer"}
REFUSALS = {
    *("Parser", "Syntax", "Binder", "Catalog", "Not implemented", "Planner", "Permission", "Mismatch Type"),
    *("Parameter Not Resolved", "Parameter Not Allowed", "Missing Extension", "Extension Autoloading"),
}


class DuckDB(Target):
    def __init__(self) -> None:
        self.con: Any = None
        self.plain = False  # all that has run had its whole effect on the catalog or on files
        self.unoptimized: bool | None = None
        self.connect([])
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
            "switches": [row[0] for row in self.execute("SELECT name FROM duckdb_optimizers()").fetchall()],
        }

    def execute(self, statement: str) -> Any:
        self.count()
        return self.con.execute(statement)

    def load(self, setup: list[str]) -> None:
        paths = [] if self.resolves_paths else local_paths(setup)
        if paths or not self.recycle():
            self.connect(paths)
        self.plain = False
        for statement in setup:
            self.execute(statement if PLAIN.fullmatch(statement) else allowed(statement))
        self.plain = all(map(PLAIN.fullmatch, setup))
        # The setup may have changed any setting.
        self.settings = Overlay(self.read, self.write)
        self.unoptimized = False if self.plain else None

    def recycle(self) -> bool:
        """Empties the database, if that undoes all that was done. Connecting costs ten queries."""
        if not self.plain:
            return False
        try:
            self.configure(Request(""))
            self.execute(
                "ATTACH IF NOT EXISTS ':memory:' AS planfuzz_spare; USE planfuzz_spare;"
                "DETACH memory; ATTACH ':memory:' AS memory; USE memory"
            )
        except duckdb.Error:
            return False
        return True

    def connect(self, paths: list[str]) -> None:
        if self.con is not None:
            self.con.close()
        here = os.getcwd()
        config = {
            "threads": "1",
            "memory_limit": MEMORY_LIMIT,
            "autoinstall_known_extensions": "false",
            "autoload_known_extensions": "false",
            "python_enable_replacements": "false",
        }
        self.con = duckdb.connect(":memory:", config=config)
        self.write("temp_directory", os.path.join(os.path.dirname(here), "spill"))
        self.write("max_temp_directory_size", MEMORY_LIMIT)
        self.write("secret_directory", os.path.join(here, ".secrets"))
        # Older builds lack the file cache, and some lack time zones. A cached file may be stale.
        for statement in ("SET enable_external_file_cache = false", "SET GLOBAL TimeZone = 'UTC'"):
            with contextlib.suppress(duckdb.Error):
                self.execute(statement)
        for setting in ("allowed_directories", "allowed_paths"):
            self.execute(f"SET {setting} = [{', '.join(map(literal, [here, *paths]))}]")
        self.execute("SET enable_external_access = false")

    def read(self, name: str) -> str | None:
        query = f"SELECT CAST(system.main.current_setting({literal(name)}) AS VARCHAR)"
        value: str | None = self.execute(query).fetchall()[0][0]
        return value

    def write(self, name: str, value: str | None) -> None:
        quoted = '"' + allowed(name).replace('"', '""') + '"'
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
            self.execute(f"SELECT system.main.setseed({request.seed % (2**31 - 1)} / 2147483648)").fetchall()

    def query(self, request: Request) -> Result:
        with self.stage("setup"):
            self.configure(request)
        if may_write(request.sql):
            self.dirty, self.plain = True, False
            allowed(request.sql)
        result = Result([self.fetch(request.sql) for _ in range(request.repeat)])
        if request.explain:
            result.plan = "".join(row[-1] for row in self.execute("EXPLAIN " + request.sql).fetchall())
        return result

    def fetch(self, sql: str) -> bytes:
        # Some builds cannot export variants, and some export maps that break Arrow's rules.
        cursor = self.execute(sql)
        awkward = ["VARIANT" in str(column[1]) for column in cursor.description or ()]
        if not any(awkward):
            reader = batches(cursor)
            awkward = ["map<" in str(field.type) for field in reader.schema]
        if any(awkward):
            items = (f"CAST(#{i} AS VARCHAR)" if cast else f"#{i}" for i, cast in enumerate(awkward, 1))
            reader = batches(self.execute(f"SELECT {', '.join(items)} FROM (\n{sql.rstrip().rstrip(';')}\n)"))
        return encode(reader)

    def classify(self, error: BaseException) -> Failure:
        # The stack trace holds addresses, which would make each crash look new.
        message = str(error).partition("\nStack Trace:")[0]
        types = ERROR_TYPE.findall(message)
        kind: Kind = "failed"
        if CRASHES.intersection(types):
            kind, self.plain = "crashed", False
        elif REFUSALS.intersection(types):
            kind = "rejected"
        return Failure(kind, message)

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


def allowed(statement: str) -> str:
    if match := FORBIDDEN.search(statement):
        raise Failure("setup", f"{match[0]} cannot be set under planfuzz: remove that statement")
    return statement


def create() -> Target:
    return DuckDB()
