"""Tells DataFusion's refusals from its faults. Older releases print an error's Rust form, newer ones its message."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from planfuzz_bridge.protocol import Failure, Kind

PANIC = re.compile(r"\bpanicked\b|JoinError::Panic")
INTERNAL = re.compile(r"Internal error|\bInternal\(|SanityCheckPlan")
NOT_SUPPORTED = re.compile(r"not implemented|NotImplemented|[Nn]ot yet implemented|NotYetImplemented|Unsupported CAST")
PLANNING = re.compile(r"Error during planning|\bPlan\(")
BAD_PLAN = re.compile(PLANNING.pattern + r"|type_coercion|ParserError|Schema error: |SchemaError\(")
# The plan was bound and analyzed, so a column that is missing or doubled after this is a rule's doing.
RULE_FAILED = re.compile(r"Optimizer rule '\w+' failed")
# A rule may refuse a plan on purpose, and is the first to check the sign of a LIMIT or an OFFSET.
DELIBERATE = re.compile(r"[Nn]ot (yet |currently )?support|[Uu]nsupported|only support|must be >=")
# A call that fits no signature may be reported as an internal error.
WRONG_ARGUMENTS = re.compile(r"No function matches|[Ff]ailed to coerce|coercion")


def binder_broke(message: str) -> bool:
    """Reports whether an error met while binding is DataFusion's fault, and not the query's."""
    if RULE_FAILED.search(message):  # CREATE TABLE AS runs as it is bound
        return kind_of(message) == "crashed"
    # Only the root counts: the analyzer puts "type_coercion" before any error of that rule.
    root = message.rpartition("\ncaused by\n")[2]
    return bool(INTERNAL.search(message)) and not WRONG_ARGUMENTS.search(root)


def panicked(error: BaseException) -> bool:
    return not isinstance(error, Exception) or bool(PANIC.search(str(error)))


def kind_of(message: str) -> Kind:
    if INTERNAL.search(message):
        return "crashed"
    if NOT_SUPPORTED.search(message):
        return "rejected"
    if BAD_PLAN.search(message):
        return "crashed" if RULE_FAILED.search(message) and not DELIBERATE.search(message) else "rejected"
    return "failed"


@contextmanager
def planned() -> Iterator[None]:
    """Is the stage in which a plan runs. A function that meets a bad value may still speak of planning."""
    try:
        yield
    except Exception as error:
        failure = classify(error)
        if failure.kind == "rejected" and PLANNING.search(str(error)):
            raise Failure("failed", str(failure)) from error
        raise


def classify(error: BaseException) -> Failure:
    message = str(error).removeprefix("DataFusion error: ")
    if panicked(error):
        return Failure("crashed", "panic: " + re.sub(r"task \d+ |Id\(\d+\), ", "", message))
    return Failure(kind_of(message), message)
