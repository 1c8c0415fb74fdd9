-- NaN sorts after every number.
-- right rows: (1) (3)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE lap (id INTEGER, seconds DOUBLE);
INSERT INTO lap VALUES (1, 9.5), (2, 'NaN'), (3, 4.5), (4, NULL);
SELECT id FROM lap QUALIFY row_number() OVER (ORDER BY seconds) <= 2;
