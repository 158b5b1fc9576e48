"""The solver's next guess at a word."""

from string import ascii_lowercase

import numpy as np

from engine.advice import WordPosition
from engine.errors import Refusal
from engine.solver.dictionary.entry import EVERYDAY
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.search import search
from engine.solver.words.word_filter import WordFilter

_SEARCHED = 12
"""How many of the likeliest words the solver plays out to the end of the game."""
_SEARCHED_SHARE = 0.9
"""The solver looks only one guess ahead if the searched words hold less of the weight than this."""
_DARING_SHARE = 0.5
"""Looking one guess ahead, the solver tries a whole word that has at least this chance."""


def require_open(position: WordPosition) -> None:
    if position.solved:
        raise Refusal("That word is already found. Start a new game to play on.")


def untried_letters(lexicon: Lexicon, position: WordPosition) -> list[str]:
    """List the letters not yet tried, the commonest first."""
    tried = position.tried
    return [letter for letter in lexicon.letters if letter not in tried]


def choose(word_filter: WordFilter, words: Candidates) -> str:
    """Give a strong guess in keys: always the same for one position, and never one tried."""
    if len(words) == 0:
        return untried_letters(word_filter.lexicon, word_filter.position)[0]
    # `may_say` is slow, so ask it only about the planned word, and plan again if it refuses.
    while len(guess := _plan(word_filter, words)) > 1 and not word_filter.may_say(guess):
        pass
    return guess


def most_telling_letter(words: Candidates) -> str:
    bits = [words.bits(answers) for answers in words.places()]
    return ascii_lowercase[bits.index(max(bits))]


def _plan(word_filter: WordFilter, words: Candidates) -> str:
    def seems_sayable(row: int) -> bool:
        return bool(words.zipfs[row] >= EVERYDAY) and not word_filter.has_refused(words.word(row))

    position, order = word_filter.position, words.likeliest_first()
    if len(words) == 1 or position.left == 1:
        # Only a win counts now, so go for the likeliest word that one guess can break.
        for row in order:
            if seems_sayable(row):
                return words.word(row)
            if len(lacking := set(words.word(row)) - position.tried) == 1:
                return lacking.pop()
        return next(letter for letter in words.word(order[0]) if letter not in position.tried)

    shares = np.cumsum(words.weights[order[:_SEARCHED]]) / words.weights.sum()
    if shares[-1] >= _SEARCHED_SHARE:
        top = order[:_SEARCHED]
        return search(words.only(top), position.left, [seems_sayable(row) for row in top])
    if shares[0] >= _DARING_SHARE and seems_sayable(order[0]):
        return words.word(order[0])
    return most_telling_letter(words)
