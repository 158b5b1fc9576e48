"""Fitting into the address space that a small host allows, which may be only 512 MB."""

import ctypes
import os
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def reserve_little() -> None:
    """Keep two libraries from reserving memory for each thread. Call it before any has started."""
    # numpy's OpenBLAS would start a thread on every core, and it ends the process if it is refused
    # their memory. The solver needs one thread. The dictionary builder inherits this setting.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # glibc would reserve an arena of 64 MB for each of the bot's threads.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
