-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2)

-- A LIMIT with an OFFSET needs the skipped rows too.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

SELECT a
FROM t
ORDER BY a LIMIT 1 OFFSET 1;
