"""Kernels that never allocate.

The learners pass tuples of many arrays from kernel to kernel. Without reference counting, those
calls cost next to nothing and compile in a fraction of the time. Python owns every array.
"""

import numpy as np

from engine.support.kernels.compiled import Function, _compile

# Kernels pass constants as np.int64(0) or np.bool_(True), or numba would compile a version for each.
Integer = int | np.int64
Flag = bool | np.bool_

NEGLIGIBLE = -16.0  # the log of a relative probability, under which a draw need not work it out


def kernel(function: Function) -> Function:
    return _compile(function, _nrt=False, no_cfunc_wrapper=True)


def kernel_part(function: Function) -> Function:
    """A kernel that only other kernels may call."""
    return _compile(function, _nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True)


def kernel_step(function: Function) -> Function:
    """A part that is pasted into its caller. LLVM would otherwise compile all it calls once more."""
    return _compile(function, _nrt=False, no_cfunc_wrapper=True, inline="always")
