warehouse: warehouse
sources:
  raw_orders: ../shop/data/orders
  raw_customers: ../shop/data/customers
  raw_products: {path: ../shop/data/products.csv, schema: {price: "decimal(8,2)"}}
