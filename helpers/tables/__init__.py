"""A learner's own file as a Dataset.

files: bytes -> text    header, grid: text -> cells    cells, columns: cells -> values
roles: what can be a label or a feature                table: columns -> Dataset
"""

from helpers.tables.limits import MOST_BYTES
from helpers.tables.table import Table, open_table, read_table

__all__ = ["MOST_BYTES", "Table", "open_table", "read_table"]
