-- planfuzz case, format 1
-- target: builtin
-- fires: push_down_semi_anti_join
-- expected: 1 row
--   ('north', 2)

-- EXISTS reads only the grouping key, so it can run before the rows are counted.
CREATE TABLE parcel (id INT, depot INT);
INSERT INTO parcel VALUES (1, 5), (2, 5), (3, 6), (4, NULL);
CREATE TABLE depot (id INT, zone VARCHAR);
INSERT INTO depot VALUES (5, 'north'), (6, 'south');
CREATE TABLE served (zone VARCHAR);
INSERT INTO served VALUES ('north');

SELECT *
FROM (SELECT d.zone, count(*) FROM parcel p LEFT JOIN depot d ON p.depot = d.id GROUP BY d.zone) z
WHERE EXISTS (SELECT 1 FROM served s WHERE s.zone = z.zone);
