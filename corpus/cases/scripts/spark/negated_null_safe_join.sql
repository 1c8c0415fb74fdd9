-- Under NOT, a comparison with one NULL stays unknown.
-- right rows: (1, 2)
-- wrong on: 4.1.2
CREATE TABLE was (a INT);
INSERT INTO was VALUES (NULL), (1);
CREATE TABLE became (b INT);
INSERT INTO became VALUES (2);
SELECT a, b FROM was JOIN became ON NOT (a = b OR (a IS NULL AND b IS NULL));
