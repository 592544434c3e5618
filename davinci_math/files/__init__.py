"""Pay-table files. Each stage of reading runs once, and hands on plain data:

    bytes → cells        `intake`, `formats`
    cells → layouts      `headings`, `shapes` and `sections` find the tables, and `statements` the text that holds for
                         them; in JSON, `documents` does both. They go by `known_words`, through the `vocabulary`.
    layouts → records    `extract`
    records → tables     `tables`, by `table_reader`, `money` and `values`

To trust a table, check its `Source.layout` against the file. The later stages only follow it, or refuse.
"""

from davinci_math.files.reader import read_pay_tables
from davinci_math.files.writer import write_pay_tables

__all__ = ["read_pay_tables", "write_pay_tables"]
