-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- IS NULL is true for a missing column.
CREATE TABLE f (id INT);
INSERT INTO f VALUES (1);

SELECT id
FROM (SELECT id, CAST(NULL AS INT) AS b FROM f) tbl
WHERE b IS NULL;
