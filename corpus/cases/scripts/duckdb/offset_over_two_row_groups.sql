-- OFFSET with no LIMIT keeps the rows of every row group.
-- right rows: (124997)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE page AS SELECT i FROM range(125000) r(i);
SELECT count(*) FROM (SELECT i FROM page ORDER BY i OFFSET 3);
