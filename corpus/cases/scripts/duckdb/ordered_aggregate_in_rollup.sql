-- The total row still needs the aggregate's order.
-- right rows: ('b') ('b-y') ('y')
-- wrong on: 1.2.0 1.3.0
CREATE TABLE tag (label VARCHAR);
INSERT INTO tag VALUES ('y'), ('b');
SELECT string_agg(label, '-' ORDER BY label) FROM tag GROUP BY ROLLUP (label);
