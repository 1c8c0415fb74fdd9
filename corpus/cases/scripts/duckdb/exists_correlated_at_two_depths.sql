-- EXISTS reads the outer row both inside and above a derived table.
-- right rows: (2) (5)
-- wrong on: 1.2.0 1.3.0 1.4.4 1.5.0 1.5.1
CREATE TABLE box (width INTEGER, mass INTEGER);
INSERT INTO box VALUES (1, 40), (2, 50), (5, 60);
SELECT o.width FROM box o WHERE EXISTS (
  SELECT 1 FROM (SELECT o.mass AS mine, i.mass AS theirs FROM box i WHERE o.width > i.width) narrower
  WHERE narrower.theirs <> o.width);
