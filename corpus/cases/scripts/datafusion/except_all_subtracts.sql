-- EXCEPT ALL takes away one copy for each.
-- right rows: (1)
-- wrong on: 44.0.0 55.0.0
CREATE TABLE stock (part INT);
INSERT INTO stock VALUES (1), (1);
CREATE TABLE sold (part INT);
INSERT INTO sold VALUES (1);
SELECT part FROM stock EXCEPT ALL SELECT part FROM sold;
