"""Turn a Python function into machine code, by way of LLVM.

A `compiled` function runs once in Python, on stand-ins for its numbers and arrays. Arithmetic on a stand-in computes
nothing: it adds an instruction to a listing, which LLVM then compiles. So ordinary `for` and `if` decide what is
listed, and a call of a helper lists the helper's instructions in its place. What must be decided when the code runs is
written with `loop`, `when` and `where`, and what changes in a loop is a `variable`:

    @compiled
    def count_above(numbers, bar):
        count = variable(0)
        for number in numbers:
            with when(number > bar):
                count += 1
        return count

Each process compiles what it uses, which takes tenths of a second. No machine code is stored, so none can be stale.
"""

from exact_odds.compiling.branches import break_if, endless, loop, when
from exact_odds.compiling.machine_code import call, compiled, compiler_lock, often_passed, routine
from exact_odds.compiling.operands import maximum, minimum, variable, where
from exact_odds.compiling.pointers import Array, table

__all__ = [
    "Array",
    "break_if",
    "call",
    "compiled",
    "compiler_lock",
    "endless",
    "loop",
    "maximum",
    "minimum",
    "often_passed",
    "routine",
    "table",
    "variable",
    "when",
    "where",
]
