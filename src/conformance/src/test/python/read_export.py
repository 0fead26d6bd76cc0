"""Prints each table of an export as pyarrow reads it: a line for each column's type, then the rows as CanonicalRows has them."""

import json
import struct
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

NANOSECONDS = {"us": 1000, "ns": 1}
PARTITION_TYPES = {"DATE": pa.date32(), "INTEGER": pa.int32(), "BIGINT": pa.int64()}


def canonical(scalar: pa.Scalar) -> str:
    kind = scalar.type
    if not scalar.is_valid:
        return r"\N"
    if pa.types.is_list(kind):
        return "[" + ",".join(canonical(item) for item in scalar.values) + "]"
    if pa.types.is_struct(kind):
        time = scalar["time"].value * 1000 + scalar["nanoseconds"].as_py()
        return f"[{scalar['months']},{scalar['days']},{time}]"
    if pa.types.is_date(kind):
        return str(scalar.value)
    if pa.types.is_temporal(kind):
        return str(scalar.value * NANOSECONDS[kind.unit])
    value = scalar.as_py()
    if pa.types.is_floating(kind):
        return str(struct.unpack("q", struct.pack("d", value))[0])
    if pa.types.is_decimal(kind):
        digits = f"{value:f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if pa.types.is_boolean(kind):
        return str(value).lower()
    if pa.types.is_binary(kind):
        return value.hex()
    return str(value).replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")


def read(folder: Path, table: dict) -> pa.Table:
    path = folder / table["path"]
    if table["partitionColumn"] and table["rows"]:
        column = next(column for column in table["columns"] if column["name"] == table["partitionColumn"])
        schema = pa.schema([(column["name"], PARTITION_TYPES[column["type"]])])
        return pq.read_table(path, partitioning=ds.partitioning(schema, flavor="hive"), page_checksum_verification=True)
    return pq.read_table(path, page_checksum_verification=True)


def main(folder: Path) -> None:
    for table in json.loads((folder / "manifest.json").read_text())["tables"]:
        rows = read(folder, table)
        rows.validate(full=True)
        columns = [rows[column["nameInFile"]] for column in table["columns"]]
        for column in columns:
            print(column.type)
        for row in zip(*columns):
            print("|".join(map(canonical, row)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
