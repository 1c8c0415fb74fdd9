-- EXCEPT cancels a row in another case before the filter sees either.
-- right rows: none
-- wrong on: 1.5.0 1.5.1 2.0.0
CREATE TABLE guest (name VARCHAR COLLATE NOCASE);
INSERT INTO guest VALUES ('Ada');
CREATE TABLE gone (name VARCHAR COLLATE NOCASE);
INSERT INTO gone VALUES ('ada');
SELECT name FROM (SELECT name FROM guest EXCEPT SELECT name FROM gone) WHERE ascii(name) = 65;
