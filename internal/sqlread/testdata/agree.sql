-- Queries on schema.sql, one a line. Each must bind, and DuckDB's answer or error must be a legal one.

-- Numbers
SELECT s + 1 FROM t WHERE id <> 2
SELECT s + 1 FROM t
SELECT s + 100000, s + (1 + 1), s + i, -s, +s, abs(s), i // 3, i % -4, i / 4, mod(s, 3), d // 2 FROM t
SELECT m + 1, 1 - m, m * m, m * i, m * 1.5, m / 4, m + d, -m, .5, 00.50, 1., 1e3, 1_000, floor(d), floor(i) FROM t
SELECT sum(b) * 100, sum(i) + 1, sum(i) // 2, sum(i) / 2, sum(i) * 1.5, -sum(s), sum(m), avg(m), avg(i), sum(d) FROM t
SELECT sum(i) * 1000000000 > max(b), coalesce(sum(i), 0), CAST(sum(i) AS VARCHAR), sum(NULL), min(NULL), count(NULL) FROM t
SELECT i + NULL, NULL + NULL, m * NULL, NULL, -NULL, v || NULL, NULL = NULL, NOT NULL FROM t
SELECT m = 10, m > 1.249, i < 7.5, s = 100000, b = 4e15, i IN (7, 9.5, NULL), i BETWEEN 6.9 AND '9', i NOT BETWEEN 8 AND d FROM t
SELECT ok < 2, ok = id, i = '10', '7' < i, m = '1.251', id FROM t WHERE id
SELECT CAST(d AS INT), CAST(m AS INT), m::DECIMAL(4,1), d::TEXT, m::STRING, ok::INT, i::BOOL, TRY_CAST(v AS INT), TRY_CAST(b AS INT4) FROM t
SELECT 'NaN'::DOUBLE > 1e308, '-inf'::DOUBLE, '1.5'::INT, ' 12 '::BIGINT, 1::DECIMAL, 'yes'::BOOLEAN, -9223372036854775808
SELECT CAST('x' AS INT)
SELECT i // 0 FROM t
SELECT k + 1000, k = 127, coalesce(k, 5), sum(k) OVER (), k::VARCHAR FROM odd

-- Conditionals
SELECT CASE WHEN ok THEN 1 ELSE s END + 1 FROM t
SELECT CASE WHEN ok THEN 1 WHEN NOT ok THEN s END + 1, CASE i WHEN 10 THEN m WHEN 7 THEN 0 END, if(ok, 'a', NULL) FROM t
SELECT coalesce(s, 1), coalesce(i, m), coalesce(m, d), coalesce(i, '1'), coalesce(i), ifnull(v, 'none'), coalesce(ok, 5) FROM t
SELECT nullif(i, 10), nullif(i, d), nullif(s, 1.0), nullif(1, s), nullif(v, ''), nullif((SELECT max(id) FROM u), 5.5) FROM t
SELECT ok IS TRUE, ok IS NOT TRUE, ok IS FALSE, i IS NOT FALSE, ok IS UNKNOWN, i IS DISTINCT FROM 10, s IS NOT DISTINCT FROM NULL FROM t

-- Text and time
SELECT v || i, upper(v), lcase(v), length(v), substr(v, 2), substring(v FROM 2 FOR 2), concat(v, NULL, i), chr(233) FROM t
SELECT v LIKE 'p%', v NOT LIKE '_ear', v ILIKE 'P%', v NOT ILIKE 'p%', 'it''s; -- /* ok' FROM t
SELECT dt + 1, 1 + dt, dt - s, dt + INTERVAL 2 DAY, year(dt), extract(MONTH FROM dt), date_part('days', dt), dt > '2024-02-01' FROM t
SELECT DATE '2024-01-31' + INTERVAL '1' MONTH, DATE '2024-02-29' - INTERVAL 1 YEAR, TIMESTAMP '2024-01-31 10:00:00.5'
SELECT ts = DATE '2024-01-31', ts::DATE, ts::VARCHAR, ts < '2024-01-31 10:00:00.3', coalesce(ts, DATE '2000-01-01') FROM odd

-- Collations
SELECT n = 'FIG', n IN ('FIG'), n LIKE 'F%', upper(n) = 'fig', n || '' = 'FIG', n::VARCHAR = 'FIG', decode(encode(n)) = 'fig' FROM odd
SELECT count(DISTINCT n), min(n) = 'DATE', string_agg(n, '' ORDER BY "größe X") = 'figfigdate' FROM odd
SELECT count(*) FROM (SELECT 'FIG' UNION SELECT n FROM odd)
SELECT v FROM t WHERE v COLLATE NOCASE = 'PEAR'
SELECT v AS x FROM t ORDER BY x COLLATE NOCASE, id DESC
SELECT 'FIG' IN (SELECT n FROM odd), substring(n, 1, 1) = 'f' FROM odd

-- Structs, lists and variants
SELECT st.P, odd.st.q.r, st['p'], (st).q, struct_extract(st, 'p'), st IS NULL, st::STRUCT(p VARCHAR, z INT) FROM odd
SELECT {'a': i, 'b': NULL}, struct_pack(x := v).x, [i, 1.5], ARRAY[1, NULL], CAST([] AS DATE[]), {'a': NULL}::STRUCT(a DATE) FROM t
SELECT k, unnest(l) + 1 FROM odd
SELECT k, x FROM odd, unnest(l) e(x)
SELECT k, x FROM odd LEFT JOIN unnest(l) e(x) ON true
SELECT id FROM t WHERE i = ANY ([7, 8])
SELECT va.a::INT, va['T']::VARCHAR, va.b.c::DOUBLE, va.d::DATE, TRY_CAST(va['T'] AS INT), TRY_CAST(va AS INT), va.t::INT, va IS NULL FROM odd
SELECT va['T']::INT FROM odd

-- Names
SELECT i + 1 AS i, i + 1 AS j, j + 1 FROM t WHERE j = 11
SELECT -id AS id FROM t ORDER BY id
SELECT -id AS id FROM t ORDER BY id + 0
SELECT -id AS x FROM t ORDER BY x + 0
SELECT -i AS i FROM t GROUP BY i HAVING i = 10
SELECT sum(i) + 5 AS i FROM t HAVING i = 32
SELECT -id AS id FROM t QUALIFY id = row_number() OVER (ORDER BY t.id)
SELECT (SELECT i AS j), (SELECT 5 AS i WHERE i = 5), (SELECT max(i) FROM u WHERE id = t.id) FROM t
SELECT (SELECT x FROM (SELECT 5 AS s, s AS x)), (SELECT count(*) AS s FROM u HAVING s = 4), (SELECT -id AS s FROM u ORDER BY s + 0 LIMIT 1) FROM t
SELECT st.p FROM (SELECT {'p': -id} AS st, id AS p FROM t) ORDER BY p
SELECT (st).p FROM (SELECT {'p': -id} AS st, id AS p FROM t) ORDER BY p
SELECT (SELECT p FROM (SELECT (st).p, st['q'] FROM (SELECT {'p': 1, 'q': 2} AS st))), (SELECT q FROM (SELECT {'q': 2}['q'])) FROM (SELECT 8 AS p, 9 AS q)
SELECT (SELECT p FROM (SELECT st.p FROM (SELECT {'p': 1} AS st))) FROM (SELECT 8 AS p)
SELECT (SELECT list FROM (SELECT t.id, w AS list FROM u ORDER BY id, w DESC LIMIT 1)) FROM t
SELECT u.i FROM t, u WHERE t.id = u.id ORDER BY i
SELECT DISTINCT ON (id) id % 2 AS id FROM t
SELECT -id AS id, row_number() OVER (ORDER BY id) AS n FROM t ORDER BY row_number() OVER (ORDER BY id + 0)
SELECT i % 2 AS i, count(*) FROM t GROUP BY i % 2 HAVING i = 0
SELECT -i AS i FROM t GROUP BY 1 HAVING i = -10
SELECT -i AS i FROM t GROUP BY t.i QUALIFY i = 10 AND count(*) OVER () > 0
SELECT -id AS id FROM t ORDER BY (id), +id
SELECT i AS id, id AS i FROM t UNION SELECT 0, 9 ORDER BY i
SELECT a_1, "A_2", col1 FROM (SELECT 1 a, 2 a, 3 a), (VALUES (4, 5)) v(x)
SELECT T.ID, main.t.i, Other.elsewhere.e FROM main.t, other.elsewhere
SELECT * EXCLUDE (b, t.d) REPLACE (i * 2 AS i) FROM t
SELECT y, x.* FROM u AS x(y)
FROM tens SELECT ten, tens.v
VALUES (1, 'a'), (2.5, NULL)
TABLE u
SELECT (SELECT max(col0 + 1) FROM (VALUES (1), (s))), (SELECT min(col0) FROM (VALUES (s), (1))) FROM t

-- Joins
SELECT * FROM t JOIN u USING (id)
SELECT *, t.i, u.* FROM u RIGHT JOIN t USING (i)
SELECT id, t.id, u.id, * FROM t FULL JOIN u USING (id)
SELECT * FROM t FULL JOIN u USING (id) FULL JOIN (VALUES (5), (9)) z(id) USING (id)
SELECT * FROM t FULL JOIN u USING (id) LEFT JOIN (VALUES (5), (9)) z(id) USING (id)
SELECT * FROM t LEFT JOIN u USING (id) RIGHT JOIN (VALUES (2), (9)) z(id) USING (id)
SELECT * FROM t JOIN (u RIGHT JOIN (VALUES (2), (1)) z(id) USING (id)) USING (id)
SELECT id, count(*) FROM t FULL JOIN u USING (id) GROUP BY id
SELECT * FROM t NATURAL LEFT JOIN u
SELECT * FROM t SEMI JOIN u USING (id)
SELECT id FROM t ANTI JOIN u ON t.i < u.i
SELECT t.id, x FROM t, (SELECT t.id + u.id AS x FROM u WHERE u.i = t.i)
SELECT t.id, n FROM t LEFT JOIN LATERAL (SELECT count(*) AS n FROM u WHERE u.id = t.id) ON n > 0
SELECT t.id, w FROM t ASOF LEFT JOIN u ON u.i <= t.i
SELECT t.id, w FROM t ASOF JOIN u USING (id, i)
SELECT x.w FROM (t JOIN u ON t.id = u.id) x

-- Aggregates and windows
SELECT i % 2 AS parity, parity + 1, count(*), count(DISTINCT i), sum(s) FILTER (WHERE ok) FROM t GROUP BY parity
SELECT t.i, bool_and(ok), bool_or(ok), string_agg(v ORDER BY id DESC) FROM t GROUP BY 1, i ORDER BY max(id)
SELECT i, 5, i + 1, max(s) + 1 FROM t GROUP BY ALL
SELECT i, ok, i + 1, count(*) FROM t GROUP BY CUBE (i, ok), GROUPING SETS ((i + 1), ())
SELECT i, i + b FROM t GROUP BY ROLLUP (i, b, i::BIGINT)
SELECT 5 AS k, 5, count(*) FROM t GROUP BY ROLLUP (k)
SELECT 1 FROM t WHERE false GROUP BY ()
SELECT 1 FROM t HAVING true
SELECT i, (SELECT count(*) FROM u WHERE u.i = t.i) FROM t GROUP BY i
SELECT (SELECT sum(u.id + t.id) FROM u) FROM t
SELECT st.p, count(*) FROM odd GROUP BY st
SELECT st.p, count(*) FROM odd GROUP BY st.p
SELECT i, sum(count(*)) OVER (ORDER BY i DESC), rank() OVER w, dense_rank() OVER w FROM t GROUP BY i WINDOW w AS (ORDER BY i NULLS FIRST)
SELECT lag(i) OVER w, lead(i, 2, 1.5) OVER w, lag(i, -1) OVER w, ntile(3) OVER w, nth_value(v, 2) OVER w, cume_dist() OVER w FROM t WINDOW w AS (ORDER BY id)
SELECT sum(id) OVER (ORDER BY id ROWS 1 PRECEDING), sum(id) OVER (ORDER BY i RANGE BETWEEN 3 PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM t
SELECT count(*) OVER (ORDER BY i GROUPS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING), count(i) FILTER (WHERE ok) OVER (PARTITION BY i) FROM t
SELECT id, row_number() OVER (PARTITION BY i ORDER BY id DESC) AS n FROM t QUALIFY n = 1

-- Order, limits and sets
SELECT v FROM t ORDER BY i DESC, id LIMIT 1 + 1 OFFSET 1
SELECT i + 1 FROM t ORDER BY -id LIMIT ALL
SELECT i, id FROM t ORDER BY ALL DESC NULLS FIRST
SELECT i, id FROM t ORDER BY #2 DESC OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY
SELECT DISTINCT i + 1 FROM t ORDER BY t.i + 1
SELECT DISTINCT ON (i) id FROM t ORDER BY i, id DESC
SELECT s FROM t UNION ALL SELECT NULL UNION ALL SELECT 1.5 ORDER BY s
SELECT i FROM t INTERSECT ALL SELECT i FROM u UNION SELECT 2 EXCEPT SELECT 7 ORDER BY 1 LIMIT 1
(SELECT id FROM t ORDER BY id DESC LIMIT 1) UNION ALL (SELECT id FROM u ORDER BY id LIMIT 1)

-- Subqueries and CTEs
SELECT i IN (SELECT i FROM u), i > ALL (SELECT id FROM u), m < ANY (SELECT i FROM u), (id, i) IN (SELECT id, i FROM u WHERE i > 0) FROM t WHERE i > 0
SELECT (SELECT id FROM u)
WITH t AS (SELECT id + 1 AS id FROM t), unused AS (SELECT 'x'::INT) SELECT * FROM t, (WITH t AS (SELECT max(id) FROM t) FROM t) x
WITH t(x) AS MATERIALIZED (SELECT 1, 2 AS y) SELECT x, y, ten FROM t, tens
SELECT (WITH c AS (SELECT i FROM u WHERE u.id = t.id) SELECT max(a.i + b.i) FROM c a, c b) FROM t
WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1.4 FROM c WHERE n < 4) SELECT * FROM c
WITH RECURSIVE c AS (SELECT 0 AS n UNION SELECT (n + 1) % 3 FROM c), e AS (SELECT 1 UNION SELECT 1) SELECT * FROM c, e
SELECT count(*) FROM t WHERE random() < 0.5

-- Files and table functions
SELECT * FROM range(3) r(n), generate_series(1, 5, 2)
SELECT plain.v FROM 'plain.parquet' WHERE id > 1
SELECT * FROM read_parquet('parts/*/*.parquet') WHERE id = 1
SELECT w FROM read_csv('u.csv', header = true)
