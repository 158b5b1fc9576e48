"""Codes as the solver holds them."""

from collections.abc import Iterable

import numpy as np

from engine.solver.codes.digit_codes import Codes


def to_codes(texts: Iterable[str]) -> Codes:
    """Pack codes of one length."""
    return np.array([[int(digit) for digit in text] for text in texts], np.uint8).T
