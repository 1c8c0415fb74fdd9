-- A key that is written twice is one key.
-- right rows: (1, 10, 30) (2, 20, 30)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE room (floor_ INTEGER, door INTEGER, area INTEGER);
INSERT INTO room VALUES (0, 1, 10), (0, 2, 20);
SELECT door, sum(area) OVER (PARTITION BY door, floor_), sum(area) OVER (PARTITION BY floor_, floor_) FROM room;
