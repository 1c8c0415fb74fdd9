-- NOT IN against a NULL matches no pair.
-- right rows: (1, NULL) (NULL, 2) (NULL, NULL)
-- wrong on: 4.1.2
CREATE TABLE host (a INT);
INSERT INTO host VALUES (1);
CREATE TABLE guest (b INT);
INSERT INTO guest VALUES (2), (NULL);
SELECT a, b FROM host FULL JOIN guest ON 3 NOT IN (SELECT b FROM guest);
