-- The subquery keeps its order, though its filter reads only the outer row.
-- right rows: (2, 3)
-- wrong on: 4.1.2
CREATE TABLE shop (open INT);
INSERT INTO shop VALUES (2);
CREATE TABLE offer (price INT);
INSERT INTO offer VALUES (6), (3), (8);
SELECT open, (SELECT price FROM offer WHERE shop.open > 0 ORDER BY price LIMIT 1) AS lowest FROM shop;
