-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 2 rows
--   (1, 10)
--   (1, 10)

-- The key is unique in its table, but not after the first join.
CREATE TABLE p (k INT PRIMARY KEY);
INSERT INTO p VALUES (1);
CREATE TABLE u (j INT);
INSERT INTO u VALUES (1), (1);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT g, m
FROM (SELECT k FROM p JOIN u ON k = j) pu
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON k = g;
