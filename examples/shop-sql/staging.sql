-- The shop example in SQL. It gives the same tables as Shop.java.

CREATE STREAMING TABLE sales.orders (
  PRIMARY KEY (order_id),
  CONSTRAINT positive_quantity CHECK (quantity > 0)
)
COMMENT 'Every order; each run reads only the new files'
TBLPROPERTIES (
  millrace.tags = 'staging',
  millrace.check.positive_quantity = 'quarantine rejects.orders'
)
AS SELECT * EXCEPT (status), lower(status) AS status FROM STREAM raw_orders;

CREATE STREAMING TABLE customers.current
COMMENT 'The latest details of each customer'
TBLPROPERTIES (
  millrace.tags = 'staging',
  millrace.mode = 'merge',
  millrace.keys = 'customer_id',
  millrace.orderBy = 'updated'
)
AS SELECT * FROM STREAM raw_customers;

CREATE TEMPORARY VIEW paid
COMMENT 'Paid orders with their amounts; not stored'
AS SELECT *, CAST(price * quantity AS DECIMAL(12, 2)) AS amount
FROM sales.orders JOIN raw_products USING (product_id)
WHERE status = 'paid';
