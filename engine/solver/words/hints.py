"""A hint for a word in play."""

from collections.abc import Container

from engine.advice import Hint, Reason, WordPosition
from engine.solver.words.candidates import Candidates
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.play import choose, most_telling_letter, require_open
from engine.solver.words.word_filter import WordFilter, as_written


def hint(lexicon: Lexicon, position: WordPosition, avoid: Container[str]) -> Hint:
    """Count the words that fit, and give a letter or a whole word as it is written."""
    require_open(position)
    words = Candidates.fitting(lexicon, position)
    word_filter = WordFilter(lexicon, position, avoid)
    guess = choose(word_filter, words)
    reason = _reason(position, words, guess)
    # No guess wins for two words, so nothing beats winning for the likeliest and leaving no doubt.
    optimal = reason is Reason.LIKELIEST and (
        position.left == 1 or len(words.shares(words.answers(guess))) == len(words)
    )
    written, worst = as_written(lexicon, position, guess), words.worst_case(guess)
    return Hint(len(words), written, optimal, reason, worst, word_filter.listed(words))


def _reason(position: WordPosition, words: Candidates, guess: str) -> Reason:
    if len(words) == 0:
        return Reason.NOTHING_FITS
    row = words.broken_by(guess)
    # "Likeliest" needs the highest frequency too, as a base form may outweigh a commoner word.
    if row is not None and all(by[row] == by.max() for by in (words.weights, words.zipfs)):
        return Reason.LIKELIEST
    if len(guess) > 1 or (row is not None and position.left == 1):
        return Reason.MAY_WIN
    if len(words) == 1 or position.left == 1:
        return Reason.SPELLS_OUT
    bits, most = (words.bits(words.answers(each)) for each in (guess, most_telling_letter(words)))
    return Reason.TELLS_MOST if bits == most else Reason.NARROWS
