-- Valid queries on schema.sql, each with words that its refusal must hold.
SELECT ascii(v) FROM t -- the function ascii
SELECT median(i) FROM t -- the function median
SELECT i, median(s) FROM t GROUP BY ALL -- median
SELECT nextval('seq') -- nextval
SELECT len(v) FROM t -- the macro len
SELECT v.upper() FROM t -- the qualified call v.upper
SELECT f FROM odd -- the type FLOAT
SELECT na FROM odd -- a collation
SELECT far FROM odd -- a value in row 1
SELECT va FROM odd -- VARIANT in the result
SELECT va.a IS NULL FROM odd -- not cast
SELECT k + k FROM odd -- TINYINT
SELECT [n] FROM odd -- a collation inside
SELECT l[1] FROM odd -- a subscript
SELECT st::STRUCT("P" INT) FROM odd -- a cast from STRUCT
SELECT TRY_CAST([v] AS INT[]) FROM t -- a cast from VARCHAR[]
SELECT unnest(l), unnest(l) FROM odd -- two UNNESTs
SELECT 99999999999999999999 -- outside BIGINT
SELECT INTERVAL 1 HOUR -- to_hours
SELECT t FROM t -- the table t used as a value
SELECT rowid FROM t -- rowid
SELECT COLUMNS('i.*') FROM t -- COLUMNS
SELECT * RENAME (id AS x) FROM u -- RENAME
SELECT list_transform(l, lambda x: x + 1) FROM odd -- a lambda
SELECT * FROM t USING SAMPLE 2 -- SAMPLE
SELECT * FROM t LIMIT 50% -- percentage
SELECT * FROM t LIMIT (SELECT 1) -- not a constant
SELECT * FROM t POSITIONAL JOIN u -- a positional join
SELECT * FROM u PIVOT (sum(i) FOR w IN ('a')) -- PIVOT
SELECT * FROM duckdb_tables() -- the table function duckdb_tables
SELECT * FROM information_schema.tables -- information_schema.tables
SELECT * FROM t, range(id) -- not constants
SELECT * FROM unnest([1]) WITH ORDINALITY -- WITH ORDINALITY
SELECT 1 AS a UNION BY NAME SELECT 2 AS b -- union by name
SELECT v FROM t UNION SELECT i FROM t -- a mix of VARCHAR and INTEGER
SELECT DISTINCT i FROM t ORDER BY id -- DISTINCT ordered by
SELECT (SELECT sum(t.i)) FROM t -- outer columns only
SELECT i, grouping(i) FROM t GROUP BY ROLLUP (i) -- grouping
SELECT lag(NULL, 1, i) OVER () FROM t -- a cast from INTEGER to NULL
SELECT lag(i IGNORE NULLS) OVER () FROM t -- IGNORE NULLS
SELECT sum(i) OVER (ORDER BY id ROWS id PRECEDING) FROM t -- a frame offset
SELECT i AS x, s AS x FROM t ORDER BY x -- two select items
SELECT (SELECT x FROM (SELECT 1 AS s, sum(s + id) AS x FROM u)) FROM t -- the alias s
SELECT sum(random()), sum(random()) FROM t -- volatile
SELECT nullif(random() < 0.5, true) -- volatile
SELECT CASE random() < 0.5 WHEN true THEN 1 WHEN false THEN 2 END -- volatile
WITH c AS NOT MATERIALIZED (SELECT random()) FROM c a, c b -- the CTE c
