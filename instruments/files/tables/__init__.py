"""Tables as people and spreadsheets save them: spectra, label sheets and manifests."""

from instruments.files.tables.cells import (
    Notation,
    Row,
    column_name,
    decimal_marks,
    is_missing,
    number,
    plain_characters,
)
from instruments.files.tables.found import SpectrumTable
from instruments.files.tables.layout import heading_axis
from instruments.files.tables.options import Layout, NoSpectra, TableOptions, UnclearLayout
from instruments.files.tables.records import Records, read_file_list, read_returned_list
from instruments.files.tables.roles import (
    FILE_COLUMNS,
    NAME_COLUMNS,
    heads_ids,
    may_name_no_sample,
    sample_columns,
)
from instruments.files.tables.sheets import NotUnicode, open_sheets
from instruments.files.tables.spectra import read_spectrum_table, read_table
from instruments.files.tables.workbooks import WORKBOOK_SIGNATURES

__all__ = [
    "FILE_COLUMNS",
    "NAME_COLUMNS",
    "WORKBOOK_SIGNATURES",
    "Layout",
    "NoSpectra",
    "NotUnicode",
    "Notation",
    "Records",
    "Row",
    "SpectrumTable",
    "TableOptions",
    "UnclearLayout",
    "column_name",
    "decimal_marks",
    "heading_axis",
    "heads_ids",
    "is_missing",
    "may_name_no_sample",
    "number",
    "open_sheets",
    "plain_characters",
    "read_file_list",
    "read_returned_list",
    "read_spectrum_table",
    "read_table",
    "sample_columns",
]
