-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- A NULL struct stays NULL when a field is added to its type.
CREATE TABLE f (id INT, s STRUCT(a INT));
INSERT INTO f VALUES (1, NULL);

SELECT id
FROM (SELECT id, CASE WHEN s IS NULL THEN NULL ELSE struct_pack(a := s.a, b := CAST(NULL AS INT)) END AS s FROM f) tbl
WHERE s IS NULL;
