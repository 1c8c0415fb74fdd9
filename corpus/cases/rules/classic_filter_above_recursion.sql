-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (3)

-- The wanted row grows from rows that the filter rejects.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);

WITH RECURSIVE c(n) AS (SELECT a FROM t UNION ALL SELECT n + 1 FROM c WHERE n < 3)
SELECT n
FROM c
WHERE n = 3;
