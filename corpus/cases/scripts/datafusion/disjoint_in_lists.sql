-- NULL is in neither list and outside neither.
-- right rows: (1)
-- wrong on: 44.0.0
CREATE TABLE die (id INT, face INT);
INSERT INTO die VALUES (1, 2), (2, NULL);
SELECT id FROM die WHERE NOT (face IN (1, 2, 3, 4) AND face IN (5, 6, 7, 8));
