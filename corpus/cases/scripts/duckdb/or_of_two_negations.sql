-- NULL is not true, so the first branch keeps the row.
-- right rows: (1)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE door (locked BOOLEAN);
INSERT INTO door VALUES (NULL);
SELECT count(*) FROM door WHERE NOT (locked IS TRUE) OR NOT (locked < true);
