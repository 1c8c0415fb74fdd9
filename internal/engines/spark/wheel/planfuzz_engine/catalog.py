"""Reads a Spark build's rules and settings. The rules are behind private interfaces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

SQL = "spark.sql."
EXCLUDED = SQL + "optimizer.excludedRules"
# Spark lets it be excluded before 4.3, but then cannot run BETWEEN or nullif.
LOWERING = "RewriteWithExpression"

# The value that turns off each optimization that is no optimizer rule.
OFF = {
    "adaptive.enabled": "false",
    "codegen.wholeStage": "false",
    "codegen.factoryMode": "NO_CODEGEN",
    "autoBroadcastJoinThreshold": "-1",
    "constraintPropagation.enabled": "false",
    "exchange.reuse": "false",
    "execution.reuseSubquery": "false",
    "execution.removeRedundantProjects": "false",
    "execution.removeRedundantSorts": "false",
    "optimizeNullAwareAntiJoin": "false",
    "parquet.filterPushdown": "false",
    "subexpressionElimination.enabled": "false",
}
# An optimization's flag: off is false, and the value to try is whichever this release does not default to.
FLIP = ["true", "false"]
# Other paths to try. Unless OFF lists one or it is a flag, off is its default.
TRIED = {
    "adaptive.enabled": ["false"],
    "codegen.wholeStage": ["false"],
    "shuffle.partitions": ["2", "3"],
    "leafNodeDefaultParallelism": ["2"],
    "autoBroadcastJoinThreshold": ["-1"],
    "join.preferSortMergeJoin": ["false"],
    "cbo.enabled": FLIP,
    "cbo.joinReorder.enabled": FLIP,
    "execution.replaceHashWithSortAgg": FLIP,
    "execution.topKSortFallbackThreshold": ["1"],
    "optimizer.inSetConversionThreshold": ["1"],
    "optimizer.collapseProjectAlwaysInline": FLIP,
    "optimizer.mergeSubplans.filterPropagation.symmetricFilterPropagation.enabled": FLIP,
    "optimizer.mergeSubplans.filterPropagation.throughJoin.enabled": FLIP,
    "optimizer.pushDownJoinThroughUnion.enabled": FLIP,
    "optimizer.singleTaskExecution.enabled": FLIP,
    "parquet.aggregatePushdown": FLIP,
    "parquet.columnarReaderBatchSize": ["1", "2"],
    "parquet.enableVectorizedReader": ["false"],
}

_SUMMARY = re.compile(r"^(\S+) -> RuleSummary\(\d+, \d+, [1-9]", re.MULTILINE)


def short(rule: str) -> str:
    return re.split(r"[.$]", rule)[-1]


def each(sequence: Any) -> Iterator[Any]:
    items = sequence.iterator()
    while items.hasNext():
        yield items.next()


def rules(session: Any) -> tuple[dict[str, str], list[str]]:
    """Returns the full names of the rules that can be excluded, by short name, and the other rules."""
    optimizer = session._jsparkSession.sessionState().optimizer()
    names = [rule.ruleName() for batch in each(optimizer.defaultBatches()) for rule in each(batch.rules())]
    fixed = {LOWERING, *map(short, each(optimizer.nonExcludableRules()))}
    found = {short(name): name for name in names}
    return {k: v for k, v in found.items() if k not in fixed}, [name for name in found if name in fixed]


def switches(session: Any) -> tuple[dict[str, str | None], dict[str, list[str]]]:
    """Returns the value that turns each setting off (None: unset), and the values worth trying."""
    off: dict[str, str | None] = {}
    tried: dict[str, list[str]] = {}
    for name in OFF | TRIED:
        if session.conf.isModifiable(key := SQL + name):
            default = session.conf.get(key)
            off[key] = OFF.get(name, "false" if TRIED.get(name) is FLIP else default)
            if values := [value for value in TRIED.get(name, []) if value != default]:
                tried[key] = values
    return off, tried


def fired(frame: Any) -> set[str]:
    # One string, since a walk through the gateway takes a call for each field.
    return set(map(short, _SUMMARY.findall(frame.queryExecution().tracker().rules().mkString("\n"))))
