-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1500)

-- The matching value lies outside the typed column and its range.
CREATE TABLE f (typed TINYINT, residual VARIANT);
INSERT INTO f VALUES (1, NULL), (NULL, CAST(JSON '1500' AS VARIANT));

SELECT e
FROM (SELECT coalesce(CAST(typed AS INT), CAST(residual AS INT)) AS e FROM f) h
WHERE e > 999;
