-- planfuzz case, format 1
-- target: builtin
-- fires: push_down_materialized_cte_filter
-- expected: 2 rows
--   (2025-03-01, 40)
--   (2025-03-09, 60)

-- Each reader wants one date, so the CTE needs no other.
CREATE TABLE visit (seen DATE, guests INT);
INSERT INTO visit VALUES ('2025-03-01', 40), ('2025-03-05', 50), ('2025-03-09', 60);

WITH v AS MATERIALIZED (SELECT * FROM visit)
SELECT * FROM v WHERE seen = DATE '2025-03-01'
UNION ALL
SELECT * FROM v WHERE seen = DATE '2025-03-09';
