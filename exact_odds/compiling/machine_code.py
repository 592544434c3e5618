"""From a listing to a function that can be called."""

import ctypes
import functools
import os
import struct
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any, TypeVar, cast

import numpy as np

from exact_odds.compiling.listing import new_listing, result_of, write
from exact_odds.compiling.operands import INTEGER, name_as
from exact_odds.compiling.pointers import Array

F = TypeVar("F", bound=Callable[..., Any])

_TAKES_WORDS = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)  # such a call releases the GIL
_engines: list[Any] = []  # they own the machine code
_last_packed: dict[object, tuple[Any, list[int], Hashable] | None] = {}

compiler_lock = threading.RLock()
"""Held while compiling. A fork waits for it, since a child could never finish what another thread had begun."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=compiler_lock.acquire, after_in_parent=compiler_lock.release, after_in_child=compiler_lock.release
    )


def compiled(function: F) -> F:
    """Decorate a function of integers, floats, contiguous arrays and tuples of them. It returns an integer or nothing.

    It is compiled at its first call with each set of types. A `bool` is no stand-in: each value has its own code.
    """
    versions: dict[Hashable, Callable[[Any], int]] = {}

    @functools.wraps(function)
    def run(*arguments: Any) -> int:
        words: list[int] = []
        types = _pack(arguments, words)
        if types not in versions:
            with compiler_lock:
                if types not in versions:
                    address = routine(lambda pointer: function(*_unpack(arguments, pointer, count())), 1)
                    versions[types] = _TAKES_WORDS(address)
        return versions[types]((ctypes.c_uint64 * len(words))(*words))

    return cast(F, run)


def often_passed(kind: F) -> F:
    """Decorate a `NamedTuple` of small arrays. The last one passed is kept, and is quicker to pass again."""
    _last_packed[kind] = None
    return kind


def routine(function: Callable[..., Any], pointers: int) -> int:
    """Compile a function of so many pointers, and give its address. All compiled code can then share it by `call`."""
    parameters = [f"%pointer{at}" for at in range(pointers)]
    with new_listing() as listing:
        result = function(*parameters)
        write(f"ret {INTEGER} {name_as(INTEGER, 0 if result is None else result)}")
    with compiler_lock, ThreadPoolExecutor(1) as apart:  # Ctrl-C reaches no other thread, so it cannot split a call
        return apart.submit(_compile, listing.text(parameters)).result()


def call(address: Any, *arrays: Any) -> None:
    """In compiled code, call a `routine` with the pointers of these arrays."""
    pointer = result_of(f"inttoptr {INTEGER} {address.name} to ptr")
    result_of(f"call {INTEGER} {pointer}({', '.join(f'ptr {array.pointer}' for array in arrays)})")


def processor() -> tuple[str, str]:
    """The name and the features of the processor that code is compiled for."""
    from llvmlite import binding

    try:
        return binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    except RuntimeError:  # the system does not tell
        return "generic", ""


def _compile(text: str) -> int:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    machine = target.create_target_machine(*processor(), opt=2, jit=True)
    module = binding.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    # The listing is already what a programmer would write, so LLVM's full optimiser would only cost time.
    passes = binding.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_new_gvn_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, binding.create_pass_builder(machine, binding.create_pipeline_tuning_options()))
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address("run"))


def _pack(argument: Any, words: list[int]) -> Hashable:
    """Append an argument to the 64-bit words that the code reads, and give its type."""
    if isinstance(argument, np.ndarray):
        if not argument.flags.c_contiguous:
            raise TypeError("compiled code takes only contiguous arrays")
        words += argument.ctypes.data, *argument.shape
        return argument.dtype, argument.ndim
    if isinstance(argument, tuple):
        packed = _last_packed.get(type(argument))
        if packed is None or packed[0] is not argument:
            own: list[int] = []
            packed = argument, own, (type(argument), *[_pack(part, own) for part in argument])
            if type(argument) in _last_packed:
                _last_packed[type(argument)] = packed
        words += packed[1]
        return packed[2]
    if isinstance(argument, bool):
        return argument
    is_float = isinstance(argument, float)
    words.append(struct.unpack("Q", struct.pack("d", argument))[0] if is_float else argument.__index__())
    return float if is_float else int


def _unpack(argument: Any, words: str, places: Iterator[int]) -> Any:
    """The stand-in for an argument that `_pack` has put at the next places of the words."""

    def next_word(dtype: Any = np.int64) -> Any:
        return Array(words, np.dtype(dtype))[next(places)]

    if isinstance(argument, np.ndarray):
        pointer = result_of(f"inttoptr {INTEGER} {next_word().name} to ptr")
        return Array(pointer, argument.dtype, [next_word() for _ in argument.shape])
    if isinstance(argument, tuple):
        return getattr(argument, "_make", tuple)(_unpack(part, words, places) for part in argument)
    if isinstance(argument, bool):
        return argument
    return next_word(np.float64 if isinstance(argument, float) else np.int64)
