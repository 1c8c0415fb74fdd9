"""Reads a DataFusion build's rules, settings and functions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from planfuzz_bridge.protocol import Function

OPTIMIZER, EXECUTION = "datafusion.optimizer.", "datafusion.execution."
PASSES = OPTIMIZER + "max_passes"

# They lower constructs that have no physical operator, and touch nothing else.
LOWERING = {
    "replace_distinct_aggregate",
    "decorrelate_predicate_subquery",
    "scalar_subquery_to_join",
    "decorrelate_lateral_join",
    "rewrite_set_comparison",
}
# Flags that change what a query means or which operator runs it, or that set other flags.
NO_SWITCH = re.compile(
    "skip_failed_rules|expand_views_at_output|allow_symmetric_joins|top_down_join_key|prefer_hash_join"
    "|uncorrelated_scalar_subquery"
)
FLAGS = re.compile(
    r"datafusion\.(optimizer\..*|sql_parser\.enable_subquery_sort_elimination"
    r"|execution\.split_file_groups_by_statistics|execution\.parquet\."
    r"(pruning|enable_page_index|bloom_filter_on_read|pushdown_filters|reorder_filters|force_filter_selections))"
)
# Sizes and thresholds, moved so that tiny tables take the paths meant for large ones.
TUNING = {
    EXECUTION + "target_partitions": ["2", "4"],
    EXECUTION + "batch_size": ["1", "2", "3"],
    EXECUTION + "perfect_hash_join_small_build_threshold": ["0"],
    EXECUTION + "skip_partial_aggregation_probe_rows_threshold": ["1"],
    EXECUTION + "sort_in_place_threshold_bytes": ["0"],
    OPTIMIZER + "prefer_hash_join": ["false"],
    OPTIMIZER + "hash_join_single_partition_threshold": ["0"],
    OPTIMIZER + "hash_join_inlist_pushdown_max_distinct_values": ["0"],
    OPTIMIZER + "repartition_file_min_size": ["1"],
}

TYPES = {
    **dict.fromkeys(("String", "Utf8", "string", "string_view", "large_string"), "VARCHAR"),
    **dict.fromkeys(("Boolean", "bool"), "BOOLEAN"),
    **dict.fromkeys(("Int32", "int32"), "INTEGER"),
    **dict.fromkeys(("Int64", "int64"), "BIGINT"),
    **dict.fromkeys(("Float64", "double"), "DOUBLE"),
    **dict.fromkeys(("Date", "Date32", "date32[day]"), "DATE"),
}
# They read the session or the plan, can ask for a huge result, or have a syntax of their own.
UNSAFE = re.compile(r"arrow_.*|current_.*|now|today|version|repeat|[lr]pad|.*_resize|position|overlay|trim")
# They estimate, may return any input even under an ORDER BY, or read the grouping set.
UNSAFE_AGGREGATE = re.compile(r"approx_.*|any_value|grouping")
# The catalog lists no parameters for an aggregate that takes any type, so the planner is asked about these.
SAMPLES = {"BIGINT": "2", "DOUBLE": "0.5", "VARCHAR": "'a'", "BOOLEAN": "true", "DATE": "DATE '2020-01-01'"}
CALLS = [[value] for value in SAMPLES] + [[value, value] for value in ("BIGINT", "DOUBLE", "VARCHAR")]


def rows(context: Any, query: str) -> Iterator[tuple[Any, ...]]:
    for batch in context.sql(query).collect():
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def core(context: Any) -> str:
    """Names the crate inside the package, whose version is often a later one."""
    try:
        version = re.search(r"\d+\.\d+\.\d+", next(rows(context, "SELECT version()"))[0])
    except Exception:
        return ""  # older releases lack the function
    return f"datafusion crate {version[0]}" if version else ""


def settings(context: Any) -> dict[str, str | None]:
    return dict(rows(context, "SELECT name, value FROM information_schema.df_settings"))


def switches(defaults: dict[str, str | None]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Returns the value that turns each setting off, and the values worth trying."""
    off = {
        name: "false"
        for name, value in defaults.items()
        if value in ("true", "false") and FLAGS.fullmatch(name) and not NO_SWITCH.search(name)
    }
    if OPTIMIZER + "enable_join_dynamic_filter_pushdown" in off:
        off.pop(OPTIMIZER + "enable_dynamic_filter_pushdown", None)  # it only sets the finer ones
    tried = {name: ["true"] for name in off if defaults[name] == "false"}
    for name, values in TUNING.items():
        if (default := defaults.get(name)) is not None:
            off[name], tried[name] = default, values
    return off, tried


def functions(context: Any) -> list[Function]:
    signatures: dict[tuple[str, int], list[str | None]] = defaultdict(list)
    for name, overload, data_type in rows(
        context,
        """SELECT specific_name, rid, data_type FROM information_schema.parameters
        WHERE parameter_mode = 'IN' AND specific_name IN (
          SELECT routine_name FROM information_schema.routines
          WHERE is_deterministic AND function_type = 'SCALAR')
        ORDER BY specific_name, rid, ordinal_position""",
    ):
        signatures[name, overload].append(TYPES.get(data_type))
    usable = {
        (name, tuple(filter(None, params)))
        for (name, _), params in signatures.items()
        if all(params) and len(params) <= 4 and not UNSAFE.fullmatch(name)
    }
    found: list[Function] = []
    for name, params in sorted(usable):
        # The catalog's result types are rough, so ask the planner.
        columns = ", ".join(f"CAST(NULL AS {param}) AS c{i}" for i, param in enumerate(params))
        args = ", ".join(f"c{i}" for i in range(len(params)))
        try:
            schema = context.sql(f"SELECT {name}({args}) FROM (SELECT {columns})").schema()
        except Exception:
            continue  # it wants a constant, or other types after all
        if result := TYPES.get(str(schema[0].type)):
            found.append({"name": name, "params": list(params), "result": result})
    return found


def aggregates(context: Any) -> list[Function]:
    query = """SELECT routine_name, min(function_type) FROM information_schema.routines
        WHERE is_deterministic AND function_type IN ('AGGREGATE', 'WINDOW') GROUP BY 1 ORDER BY 1"""
    found: list[Function] = []
    for name, kind in rows(context, query):
        for params in [] if UNSAFE_AGGREGATE.fullmatch(name) else CALLS:
            call = f"{name}({', '.join(SAMPLES[param] for param in params)}){' OVER ()' if kind == 'WINDOW' else ''}"
            try:
                frame = context.sql(f"SELECT {call}")
                if len(params) > 1:
                    frame.collect()  # only a run tells a fraction from a count
            except Exception:
                continue
            result = frame.schema()[0].type
            element = getattr(result, "value_type", None)
            if known := TYPES.get(str(element or result).replace("uint64", "int64")):
                found.append({"name": name, "params": params, "result": known + "[]" * bool(element)})
    return found
