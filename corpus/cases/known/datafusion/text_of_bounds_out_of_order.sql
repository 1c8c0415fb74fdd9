-- known: text_of_bounds_out_of_order
-- planfuzz case, format 1
-- id: f13a2e5bf2
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step: physical planner
-- step is: proved
-- needs: a Parquet table, the type BIGINT UNSIGNED, the type TINYINT UNSIGNED, a cast, a filter
-- seed: 301
-- index: 324
-- error: "Internal error: Assertion failed: interval.lower.is_null() || interval.upper.is_null() || interval.lower <=\ninterval.upper: Interval's lower bound 2 is greater than the upper bound 127.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

COPY (
  SELECT * FROM (
    VALUES
      (CAST(0 AS INTEGER), CAST('0' AS BIGINT UNSIGNED), CAST('2' AS TINYINT UNSIGNED)),
      (CAST(0 AS INTEGER), CAST('9007199254740993' AS BIGINT UNSIGNED), CAST('127' AS TINYINT UNSIGNED))
  ) AS v(a, b, c)
) TO 't-files/0.parquet';
CREATE EXTERNAL TABLE t (a INTEGER, b BIGINT UNSIGNED, c TINYINT UNSIGNED)
STORED AS PARQUET LOCATION 't-files/';

SELECT a FROM t WHERE CAST(b AS VARCHAR) = CAST(c AS VARCHAR);

-- planfuzz data: {"sql":"eb91600fb537ac02","sum":"8036f1eb75cb96f8","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"args":[{"id":6,"name":"b","op":"column","type":"ENGINE(BIGINT UNSIGNED)"}],"op":"cast","type":"VARCHAR"},{"args":[{"id":7,"name":"c","op":"column","type":"ENGINE(TINYINT UNSIGNED)"}],"op":"cast","type":"VARCHAR"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"},{"id":6,"name":"b","type":"ENGINE(BIGINT UNSIGNED)"},{"id":7,"name":"c","type":"ENGINE(TINYINT UNSIGNED)"}],"sources":["a","b","c"],"table":"t"}}}},"items":[{"col":{"id":5,"name":"a","type":"INTEGER"},"expr":{"id":5,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"ENGINE(BIGINT UNSIGNED)"},{"name":"c","type":"ENGINE(TINYINT UNSIGNED)"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"ENGINE(BIGINT UNSIGNED)"},{"name":"c","type":"ENGINE(TINYINT UNSIGNED)"}],"rows":[[0,{"rank":1,"ranked":"0"},{"rank":3,"ranked":"2"}],[0,{"rank":4,"ranked":"9007199254740993"},{"rank":4,"ranked":"127"}]]}],"name":"t","rows":[[0,{"rank":1,"ranked":"0"},{"rank":3,"ranked":"2"}],[0,{"rank":4,"ranked":"9007199254740993"},{"rank":4,"ranked":"127"}]]}]},"step_diff":"@@ -1,3 +1,3 @@\n-Projection: t.a\n-  Filter: CAST(t.b AS Utf8View) = CAST(t.c AS Utf8View)\n-    TableScan: t\n+Internal error: Assertion failed: interval.lower.is_null() || interval.upper.is_null() || interval.lower \u003c=\n+interval.upper: Interval's lower bound 2 is greater than the upper bound 127.\n+This issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues\n"}}
