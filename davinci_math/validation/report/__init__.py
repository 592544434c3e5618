"""The PAR sheet: a validation becomes tables of figures (`content`), which become a `page` or a `workbook`."""

from davinci_math.validation.report.basis import inputs_of
from davinci_math.validation.report.report_file import write_report

__all__ = ["inputs_of", "write_report"]
