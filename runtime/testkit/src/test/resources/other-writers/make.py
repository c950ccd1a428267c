"""Writes the files beside this script, with PyArrow and delta-rs. All hold the same rows."""
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import write_deltalake

HERE = Path(__file__).parent
NUMBERS = [1.0, float("nan"), -0.0, -0.0, 0.0, 0.0, float("nan"), float("nan"), None, 200.0]
MILLISECONDS = [0, 0, 1, 1, -1, -1, 2, None, 1000, 1001]


def rows(unit):
    times = pa.array(MILLISECONDS, pa.timestamp("ms"))
    return pa.table({
        "id": pa.array(range(len(NUMBERS)), pa.int64()),
        "x": pa.array(NUMBERS, pa.float64()),
        "f": pa.array(NUMBERS, pa.float32()),
        "at": times.cast(pa.timestamp(unit, "UTC")),
        "wall": times.cast(pa.timestamp(unit)),
    })


pq.write_table(rows("ms"), HERE / "milliseconds.parquet", row_group_size=2)
pq.write_table(rows("ns"), HERE / "nanoseconds.parquet", row_group_size=2)
pq.write_table(rows("ms"), HERE / "no-statistics.parquet", row_group_size=2, write_statistics=False)
pq.write_table(rows("ms"), HERE / "page-index.parquet", use_dictionary=False, write_page_index=True,
               write_batch_size=2, data_page_size=1)
shutil.rmtree(HERE / "delta-rs", ignore_errors=True)
for start in (0, 2, 4):
    write_deltalake(HERE / "delta-rs", rows("us").slice(start, 2 if start < 4 else None), mode="append")
