-- known: prepared_keeps_statistics
-- planfuzz case, format 1
-- id: de642970ec
-- target: duckdb-python
-- version: 1.5.1
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: compressed_materialization, statistics_propagation
-- step: compressed_materialization
-- step is: proved
-- needs: a change to a table after PREPARE, a prepared statement, ORDER BY
-- seed: 1
-- index: 49
-- expected: 1 row
--   (0)
-- actual: 1 row
--   (-172024513)

CREATE TABLE u (b INTEGER);

PREPARE p AS
SELECT b FROM u ORDER BY b;
EXECUTE p;
INSERT INTO u VALUES (0);
EXECUTE p;

-- planfuzz data: {"sql":"6f1173ebb78f2f4b","sum":"673e33df7f82b7c8","data":{"case":{"form":"prepared","query":{"sort":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","past":[{"kind":"prepare"}],"rows":[[0]]}]},"expected":[[0]],"actual":[[-172024513]],"ordered":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,3 +1,5 @@\n EXECUTE\n-  ORDER_BY: order by=memory.main.u.b ASC\n-    SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n+  PROJECTION: projections=__internal_decompress_integral_integer(#0, NULL)\n+    ORDER_BY: order by=memory.main.u.b ASC\n+      PROJECTION: projections=__internal_compress_integral_utinyint(#0, NULL)\n+        SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n"}}
