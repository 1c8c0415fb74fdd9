-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- The filter must see the value that fills the missing column.
CREATE TABLE f (id INT);
INSERT INTO f VALUES (1);

SELECT id
FROM (SELECT id, 7 AS b FROM f) tbl
WHERE b = 7;
