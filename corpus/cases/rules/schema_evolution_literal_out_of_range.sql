-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (0)

-- The literal does not fit the stored type, and every stored value is below it.
CREATE TABLE f (a INT);
INSERT INTO f VALUES (0);

SELECT a
FROM (SELECT CAST(a AS BIGINT) AS a FROM f) tbl
WHERE a < 4294967296;
