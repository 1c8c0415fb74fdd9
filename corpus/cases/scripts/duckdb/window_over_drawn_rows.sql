-- A window counts the very rows that it returns.
-- right rows: (true)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE ticket AS SELECT i % 10 AS drum FROM range(1000) r(i);
SELECT bool_and(said = found) FROM (
  SELECT said, count(*) AS found
  FROM (SELECT drum, count(*) OVER (PARTITION BY drum) AS said FROM ticket WHERE random() < 0.5)
  GROUP BY drum, said);
