-- A group whose maximum is NULL is still a group.
-- right rows: ('x', 9) ('y', NULL) ('z', 1)
-- wrong on: 44.0.0
CREATE TABLE bid (lot VARCHAR, price BIGINT);
INSERT INTO bid VALUES ('x', 9), ('y', NULL), ('z', 1);
SELECT lot, max(price) AS best FROM bid GROUP BY lot ORDER BY best DESC NULLS LAST LIMIT 5;
