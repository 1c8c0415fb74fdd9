CREATE TABLE customers (id INTEGER, region INTEGER, name VARCHAR COLLATE NOCASE, score DOUBLE, joined DATE);
CREATE TABLE orders (id INTEGER, customer_id INTEGER, product_id INTEGER, qty INTEGER, price DOUBLE, status VARCHAR);
CREATE TABLE products (id INTEGER, category INTEGER, title VARCHAR, weight INTEGER, old_weight INTEGER);
CREATE TABLE shipments (id INTEGER, order_id INTEGER, depot INTEGER, days INTEGER);
CREATE TABLE banned (id INTEGER, name VARCHAR COLLATE NOCASE, why VARCHAR);
INSERT INTO customers SELECT i, i % 7, 'Name' || i, CASE WHEN i % 97 = 5 THEN 'NaN'::DOUBLE ELSE i * 0.37 END, DATE '2020-01-01' + i::INT FROM range(1000) r(i);
INSERT INTO orders SELECT i, i * 7 % 1000, i * 13 % 1000, i % 9, i * 1.1, ['new','paid','sent'][1 + i % 3] FROM range(1000) r(i);
INSERT INTO products SELECT i, i % 11, 't' || i, i % 50, CASE WHEN i % 31 = 3 THEN NULL ELSE i % 40 END FROM range(1000) r(i);
INSERT INTO shipments SELECT i, i * 3 % 1000, i % 5, i % 14 FROM range(1000) r(i);
INSERT INTO banned SELECT i, 'name' || (i * 9), 'x' FROM range(1000) r(i);

-- A report in which one CTE meets a fault of DuckDB 2.0.0.
WITH flagged AS (
  SELECT name AS k FROM (SELECT name FROM customers EXCEPT SELECT name FROM banned) x WHERE ascii(name) = 78
),
order_lines AS (
  SELECT
    o.id AS order_id,
    o.customer_id,
    o.qty,
    o.qty * o.price AS amount,
    p.category,
    regexp_replace(p.title, 't', 'T') AS title,
    CASE
      WHEN o.status = 'new' THEN 0
      WHEN o.status = 'paid' THEN 1
      ELSE 2
    END AS stage
  FROM orders o
  JOIN products p
    ON p.id = o.product_id
  WHERE o.qty BETWEEN 1 AND 8
    AND p.weight < 48
    AND (o.status <> 'void' OR o.price > 5)
),
delivery AS (
  SELECT
    s.order_id,
    count(*) AS parcels,
    max(s.days) AS slowest,
    min(s.depot) AS depot
  FROM shipments s
  WHERE s.days >= 0
  GROUP BY s.order_id
  HAVING count(*) < 10
),
per_customer AS (
  SELECT
    l.customer_id,
    count(*) AS orders,
    sum(l.qty) AS units,
    sum(l.amount) AS spent,
    max(l.stage) AS stage,
    max(l.title) AS title,
    coalesce(max(d.slowest), 0) AS slowest,
    coalesce(sum(d.parcels), 0) AS parcels
  FROM order_lines l
  LEFT JOIN delivery d
    ON d.order_id = l.order_id
  GROUP BY l.customer_id
),
regions AS (
  SELECT
    region,
    count(*) AS members,
    min(joined) AS since
  FROM customers
  GROUP BY region
),
ranked AS (
  SELECT
    c.id,
    c.region,
    pc.orders,
    pc.units,
    pc.spent,
    pc.title,
    pc.slowest,
    r.members,
    rank() OVER (
      PARTITION BY c.region
      ORDER BY pc.units DESC
    ) AS place
  FROM customers c
  JOIN per_customer pc
    ON pc.customer_id = c.id
  JOIN regions r
    ON r.region = c.region
  JOIN flagged f
    ON f.k = c.name
  WHERE c.joined >= DATE '2020-01-01'
    AND pc.parcels >= 0
    AND NOT EXISTS (
      SELECT 1
      FROM banned b
      WHERE b.id = c.id
        AND b.why = 'fraud'
    )
)
SELECT
  region,
  count(*) AS customers,
  sum(orders) AS orders,
  sum(units) AS units,
  sum(spent) AS spent,
  max(title) AS title,
  max(slowest) AS slowest,
  min(place) AS best,
  max(members) AS members
FROM ranked
WHERE place <= 500
GROUP BY region
ORDER BY customers DESC, region
LIMIT 5;
