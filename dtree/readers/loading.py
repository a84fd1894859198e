"""Earlier names of what `data_files.read_new_file` now does in one call."""

from dtree.readers.data_files import open_table
from dtree.readers.new_rows import read_new_table as read_later_table

__all__ = ["open_table", "read_later_table"]
