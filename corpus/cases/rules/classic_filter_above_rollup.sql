-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1)

-- The filter removes the total row, whose NULL comes from no input.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);

SELECT a, n
FROM (SELECT a, count(*) AS n FROM t GROUP BY ROLLUP (a)) x
WHERE a IS NOT NULL;
