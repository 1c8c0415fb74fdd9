"""Fetches a Spark query's rows as Arrow."""

from __future__ import annotations

import json
from typing import Any

from py4j.protocol import Py4JError
from pyspark.sql import DataFrame

from planfuzz_bridge.protocol import MAX_ROWS
from planfuzz_bridge.target import check_size, encode

from .catalog import each

VARIANT = '"variant"'


class Fetcher:
    """Collects as a shell would, then encodes in the JVM: toArrow() takes longer than most queries."""

    def __init__(self, session: Any) -> None:
        self.session = session
        try:
            package = session._jvm.org.apache.spark.sql.execution.arrow
            self.converters = getattr(getattr(package, "ArrowConverters$"), "MODULE$")
            self.fetch(session._jsparkSession.sql("VALUES (1)"))
        except (Py4JError, TypeError):
            self.converters = None  # it is private, so a later Spark may lack it

    def fetch(self, frame: Any) -> bytes:
        bound = frame.queryExecution().optimizedPlan().maxRows()
        if bound.isDefined() and bound.get() > MAX_ROWS:  # to collect them all might take the whole heap
            check_size(frame.limit(MAX_ROWS + 1).count())
        rows, schema = frame.collectAsList(), frame.schema()
        check_size(rows.size())
        local = frame.sparkSession().createDataFrame(rows, schema)
        types = [json.dumps(field["type"]) for field in json.loads(schema.json())["fields"]]
        if any(VARIANT in t for t in types):
            # Equal variants may differ in their bytes, so compare their text.
            items = [f"CAST(c{i} AS STRING)" if VARIANT in t else f"c{i}" for i, t in enumerate(types)]
            named = DataFrame(local, self.session).toDF(*(f"c{i}" for i in range(len(types))))
            return self.fetch(named.selectExpr(*items)._jdf)
        if self.converters is None:
            return encode(DataFrame(local, self.session).toArrow().to_batches())
        data = local.logicalPlan().data().iterator()
        streams = self.converters.toBatchWithSchemaIterator(data, schema, 0, 0, "UTC", False, False)
        return b"".join(each(streams))
