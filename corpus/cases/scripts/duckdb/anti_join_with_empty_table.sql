-- An anti join with an empty table keeps every row.
-- right rows: (4)
-- wrong on: 1.2.0 1.3.0
CREATE TABLE seat (row_no INTEGER);
INSERT INTO seat VALUES (4);
CREATE TABLE closed (from_row INTEGER);
SELECT row_no FROM seat ANTI JOIN closed ON row_no < from_row;
