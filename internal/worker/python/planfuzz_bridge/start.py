"""Starts the worker, or says in one line what is missing."""

from __future__ import annotations

import faulthandler
import importlib
import json
import os
import re
import shlex
import sys
from typing import TYPE_CHECKING, Any

from .protocol import Channel, Failure

if TYPE_CHECKING:
    from .target import Target


def open_target(package: dict[str, Any]) -> Target:
    module = package["name"]
    for needed, install in ((module, f"{module}=={package['release']} pyarrow"), ("pyarrow", "pyarrow")):
        try:
            importlib.import_module(needed)
        except ImportError as error:
            python, cause = shlex.quote(sys.executable), str(error).partition("\n")[0]
            advice = f"use {package['target']}@{package['release']}, or run: {python} -m pip install {install}"
            raise Failure("broken", f"{python} cannot import {needed} ({cause}); {advice}") from error
    target: Target = importlib.import_module("planfuzz_engine.worker").create(package["options"])
    return target


def main() -> None:
    channel = Channel()
    faulthandler.enable()
    # Libraries read these when they load. One job should keep to one core.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TOKIO_WORKER_THREADS"):
        os.environ.setdefault(variable, "1")
    sys.path[:] = map(os.path.abspath, sys.path)
    os.chdir(os.environ["PLANFUZZ_SCRATCH"])
    description = json.loads(sys.argv[1])
    package = description["package"]
    try:
        target = open_target(package)
        target.token = re.compile(description["token"])
        info = target.describe()
    except BaseException as error:  # a Rust panic is no Exception
        cause = str(error).strip().partition("\n")[0]
        if not isinstance(error, Failure):
            cause = f"cannot start {package['target']}: {cause}"
        channel.greet(error=Failure("broken", cause))
    else:
        from .serve import serve

        channel.greet(info=info)
        serve(target, channel)
    os._exit(0)  # no engine thread gets to delay the end
