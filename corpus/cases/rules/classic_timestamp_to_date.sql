-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- Every time of that day casts to the date, not only midnight.
CREATE TABLE t (id INT, ts TIMESTAMP);
INSERT INTO t VALUES (1, '2024-01-01 10:00:00');

SELECT id
FROM t
WHERE CAST(ts AS DATE) = DATE '2024-01-01';
