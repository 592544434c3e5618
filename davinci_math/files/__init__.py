"""Pay-table files: bytes → cells (`formats`) → drafts (`layout`) → pay tables (`tables`), and back (`writer`)."""

from davinci_math.files.reader import read_pay_tables
from davinci_math.files.writer import write_pay_tables

__all__ = ["read_pay_tables", "write_pay_tables"]
