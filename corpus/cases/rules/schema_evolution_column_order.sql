-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (4, 3)

-- The stored columns are in another order, and match by name.
CREATE TABLE f (b INT, a INT);
INSERT INTO f VALUES (3, 4);

SELECT a, b
FROM (SELECT a, b FROM f) tbl
WHERE a = 4;
