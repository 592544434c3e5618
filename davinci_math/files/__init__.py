"""Pay-table files: bytes → cells (`formats`) → layouts, by the `known_words` → records (`extract`) → tables.

To trust a table, check its `Source.layout` against the file. From there on, nothing is chosen: `extract`,
`table_reader` and `values` only follow it.
"""

from davinci_math.files.reader import read_pay_tables
from davinci_math.files.writer import write_pay_tables

__all__ = ["read_pay_tables", "write_pay_tables"]
