"""Reads the optimizer's steps from EXPLAIN VERBOSE."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from planfuzz_bridge.protocol import Failure, Step

from .catalog import rows

PLANNER, CHECKER = "physical planner", "SanityCheckPlan"
# The stage of a rule that fails is named by the error's context.
FAILED_RULE = re.compile(r"\w*Optimizer rule '(\w+)' failed")
# EXPLAIN puts an error in the place of a plan, whose first line never starts so.
ERROR = re.compile(r"[\w ]*\berror\b|Error during|This feature is not implemented|[^\n]*\ncaused by\n")


@dataclass
class Explained:
    """One application of a rule, and the plan or error that it left."""

    rule: str
    plan: str
    changed: bool = True
    logical_pass: int = 0  # from 1; 0 for the analyzer's and the physical rules

    @property
    def failed(self) -> bool:
        return bool(ERROR.match(self.plan))


def explain(context: Any, query: str) -> list[Explained]:
    found: list[Explained] = []
    logical, first_rule, passes = False, "", 0
    for stage, text in rows(context, "EXPLAIN VERBOSE " + query):
        if "_with_" in stage:
            continue  # the same plan, in more detail
        rule = stage.partition(" after ")[2]
        if failed := FAILED_RULE.match(rule):
            rule = failed[1]
        if rule == CHECKER and ERROR.match(text):
            break  # it only detects an earlier step's damage
        if not rule:
            logical = stage == "analyzed_logical_plan"
            if stage in ("initial_physical_plan", "physical_plan_error"):
                rule = PLANNER
            elif found:
                continue
        if logical:
            first_rule = first_rule or rule
            passes += rule == first_rule
        last = found[-1].plan if found else ""
        text = last if text == "SAME TEXT AS ABOVE" else text.rstrip()
        found.append(Explained(rule, text, text != last, passes if logical else 0))
    return found


def rules(found: Sequence[Explained]) -> list[str]:
    """Returns the names of the rules, the logical ones first."""
    ordered = sorted(found, key=lambda step: not step.logical_pass)
    return list(dict.fromkeys(step.rule for step in ordered if step.rule not in ("", PLANNER)))


def changes(found: Sequence[Explained], removable: Sequence[str]) -> list[Step]:
    """Returns the steps that changed the plan. A stop is PASS:RULE, or PASS: for the end of a pass.

    A rule can only be removed from all passes at once, so within a pass only the first can be stopped.
    """
    changed = [step for step in found if step.changed]
    steps: list[Step] = []
    for i, step in enumerate(changed):
        ends_pass = i + 1 == len(changed) or changed[i + 1].logical_pass != step.logical_pass
        stop = ""
        if step.logical_pass == 1 and removable:
            stop = f"1:{step.rule}"
        elif step.logical_pass and ends_pass:
            stop = f"{step.logical_pass}:"
        elif not step.rule:
            stop = "0:"
        optional = step.logical_pass and (step.rule in removable or not removable)
        steps.append({"rule": step.rule, "plan": step.plan, "stop": stop, "mandatory": i > 0 and not optional})
        if step.failed:
            steps[-1]["failed"] = True
            break
    return steps


def parse_stop(stop: str, logical: list[str]) -> tuple[str, frozenset[str]]:
    """Returns the number of passes to run, and the rules to leave out of them."""
    passes, colon, rule = stop.partition(":")
    if not (colon and passes.isdecimal()) or (rule and rule not in logical):
        raise Failure("setup", f"this DataFusion has no step {stop!r} to stop at")
    if int(passes) == 0:
        return "1", frozenset(logical)  # the rules that lower subqueries need a pass
    taken = logical[: logical.index(rule) + 1] if rule else logical
    return passes, frozenset(logical).difference(taken)
