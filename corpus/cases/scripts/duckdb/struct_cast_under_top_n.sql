-- A cast matches the fields of a struct by name.
-- right rows: ('8')
-- wrong on: 1.5.0 1.5.1
CREATE TABLE pin (at_ STRUCT(id INTEGER, spot STRUCT(x INTEGER, y INTEGER)));
INSERT INTO pin VALUES ({'id': 100, 'spot': {'x': 7, 'y': 8}}), ({'id': 200, 'spot': {'x': 3, 'y': 4}});
SELECT (at_.spot::STRUCT(y VARCHAR, x VARCHAR)).y FROM pin ORDER BY at_.id LIMIT 1;
