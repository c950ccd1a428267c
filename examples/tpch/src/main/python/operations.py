"""The six operations in pandas or Polars. Arguments: the library, the runs, lineitem.csv and orders.csv."""

import statistics
import sys
import time

COLUMNS = ["l_orderkey", "l_partkey", "l_quantity", "l_extendedprice", "l_returnflag", "l_linestatus", "l_shipdate"]
ORDERS = ["o_orderkey", "o_custkey", "o_totalprice"]
FIRST_ROWS = 1000

library, runs, lineitem_csv, orders_csv = sys.argv[1:]


def measure(name, work, numbers):
    """Times work by the rule of Stopwatch.java, and prints the line that Measurements.java reads."""
    timed, warmed, run = [], 0, 0
    while len(timed) < int(runs):
        result = None
        started = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - started
        if seconds >= 10 or warmed >= 1 or run >= 5:
            timed.append(seconds)
        warmed += seconds
        run += 1
    rows, sums = len(result), numbers(result)
    if name == "sort":
        rows += FIRST_ROWS
        sums += numbers(result[["l_extendedprice"]].head(FIRST_ROWS))
    print("measured", name, statistics.median(timed), rows, *sums, sep="\t")
    return result


def with_pandas():
    import pandas as pd

    def numbers(frame):
        return frame.select_dtypes("number").sum().tolist()

    def group(keys):
        return lineitem.groupby(keys, as_index=False).agg({"l_quantity": "sum", "l_extendedprice": "mean"})

    dates = ["l_shipdate", "l_commitdate", "l_receiptdate"]
    lineitem = measure("read CSV", lambda: pd.read_csv(lineitem_csv, parse_dates=dates), numbers)[COLUMNS]
    orders = pd.read_csv(orders_csv, usecols=ORDERS).rename(columns={"o_orderkey": "l_orderkey"})
    measure("filter", lambda: lineitem[(lineitem.l_quantity < 24) & (lineitem.l_returnflag == "N")], numbers)
    measure("group, few keys", lambda: group(["l_returnflag", "l_linestatus"]), numbers)
    measure("group, many keys", lambda: group("l_partkey"), numbers)
    measure("sort", lambda: lineitem.sort_values("l_extendedprice"), numbers)
    measure("join", lambda: lineitem.merge(orders, on="l_orderkey"), numbers)


def with_polars():
    import polars as pl

    def numbers(frame):
        return list(frame.select(pl.selectors.numeric()).sum().row(0))

    def group(keys):
        return lineitem.group_by(keys).agg(pl.col("l_quantity").sum(), pl.col("l_extendedprice").mean())

    lineitem = measure("read CSV", lambda: pl.read_csv(lineitem_csv, try_parse_dates=True), numbers)[COLUMNS]
    orders = pl.read_csv(orders_csv, columns=ORDERS)
    measure("filter", lambda: lineitem.filter(pl.col("l_quantity") < 24, pl.col("l_returnflag") == "N"), numbers)
    measure("group, few keys", lambda: group(["l_returnflag", "l_linestatus"]), numbers)
    measure("group, many keys", lambda: group("l_partkey"), numbers)
    measure("sort", lambda: lineitem.sort("l_extendedprice"), numbers)
    measure("join", lambda: lineitem.join(orders, left_on="l_orderkey", right_on="o_orderkey"), numbers)


{"pandas": with_pandas, "polars": with_polars}[library]()
