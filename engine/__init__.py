"""The rules of Codebreaker: frozen values and pure moves, with no clock and no Discord.

The names exported here and by `engine.solver` are the Python API. Every submodule is internal.
"""

from engine.codes.digits import DigitRules, Mode, new_secret, parse_guess
from engine.codes.scoring import Clue, Score, clues, pegs, score
from engine.errors import Refusal

__all__ = [
    "Clue",
    "DigitRules",
    "Mode",
    "Refusal",
    "Score",
    "clues",
    "new_secret",
    "parse_guess",
    "pegs",
    "score",
]
