-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1.0)

-- 1 is below 1.4, but not below 1.4 rounded to the stored type.
CREATE TABLE f (a INT);
INSERT INTO f VALUES (1);

SELECT a
FROM (SELECT CAST(a AS DOUBLE) AS a FROM f) tbl
WHERE a < 1.4;
