-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- More than one text reads as the number 1.
CREATE TABLE f (a VARCHAR);
INSERT INTO f VALUES ('01');

SELECT a
FROM (SELECT CAST(a AS INT) AS a FROM f) tbl
WHERE a = 1;
