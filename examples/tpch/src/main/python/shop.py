"""The shop example in pandas. Arguments: its data folder, and a folder for the results as JSON Lines."""

import sys
from pathlib import Path

import pandas as pd

data, export = map(Path, sys.argv[1:])


def read(folder, **options):
    files = sorted((data / folder).glob("*.csv"))
    return pd.concat((pd.read_csv(file, **options) for file in files), ignore_index=True)


def write(name, frame):
    frame.to_json(export / f"{name}.jsonl", orient="records", lines=True)


orders = read("orders")
orders["status"] = orders.status.str.lower()
bad = orders.quantity <= 0
write("rejects", orders[bad].assign(failed_checks="positive_quantity"))
orders = orders[~bad]
assert orders.order_id.notna().all() and orders.order_id.is_unique
write("orders", orders)

# NA is a country here.
customers = read("customers", dtype={"postcode": str}, keep_default_na=False)
customers = customers.sort_values("updated").drop_duplicates("customer_id", keep="last")
write("customers", customers)

paid = orders[orders.status == "paid"].merge(pd.read_csv(data / "products.csv"), on="product_id")
paid["amount"] = (paid.price * paid.quantity).round(2)
write("daily", paid.groupby("ordered", as_index=False).agg(orders=("amount", "size"), revenue=("amount", "sum")))

day = pd.to_datetime(paid.ordered).dt
months = paid.assign(year=day.year, month=day.month).groupby(["year", "month"], as_index=False)
write("monthly", months.agg(buyers=("customer_id", "nunique"), revenue=("amount", "sum")))

buyers = paid.merge(customers, how="left", on="customer_id")
buyers = buyers.groupby(["customer_id", "name", "country"], as_index=False, dropna=False)
write("by_customer", buyers.agg(orders=("amount", "size"), total=("amount", "sum"), last_order=("ordered", "max")))

sellers = paid.groupby(["category", "product"], as_index=False).agg(sold=("quantity", "sum"), revenue=("amount", "sum"))
sellers["place"] = sellers.groupby("category").revenue.rank(method="min", ascending=False)
write("best_sellers", sellers[sellers.place <= 3])

outcomes = pd.crosstab(orders.product_id, orders.status).reindex(columns=["paid", "cancelled", "refunded"], fill_value=0)
write("outcomes", outcomes.reset_index())

with_kettle = customers.customer_id.isin(paid[paid["product"].str.contains("kettle")].customer_id)
write("without_kettle", customers.loc[~with_kettle, ["customer_id", "name", "country"]])
