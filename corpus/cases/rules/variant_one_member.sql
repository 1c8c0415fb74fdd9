-- planfuzz case, format 1
-- target: builtin
-- fires: push_variant_into_scan
-- expected: 2 rows
--   ('east', 12)
--   ('west', 3)

-- The query reads one member, so the scan can leave the rest.
CREATE TABLE probe (site VARCHAR, reading VARIANT);
INSERT INTO probe VALUES
  ('east', {'depth': 20, 'remark': 'dry'}::VARIANT), ('east', {'depth': 12}::VARIANT), ('west', {'depth': 3}::VARIANT);

SELECT site, min(CAST(reading.depth AS INT))
FROM probe
GROUP BY site;
