"""Starts the worker, or says in one line what is missing."""

from __future__ import annotations

import faulthandler
import importlib
import json
import os
import re
import shlex
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .protocol import Channel, Failure
from .respawn import Parent

if TYPE_CHECKING:
    from .target import Target


def load(package: dict[str, Any]) -> Callable[[Any], Target]:
    """Imports the engine, and returns what creates its target."""
    module = package["name"]
    for needed, install in ((module, f"{module}=={package['release']} pyarrow"), ("pyarrow", "pyarrow")):
        try:
            importlib.import_module(needed)
        except ImportError as error:
            python, cause = shlex.quote(sys.executable), str(error).partition("\n")[0]
            advice = f"use {package['target']}@{package['release']}, or run: {python} -m pip install {install}"
            raise Failure("broken", f"{python} cannot import {needed} ({cause}); {advice}") from error
    create: Callable[[Any], Target] = importlib.import_module("planfuzz_engine.worker").create
    return create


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
    forks = package["forks"] and sys.platform == "linux"
    parent, owed = Parent(), None
    try:
        create = load(package)
        from .serve import serve

        if forks:
            parent.prepare(lambda: create(package["options"]))
            owed = parent.respawn()
        target = parent.ready or create(package["options"])
        target.reseed()
        target.token = re.compile(description["token"])
        info = target.describe()
        info["renews"] = forks
    except BaseException as error:  # a Rust panic is no Exception
        cause = str(error).strip().partition("\n")[0]
        if not isinstance(error, Failure):
            cause = f"cannot start {package['target']}: {cause}"
        if owed:
            channel.send({**owed, "restart": True})  # a crash must not be lost, and the next start gives the cause
        else:
            channel.greet(error=Failure("broken", cause))
    else:
        if owed:
            channel.send(owed)
        else:
            channel.greet(info=info)
        serve(target, channel, parent)
    os._exit(0)  # no engine thread gets to delay the end
