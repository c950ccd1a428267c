-- So that the classes behind SQL are archived too.
CREATE STREAMING TABLE copies.orders (PRIMARY KEY (order_id), CONSTRAINT positive CHECK (quantity > -100))
COMMENT 'A copy'
TBLPROPERTIES (millrace.tags = 'copy', millrace.mode = 'append', millrace.check.positive = 'warn')
AS SELECT * EXCEPT (status), lower(status) AS status FROM STREAM raw_orders;

CREATE TEMPORARY VIEW ranked TBLPROPERTIES (millrace.param.top = 3) AS
WITH sold AS (
  SELECT product_id, name, count(*), count(DISTINCT year(ordered)) AS years,
    sum(CAST(price * quantity AS DECIMAL(12, 2))) AS revenue,
    count_if(status LIKE 'p%' OR quantity BETWEEN 1 AND 2) AS paid
  FROM copies.orders o LEFT JOIN raw_products USING (product_id)
  WHERE ordered < DATE '2030-01-01' + INTERVAL 1 DAY AND status IN ('paid', 'open')
    AND NOT EXISTS (SELECT 1 FROM raw_products p WHERE p.product_id = o.product_id AND p.price IS NULL)
  GROUP BY ALL
)
SELECT name, CASE WHEN revenue > (SELECT avg(revenue) FROM sold) THEN 1.5 END AS weight
FROM sold
QUALIFY rank() OVER (PARTITION BY years ORDER BY revenue DESC) <= :top
UNION ALL VALUES ('other', NULL)
ORDER BY 1
LIMIT 5;
