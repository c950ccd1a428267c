CREATE MATERIALIZED VIEW sales.daily
COMMENT 'Revenue by day'
TBLPROPERTIES (millrace.tags = 'report')
AS SELECT ordered, count(*) AS orders, sum(amount) AS revenue FROM paid GROUP BY ALL;

CREATE MATERIALIZED VIEW sales.monthly
COMMENT 'Revenue by month'
TBLPROPERTIES (millrace.tags = 'report')
AS SELECT year(ordered) AS year, month(ordered) AS month,
  count(DISTINCT customer_id) AS buyers, sum(amount) AS revenue
FROM paid
GROUP BY ALL;

CREATE MATERIALIZED VIEW sales.by_customer
PARTITIONED BY (country)
COMMENT 'What each customer has spent'
TBLPROPERTIES (millrace.tags = 'report')
AS SELECT customer_id, name, country, count(*) AS orders, sum(amount) AS total, max(ordered) AS last_order
FROM paid LEFT JOIN customers.current USING (customer_id)
GROUP BY ALL;

CREATE MATERIALIZED VIEW products.best_sellers
COMMENT 'The products that earn most in each category'
TBLPROPERTIES (millrace.tags = 'report', millrace.param.top = 3)
AS SELECT category, product, sum(quantity) AS sold, sum(amount) AS revenue,
  rank() OVER (PARTITION BY category ORDER BY revenue DESC) AS place
FROM paid
GROUP BY category, product
QUALIFY place <= :top;

CREATE MATERIALIZED VIEW products.outcomes
COMMENT 'How the orders of each product ended'
TBLPROPERTIES (millrace.tags = 'report')
AS SELECT product_id,
  count_if(status = 'paid') AS paid,
  count_if(status = 'cancelled') AS cancelled,
  count_if(status = 'refunded') AS refunded
FROM sales.orders
GROUP BY ALL;

CREATE MATERIALIZED VIEW customers.without_kettle
COMMENT 'Customers who have not bought a kettle, for the next newsletter'
AS SELECT customer_id, name, country
FROM customers.current c
WHERE NOT EXISTS (SELECT * FROM paid WHERE customer_id = c.customer_id AND product LIKE '%kettle%');
