-- UNNEST repeats keys that were distinct, so the join multiplies rows.
-- right rows: (3) (3) (3)
-- wrong on: 1.5.0 1.5.1
CREATE TABLE team (id INTEGER);
INSERT INTO team VALUES (3);
CREATE TABLE entry (team_id INTEGER);
INSERT INTO entry VALUES (3);
SELECT team.id FROM team
LEFT JOIN (SELECT team_id, unnest([1, 2, 3]) AS heat FROM (SELECT DISTINCT team_id FROM entry)) e ON e.team_id = team.id;
