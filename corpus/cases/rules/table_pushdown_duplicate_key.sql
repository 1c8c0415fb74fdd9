-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 1 row
--   (20.0)

-- The part occurs twice, and each copy adds to the sum.
CREATE TABLE part (k INT);
INSERT INTO part VALUES (1), (1);
CREATE TABLE lineitem (k INT, qty INT, price INT);
INSERT INTO lineitem VALUES (1, 1, 70), (1, 99, 0);

SELECT sum(l.price) / 7.0
FROM lineitem l, part p, (SELECT 0.2 * avg(qty) AS s_avg, k AS s_k FROM lineitem GROUP BY k) s
WHERE p.k = l.k AND p.k = s_k AND l.qty < s_avg;
