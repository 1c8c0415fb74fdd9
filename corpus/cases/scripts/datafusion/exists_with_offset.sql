-- OFFSET 1 asks for a second match.
-- right rows: (2)
-- wrong on: 44.0.0
CREATE TABLE buyer (id INT);
INSERT INTO buyer VALUES (1), (2);
CREATE TABLE visit (id INT);
INSERT INTO visit VALUES (1), (2), (2);
SELECT id FROM buyer WHERE EXISTS (SELECT 1 FROM visit WHERE visit.id = buyer.id LIMIT 3 OFFSET 1);
