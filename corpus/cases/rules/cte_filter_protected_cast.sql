-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- The cast fails on the row that the IN rejects, so it cannot run alone in the CTE.
CREATE TABLE t (k INT, s VARCHAR);
INSERT INTO t VALUES (1, '5'), (2, 'x');
CREATE TABLE ok (k INT);
INSERT INTO ok VALUES (1);

WITH c AS MATERIALIZED (SELECT k, s FROM t)
SELECT k
FROM c
WHERE k IN (SELECT k FROM ok) AND CAST(s AS INT) > 0;
