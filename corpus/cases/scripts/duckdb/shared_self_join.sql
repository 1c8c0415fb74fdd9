-- Two arms share a join, in which two copies of a table stay apart.
-- right rows: (1, 2, 0, 0) (1, 2, 5, 7)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE town (id INTEGER, size INTEGER);
INSERT INTO town VALUES (1, 5), (2, 7);
CREATE VIEW road AS SELECT a.id AS small, b.id AS big FROM town a, town b WHERE a.size < b.size;
SELECT small, big, 0, 0 FROM road JOIN town s ON s.id = small JOIN town l ON l.id = big WHERE s.size < l.size
UNION ALL
SELECT small, big, s.size, l.size FROM road JOIN town s ON s.id = small JOIN town l ON l.id = big WHERE s.size < l.size;
