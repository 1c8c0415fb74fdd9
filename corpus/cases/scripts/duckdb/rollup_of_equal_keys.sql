-- A subtotal has NULL for its second key, though the join made both equal.
-- right rows: (2, 2) (2, NULL) (NULL, NULL)
-- wrong on: 1.2.0
CREATE TABLE lock (pin INTEGER);
INSERT INTO lock VALUES (2);
CREATE TABLE card (code INTEGER);
INSERT INTO card VALUES (2);
SELECT pin, code FROM lock JOIN card ON pin = code GROUP BY ROLLUP (pin, code);
