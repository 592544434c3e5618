"""The calculation of a table's return, from combination counts on, as formulas that a spreadsheet can recompute.

It states each built-in game a second time, and takes no probability from the library. So it checks the return too.
"""

from davinci_math.validation.report.audit.calculation import Calculation, calculation_of

__all__ = ["Calculation", "calculation_of"]
