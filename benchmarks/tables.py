"""One seeded table of sales in each row format. Its size is that of the CSV file."""

import itertools

import fastavro
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

STORES = 10_000
BYTES_A_ROW = 96.7
ROWS_AT_ONCE = 250_000
NOTES = [
    "",
    "paid by card at the till",
    "gift, wrapped and sent on",
    "ordered online and collected",
    "returned, in part",
]


class Sales:
    def __init__(self, size):
        self._count = max(int(size / BYTES_A_ROW), 1)
        self._cents, self._stores = 0, set()

    def __iter__(self):
        random = np.random.default_rng(5)

        def drawn(choices, count):
            return choices.take(random.integers(0, len(choices), count))

        stores = pa.array(f"store-{number:05}" for number in range(STORES))
        days = pa.array(map(str, np.arange("2020-01-01", "2025-01-01", dtype="datetime64[D]")))
        customers = pa.array(f"customer{number}@example.com" for number in range(500_000))
        products = pa.array(f"SKU-{number:06}" for number in range(50_000))
        for start in range(0, self._count, ROWS_AT_ONCE):
            count = min(ROWS_AT_ONCE, self._count - start)
            columns = {
                "id": np.arange(start, start + count),
                "day": drawn(days, count),
                "store": drawn(stores, count),
                "customer": drawn(customers, count),
                "product": drawn(products, count),
                "quantity": random.integers(1, 20, count),
                "cents": random.integers(1, 100_000, count),
                "note": drawn(pa.array(NOTES), count),
            }
            self._cents += int(columns["cents"].sum())
            self._stores.update(columns["store"].unique().to_pylist())
            yield pa.table(columns)

    def totals(self):
        return [self._cents, len(self._stores)]


def joined(*pieces):
    """The text of all rows, each of which is its `pieces` end to end."""
    texts = [piece if isinstance(piece, str) else piece.cast(pa.string()) for piece in pieces]
    return "".join(pc.binary_join_element_wise(*texts, "").to_pylist())


def sales_csv(size, folder):
    sales = Sales(size)
    with open(folder / "sales.csv", "w") as file:
        for table in sales:
            if not file.tell():
                file.write(",".join(table.column_names) + "\n")
            *plain, note = table.columns
            quote = pc.if_else(pc.match_substring(note, ","), '"', "")
            file.write(joined(*itertools.chain(*((column, ",") for column in plain)), quote, note, quote, "\n"))
    return sales.totals()


def sales_jsonl(size, folder):
    sales = Sales(size)
    with open(folder / "sales.jsonl", "w") as file:
        for table in sales:
            pieces = []
            for name, column in zip(table.column_names, table.columns, strict=True):
                quote = '"' if column.type == pa.string() else ""
                pieces += ["," if pieces else "{", f'"{name}":{quote}', column, quote]
            file.write(joined(*pieces, "}\n"))
    return sales.totals()


def sales_parquet(size, folder):
    sales = Sales(size)
    tables = iter(sales)
    first = next(tables)
    with pq.ParquetWriter(folder / "sales.parquet", first.schema) as writer:
        for table in itertools.chain([first], tables):
            writer.write_table(table)
    return sales.totals()


def sales_avro(size, folder):
    sales = Sales(size)
    kinds = {field.name: "string" if field.type == pa.string() else "long" for field in next(iter(Sales(1))).schema}
    schema = {"type": "record", "name": "Sale", "fields": [{"name": name, "type": kinds[name]} for name in kinds]}
    with open(folder / "sales.avro", "wb") as file:
        fastavro.writer(file, schema, (row for table in sales for row in table.to_pylist()), sync_interval=64_000)
    return sales.totals()
