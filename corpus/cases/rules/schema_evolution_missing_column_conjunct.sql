-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The conjunct on the missing column rejects the row that the other accepts.
CREATE TABLE f (id INT);
INSERT INTO f VALUES (1);

SELECT id
FROM (SELECT id, CAST(NULL AS INT) AS b FROM f) tbl
WHERE id = 1 AND b > 5;
