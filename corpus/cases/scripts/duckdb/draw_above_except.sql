-- A table less itself is empty, whatever is drawn.
-- right rows: none
-- wrong on: 1.2.0 1.3.0 1.4.4 1.5.0 1.5.1 2.0.0
CREATE TABLE ball (n INTEGER);
INSERT INTO ball VALUES (10), (20), (30), (40), (50);
SELECT n FROM (SELECT n FROM ball EXCEPT SELECT n FROM ball) WHERE random() < 0.5;
