CREATE TABLE t (id INT PRIMARY KEY, s SMALLINT, i INT, b BIGINT, d DOUBLE, m DECIMAL(10,2), v VARCHAR, dt DATE, ok BOOLEAN);
INSERT INTO t VALUES
  (1, 1, 10, 4000000000000000, 0.5, 1.25, 'pear', '2024-01-31', true),
  (2, 32767, 10, 4000000000000000, -2.25, -3.50, 'Pear', '2024-02-29', false),
  (3, -4, 7, -9, 8, 10.00, '', '1999-12-31', NULL),
  (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
CREATE TABLE u (id INT NOT NULL, i BIGINT, w VARCHAR);
INSERT INTO u VALUES (1, 10, 'a'), (1, 7, 'b'), (3, NULL, 'c'), (5, 2, NULL);
CREATE TABLE odd (k TINYINT, "Größe x" INT, n VARCHAR COLLATE NOCASE, st STRUCT(p INT, "Q" STRUCT(r VARCHAR)), l INT[], ts TIMESTAMP,
  va VARIANT, f FLOAT, na VARCHAR COLLATE NOACCENT, far DATE);
INSERT INTO odd VALUES
  (127, 1, 'Fig', {'p': 1, 'Q': {'r': 'x'}}, [1, 2], '2024-01-31 10:00:00.25',
    {'a': 1, 'b': {'c': 2.5}, 'T': 'text', 'l': [1, 2], 'd': DATE '2020-01-02'}::VARIANT, 0.1, 'é', 'infinity'),
  (-1, 2, 'fig', NULL, [], NULL, 7::VARIANT, NULL, NULL, NULL),
  (NULL, 3, 'Date', {'p': NULL, 'Q': NULL}, NULL, '2024-01-31', NULL, NULL, NULL, NULL);
CREATE VIEW tens (ten) AS SELECT id, v FROM t WHERE i = 10;
CREATE SCHEMA other;
CREATE TABLE other.elsewhere AS SELECT 5 AS e;
CREATE SEQUENCE seq;
CREATE MACRO len(x) AS 42;
COPY (SELECT id, v FROM t) TO 'plain.parquet';
COPY (SELECT id, i FROM u) TO 'parts' (FORMAT parquet, PARTITION_BY (id));
COPY u TO 'u.csv';
