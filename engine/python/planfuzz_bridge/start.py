"""Starts the worker, or says in one line what is missing."""

from __future__ import annotations

import faulthandler
import importlib
import os
import shlex
import sys
from typing import TYPE_CHECKING

from .protocol import Channel, Failure

if TYPE_CHECKING:
    from .target import Target

# The bridge's module, the engine's module and the requirement that provides it.
TARGETS = {
    "duckdb-python": ("duck", "duckdb", "duckdb"),
    "datafusion": ("fusion", "datafusion", "datafusion==55.0.0"),
    "spark": ("spark", "pyspark", "pyspark==4.3.0"),
}


def open_target(name: str) -> Target:
    own, module, requirement = TARGETS[name]
    for needed, install in ((module, f"{requirement} pyarrow"), ("pyarrow", "pyarrow")):
        try:
            importlib.import_module(needed)
        except ImportError as error:
            python, cause = shlex.quote(sys.executable), str(error).partition("\n")[0]
            advice = f"run: {python} -m pip install {install}"
            raise Failure("broken", f"{python} cannot import {needed} ({cause}); {advice}") from error
    target: Target = importlib.import_module(f"{__package__}.{own}").create()
    return target


def main() -> None:
    channel = Channel()
    faulthandler.enable()
    # Libraries read these when they load. One job should keep to one core.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TOKIO_WORKER_THREADS"):
        os.environ.setdefault(variable, "1")
    sys.path[:] = map(os.path.abspath, sys.path)
    os.chdir(os.environ["PLANFUZZ_SCRATCH"])
    try:
        target = open_target(sys.argv[1])
        info = target.describe()
    except BaseException as error:  # a Rust panic is no Exception
        cause = str(error).strip().partition("\n")[0]
        known = isinstance(error, Failure)
        channel.greet(error=Failure("broken", cause if known else f"cannot start {sys.argv[1]}: {cause}"))
    else:
        from .serve import serve

        channel.greet(info=info)
        serve(target, channel)
    os._exit(0)  # no engine thread gets to delay the end
