-- No value is both above and equal to another.
-- right rows: none
-- wrong on: 1.2.0 1.3.0
CREATE TABLE lamp (level INTEGER, lit BOOLEAN);
INSERT INTO lamp VALUES (1, true);
CREATE TABLE fuse (amps INTEGER);
INSERT INTO fuse VALUES (9);
SELECT level, amps FROM lamp JOIN fuse ON lit > level AND amps > level AND level < 50 AND lit = level;
