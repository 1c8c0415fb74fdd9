-- With one side NULL, the spelled-out null-safe equality is NULL, not false.
-- right rows: (NULL)
-- wrong on: 1.2.0 1.3.0 1.4.4 1.5.0 1.5.1
CREATE TABLE edit (old INTEGER, new INTEGER);
INSERT INTO edit VALUES (NULL, 2);
SELECT old = new OR (old IS NULL AND new IS NULL) FROM edit;
