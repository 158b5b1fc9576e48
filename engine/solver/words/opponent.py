"""The computer as a word breaker. It is given the board and never the word."""

from collections.abc import Container
from random import Random

from engine.advice import HIDDEN, Level, WordPosition
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.play import choose, require_open, untried_letters
from engine.solver.words.word_filter import WordFilter

_EASY_CHOICES = 5
"""Until one position is left, `easy` calls any of this many commonest letters."""
_DARES = 2
"""Below `hard`, the computer says a word once this few fit, or on its last guess."""


def choose_guess(
    level: Level, lexicon: Lexicon, position: WordPosition, avoid: Container[str], random: Random
) -> str:
    """Give the computer's next letter or whole word in keys, never one already tried."""
    require_open(position)
    level = Level(level)
    if level is Level.EASY and position.pattern.count(HIDDEN) > 1:
        return random.choice(untried_letters(lexicon, position)[:_EASY_CHOICES])
    words, word_filter = Candidates.fitting(lexicon, position), WordFilter(lexicon, position, avoid)
    if level is Level.HARD or len(words) == 0:
        return choose(word_filter, words)

    [row] = random.choices(range(len(words)), words.weights.tolist())
    pictured = words.word(row)
    dares = len(words) <= _DARES or position.left == 1
    if dares and word_filter.may_say(pictured):
        return pictured
    return random.choice(sorted(set(pictured) - position.tried))
