-- CASE keeps the cast from the row on which it would fail.
-- right rows: (5) (NULL)
-- wrong on: 4.1.2
CREATE TABLE event (counted BOOLEAN, body VARIANT);
INSERT INTO event VALUES (true, parse_json('{"n": 5}')), (false, parse_json('{"n": "many"}'));
SELECT CASE WHEN counted THEN variant_get(body, '$.n', 'int') END AS n FROM event;
