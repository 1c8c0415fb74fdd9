-- NOT IN is never true against a NULL.
-- right rows: none
-- wrong on: 44.0.0
CREATE TABLE seat (n INT);
INSERT INTO seat VALUES (1), (2);
CREATE TABLE taken (n INT);
INSERT INTO taken VALUES (NULL), (2);
SELECT n FROM seat WHERE n NOT IN (SELECT n FROM taken);
