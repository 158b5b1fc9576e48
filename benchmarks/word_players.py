"""What the word solver is measured against: three plain strategies and a casual player."""

from collections.abc import Callable
from random import Random
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from engine.advice import HIDDEN, WordPosition
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon

Player = Callable[[WordPosition], str]

ENGLISH_ORDER = "etaoinshrdlcumwfgypbvkjxqz"
CASUAL_CHOICES = 3
CASUAL_RECALL = 0.7
"""The chance, each turn, that the casual player thinks of a word once half the letters show."""


def play(secret: str, player: Player, allowance: int | None = None) -> WordPosition:
    """Let `player` break a word, past the allowance if need be."""
    position = WordPosition(len(secret), (), allowance)
    while not position.solved:
        guess = player(position)
        known = position.tried | {guess}
        shown = "".join(char if char in known or guess == secret else HIDDEN for char in secret)
        position = WordPosition(len(secret), (*position.history, (guess, shown)), allowance)
    return position


def fixed_order(lexicon: Lexicon, position: WordPosition) -> str:
    words = Candidates.fitting(lexicon, position)
    return words.word(0) if len(words) <= 2 else _untried(position)[0]


def most_words(lexicon: Lexicon, position: WordPosition) -> str:
    """Call the letter that most words have, unless every word has it in the same places."""
    return _best_letter(lexicon, position, lambda places: int(np.count_nonzero(places)))


def entropy(lexicon: Lexicon, position: WordPosition) -> str:
    def bits(places: NDArray[np.uint16]) -> float:
        shares = np.unique(places, return_counts=True)[1] / len(places)
        return float(-(shares * np.log2(shares)).sum())

    return _best_letter(lexicon, position, bits)


def casual(lexicon: Lexicon, random: Random, position: WordPosition) -> str:
    """Call common letters until half the word shows, then mostly follow a word that fits."""
    hidden = position.pattern.count(HIDDEN)
    if 2 * hidden > position.length or random.random() >= CASUAL_RECALL:
        return random.choice(_untried(position)[:CASUAL_CHOICES])
    words = Candidates.fitting(lexicon, position)
    [row] = random.choices(range(len(words)), words.weights.tolist())
    word = words.word(row)
    return word if hidden <= 2 else random.choice(sorted(set(word) - position.tried))


def _best_letter(
    lexicon: Lexicon, position: WordPosition, worth: Callable[[NDArray[np.uint16]], float]
) -> str:
    words = Candidates.fitting(lexicon, position)
    if len(words) <= 2:
        return words.word(0)
    rows = zip(ascii_lowercase, words.places(), strict=True)
    telling = {letter: worth(places) for letter, places in rows if np.ptp(places)}
    return max(telling, key=telling.__getitem__)


def _untried(position: WordPosition) -> list[str]:
    tried = position.tried
    return [letter for letter in ENGLISH_ORDER if letter not in tried]
