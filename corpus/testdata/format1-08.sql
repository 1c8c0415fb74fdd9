-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (127, '0')

CREATE TABLE t (a INTEGER NOT NULL, b VARCHAR, PRIMARY KEY (a));
INSERT INTO t VALUES (10, '01'), (127, '0'), (-1, '100'), (1, '01'), (2147483647, '1');
CREATE TABLE u (a INTEGER, b VARCHAR, c INTEGER);
INSERT INTO u VALUES (-1, '2', 2), (-1, '01', 1), (32768, '0', 10), (-1, '01', 256);

SELECT *
FROM (
  SELECT *
  FROM t
  ORDER BY a DESC NULLS LAST, b NULLS LAST
  LIMIT 1 OFFSET 1
) AS q1
ORDER BY a DESC NULLS LAST;

-- planfuzz data: {"sql":"8acf847d7afe5adb","sum":"07961b94e9c01f55","data":{"case":{"query":{"sort":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"t"}},"offset":1,"order":[{"desc":true,"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}},{"expr":{"id":2,"name":"b","op":"column","type":"VARCHAR"}}]}},"order":[{"desc":true,"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"keys":[{"columns":["a"],"source":"primary"}],"name":"t","rows":[[10,"01"],[127,"0"],[-1,"100"],[1,"01"],[2147483647,"1"]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"},{"name":"c","type":"INTEGER"}],"name":"u","rows":[[-1,"2",2],[-1,"01",1],[32768,"0",10],[-1,"01",256]]}]},"expected":[[127,"0"]]}}
