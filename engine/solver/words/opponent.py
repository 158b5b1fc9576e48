"""The computer as a word breaker. It is given the board and never the word."""

from collections.abc import Container
from random import Random

from engine.advice import HIDDEN, Level, WordPosition
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.play import choose, require_open, untried_letters
from engine.solver.words.word_filter import WordFilter

_COMMON_LETTERS = 5
"""With no word in mind, the computer calls any of this many commonest untried letters."""
_FEW_ENOUGH_TO_PICTURE = 10
"""`normal` has a word in mind only once at most this many fit."""
_FEW_ENOUGH_TO_SAY = 2
"""Below `hard`, the computer says a word once at most this many fit, or on its last guess."""


def choose_guess(
    level: Level, lexicon: Lexicon, position: WordPosition, avoid: Container[str], random: Random
) -> str:
    """Give the computer's next letter or whole word in keys, never one already tried."""
    require_open(position)
    level = Level(level)
    words, word_filter = Candidates.fitting(lexicon, position), WordFilter(lexicon, position, avoid)
    if not _has_a_word_in_mind(level, position, len(words)):
        return random.choice(untried_letters(lexicon, position)[:_COMMON_LETTERS])
    if level is Level.HARD or len(words) == 0:
        return choose(word_filter, words)

    [row] = random.choices(range(len(words)), words.weights.tolist())
    pictured = words.word(row)
    dares = len(words) <= _FEW_ENOUGH_TO_SAY or position.left == 1
    if dares and word_filter.may_say(pictured):
        return pictured
    return random.choice(sorted(set(pictured) - position.tried))


def _has_a_word_in_mind(level: Level, position: WordPosition, fitting: int) -> bool:
    """Whether the computer goes by the words that fit, and not just by which letters are common."""
    nearly_solved = position.pattern.count(HIDDEN) == 1
    match level:
        case Level.EASY:
            return nearly_solved
        case Level.NORMAL:
            return nearly_solved or fitting <= _FEW_ENOUGH_TO_PICTURE or position.left == 1
        case Level.HARD:
            return True
