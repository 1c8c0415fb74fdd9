"""Keeps on the optimizer rules without which a query cannot run at all."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .protocol import Failure, Result
from .target import Target, Unbound


def run_without(
    target: Target, rules: frozenset[str], likely: Sequence[str], run: Callable[[frozenset[str]], Result]
) -> Result:
    """Runs a query with as many of the rules off as it allows. Likely ones are given back first."""
    outcomes: dict[frozenset[str], Result | Failure] = {}

    def runs(off: frozenset[str]) -> bool:
        if off not in outcomes:
            try:
                outcomes[off] = run(off)
            except Failure as failure:
                if isinstance(failure, Unbound) or failure.fatal or failure.kind in ("timeout", "setup", "broken"):
                    raise
                outcomes[off] = failure
        outcome = outcomes[off]
        return isinstance(outcome, Result) or outcome.kind not in ("rejected", "crashed")

    def widen(off: frozenset[str], more: list[str]) -> frozenset[str]:
        if runs(off.union(more)):
            return off.union(more)
        half = len(more) // 2
        return widen(widen(off, more[:half]), more[half:]) if half else off

    def choose() -> frozenset[str]:
        none: frozenset[str] = frozenset()
        if runs(rules):
            return rules
        if not runs(none) and without_stack(outcomes[none]) == without_stack(outcomes[rules]):
            return rules  # the same fault with every rule on: none is missing
        for fewer in [*(rules - {rule} for rule in likely), rules.difference(likely)]:
            if runs(fewer):
                return fewer
        return widen(none, sorted(rules)) if runs(none) else rules

    chosen = choose()
    target.kept |= rules - chosen
    outcome = outcomes[chosen]
    if isinstance(outcome, Failure):
        raise outcome
    return outcome


def without_stack(outcome: Result | Failure) -> str:
    return str(outcome).partition("\n\tat ")[0]
