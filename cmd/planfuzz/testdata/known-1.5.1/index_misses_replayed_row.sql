-- planfuzz case, format 1
-- id: c288bd7830
-- target: duckdb-python
-- version: 1.5.1
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: filter_pushdown, unused_columns
-- step: unused_columns
-- step is: proved
-- needs: an index, a reopened file, a filter
-- seed: 2
-- index: 196
-- expected: 1 row
--   (1)
-- actual: no rows

PRAGMA disable_checkpoint_on_shutdown;
ATTACH 't.db' AS t_file;
USE t_file;
CREATE TABLE t (a INTEGER, b INTEGER);
CREATE INDEX t_index0 ON t (b);
INSERT INTO t VALUES (0, 0);
CREATE INDEX t_index1 ON t (a);
INSERT INTO t VALUES (0, 1);
USE memory;
DETACH t_file;
ATTACH 't.db' AS t_file;
USE t_file;
USE memory;
CREATE VIEW t AS SELECT * FROM t_file.t;

SELECT b FROM t WHERE b = 1;

-- planfuzz data: {"sql":"55f7ccc274599838","sum":"c21c1237490e4c80","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":5,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","past":[{"column":"b","kind":"index"},{"at":1,"column":"a","kind":"index"},{"at":2,"kind":"reopen"}],"rows":[[0,0],[0,1]]}]},"expected":[[1]],"step_diff":"@@ -1,2 +1 @@\n-PROJECTION: projections=b\n-  SEQ_SCAN: filters=b=1; table=t_file.main.t; type=Sequential Scan\n+SEQ_SCAN: filters=b=1; projections=b; table=t_file.main.t; type=Sequential Scan\n"}}
