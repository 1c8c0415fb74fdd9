-- A value is distinct from NULL, and NULL is not.
-- right rows: (NULL)
-- wrong on: 1.2.0 1.3.0 1.4.4
CREATE TABLE vote (pick INTEGER);
INSERT INTO vote VALUES (NULL), (2);
CREATE TABLE blank (pick INTEGER);
INSERT INTO blank VALUES (NULL);
SELECT pick FROM vote v WHERE NOT EXISTS (SELECT 1 FROM blank b WHERE b.pick IS DISTINCT FROM v.pick);
