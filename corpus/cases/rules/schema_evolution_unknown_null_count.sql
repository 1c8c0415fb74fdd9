-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- With no count of NULLs on record, there may still be one.
CREATE TABLE f (id INT, a INT);
INSERT INTO f VALUES (1, NULL);
CREATE TABLE stats (null_count INT);
INSERT INTO stats VALUES (NULL);

SELECT id
FROM f
WHERE a IS NULL;
