"""Lists the optimizer's steps, by applying its rules one at a time as its RuleExecutor does."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import Any

from py4j.protocol import Py4JJavaError

from planfuzz_bridge.protocol import Failure, Step

from .catalog import each, short

# A stop lists the rules to keep, after this word. The others had not changed the plan by then.
KEEP = "keep"


def replay(optimizer: Any, plan: Any, excludable: Collection[str], in_time: Callable[[], None]) -> list[Step]:
    steps: list[Step] = [{"rule": "", "plan": plan.toString().rstrip(), "stop": KEEP, "mandatory": False}]
    fired = [KEEP]

    def note(name: str, text: str) -> None:
        # A rule is excluded from all batches or from none, so only its first change is a place to stop.
        first = name in excludable and name not in fired
        if first:
            fired.append(name)
        stop = ",".join(fired) if first else ""
        steps.append({"rule": name, "plan": text.rstrip(), "stop": stop, "mandatory": name not in excludable})

    for batch in each(optimizer.batches()):
        rules = list(each(batch.rules()))
        for _ in range(batch.strategy().maxIterations()):
            in_time()
            before = plan
            for rule in rules:
                try:
                    result = rule.apply(plan)
                except Py4JJavaError as error:
                    note(short(rule.ruleName()), error.java_exception.toString())
                    steps[-1]["failed"] = True
                    return renumbered(steps)
                if not result.fastEquals(plan):
                    note(short(rule.ruleName()), result.toString())
                    plan = result
            if plan is before or plan.fastEquals(before):
                break
    return renumbered(steps)


def renumbered(steps: list[Step]) -> list[Step]:
    """Numbers the columns from 1: Spark's own numbers count all that the JVM has ever seen."""
    numbers: dict[str, int] = {}
    for step in steps:
        step["plan"] = re.sub(r"#\d+", lambda m: f"#{numbers.setdefault(m[0], len(numbers) + 1)}", step["plan"])
    return steps


def after(stop: str, excludable: Collection[str]) -> frozenset[str]:
    """Returns the rules to exclude for a stop."""
    word, *kept = stop.split(",")
    if word != KEEP or any(rule not in excludable for rule in kept):
        raise Failure("setup", f"this Spark has no step {stop!r} to stop at")
    return frozenset(excludable).difference(kept)
