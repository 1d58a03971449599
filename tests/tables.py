"""Reading exported tables with other code than wrote them."""

import csv

from openpyxl import load_workbook


def read_records(path):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
    header, *rows = load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def column(records, name, kind=str):
    return [kind(each[name]) for each in records]
