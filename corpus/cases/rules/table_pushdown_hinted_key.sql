-- planfuzz case, format 1
-- target: builtin
-- fires: push_table_through_subquery
-- expected: 1 row
--   (2, 30)

-- The hint makes shop.id a key, so shop can be joined before the sales are grouped.
CREATE TABLE shop (id INT, town VARCHAR);
INSERT INTO shop VALUES (1, 'Ayr'), (2, 'Ely');
CREATE TABLE sale (shop INT, amount INT);
INSERT INTO sale VALUES (1, 5), (2, 10), (2, 20);
SET SESSION push_table_through_subquery = true;

SELECT s.shop, total /* #distinct@ shop = id #*/
FROM shop, (SELECT shop, sum(amount) AS total FROM sale GROUP BY shop) s
WHERE shop.id = s.shop AND town = 'Ely';
