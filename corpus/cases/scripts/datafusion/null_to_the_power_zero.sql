-- NULL to any power is NULL.
-- right rows: (1)
-- wrong on: 44.0.0
CREATE TABLE rate (id INT, base DOUBLE);
INSERT INTO rate VALUES (1, 0.5), (2, NULL);
SELECT id FROM rate WHERE power(base, 0.0) = 1.0;
