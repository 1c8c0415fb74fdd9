-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- A comparison with a missing column is NULL, and so is its negation.
CREATE TABLE f (id INT);
INSERT INTO f VALUES (1);

SELECT id
FROM (SELECT id, CAST(NULL AS INT) AS b FROM f) tbl
WHERE NOT (b > 5);
