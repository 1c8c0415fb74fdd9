-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (100)

-- As text 2 is the greatest value. As a number it is the least.
CREATE TABLE f (a VARCHAR);
INSERT INTO f VALUES ('100'), ('2');

SELECT a
FROM (SELECT CAST(a AS INT) AS a FROM f) tbl
WHERE a > 50;
